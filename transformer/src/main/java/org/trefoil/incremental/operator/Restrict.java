package org.trefoil.incremental.operator;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/**
 * The semijoin of Magic Updates: the rows of input 0 that meet any match, once and in order. The other inputs are the
 * key sources of all matches, in turn.
 *
 * @param changeTag a field by which rows that are not preserved pass too
 */
public record Restrict(List<Match> matches, Optional<String> changeTag) implements Operator.Own {
    public Flow on(Steps steps, String subject, Flow rows) {
        String name = matches.stream()
                .map(match -> Semijoins.describe(match.fields()))
                .distinct()
                .collect(Collectors.joining(" or ", "Semijoin: " + subject + " at changed ", ""));
        Stream<Flow> keys =
                matches.stream().flatMap(match -> match.keys().stream()).map(KeySource::rows);
        return steps.logical(this, name, Stream.concat(Stream.of(rows), keys).toList(), rows.outlet());
    }

    /** The matches, with the flows that the step reads by now. */
    public List<Match> matchesOf(Step step) {
        Iterator<Flow> flows = step.inputs().listIterator(1);
        List<Match> current = new ArrayList<>();
        for (Match match : matches) {
            List<KeySource> keys = new ArrayList<>();
            match.keys().forEach(key -> keys.add(new KeySource(flows.next(), key.fields(), key.condition())));
            current.add(new Match(match.fields(), match.nullsMatch(), keys));
        }
        return current;
    }

    @Override
    public String text() {
        return matches.stream()
                .map(match -> Semijoins.describe(match.fields()))
                .collect(Collectors.joining(" or ", "restrict[", "]"));
    }
}
