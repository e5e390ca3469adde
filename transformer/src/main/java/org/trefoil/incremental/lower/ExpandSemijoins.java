package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.operator.Restrict;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;

/** Makes each semijoin a hash join, or a task of the plugin. There, a plain file is first sieved as bytes. */
public record ExpandSemijoins(TaskSteps tasks, Names names) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        Semijoins semijoins = new Semijoins(names.of("key"), this::collected);
        return plan.expanding(Restrict.class, (step, restrict) -> Splice.of(expand(step, restrict, semijoins)));
    }

    private Flow expand(Step step, Restrict restrict, Semijoins semijoins) {
        Steps steps = tasks.beside(step);
        List<Match> matches = restrict.matchesOf(step);
        Flow rows = step.input(0);
        if (tasks.isPlugin() && rows.step().operator() instanceof Operator.Source) {
            rows = Sieves.before(tasks, steps, semijoins, rows.step(), matches);
        }
        boolean alike = matches.stream().map(Match::nullsMatch).distinct().count() == 1
                && matches.stream().noneMatch(match -> match.fields().isEmpty());
        if (!tasks.isPlugin() || !alike) {
            return semijoins.semijoin(steps, step.name(), rows, matches, restrict.changeTag());
        }
        List<Flow> inputs = new ArrayList<>(List.of(rows));
        List<JoinKey> keys = new ArrayList<>();
        for (Match match : matches) {
            Flow set = semijoins.keys(steps, match.keys());
            inputs.add(set);
            keys.add(new JoinKey(match.fields(), set.schema().fieldNames()));
        }
        boolean nullsMatch = matches.get(0).nullsMatch();
        Map<String, String> attributes = new HashMap<>(
                Map.of(Attributes.KEY, JoinKeys.printHash(keys), Attributes.NULLS_MATCH, String.valueOf(nullsMatch)));
        restrict.changeTag().ifPresent(tag -> attributes.put(Attributes.TAG, tag));
        return tasks.of(steps, Task.SEMIJOIN, step.name(), attributes, inputs, step.outlets())
                .meaning(new Operator.Semijoin(keys, nullsMatch))
                .output(0);
    }

    private Optional<Flow> collected(Steps steps, String name, List<KeySource> sources, Outlet keys) {
        if (!tasks.isPlugin()
                || sources.stream().anyMatch(source -> source.condition().isPresent())) {
            return Optional.empty();
        }
        String key = sources.stream()
                .map(source -> String.join(";", source.fields()))
                .collect(Collectors.joining("#"));
        List<Flow> inputs = sources.stream().map(KeySource::rows).toList();
        return Optional.of(
                tasks.of(steps, Task.KEYS, name, Map.of(Attributes.KEY, key), inputs, Step.ports(List.of(keys)))
                        .output(0));
    }
}
