package org.trefoil.incremental.delta;

import java.util.List;
import java.util.Optional;
import org.trefoil.component.Lifter;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Semijoins;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Names;
import org.trefoil.incremental.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/** The operations on tagged flows that delta rules are made of, within one phase. */
public record Deltas(Lifter lifter, int phase, Tag tag, Semijoins semijoins) {
    private static final String AFFECTED = "\"*\"";

    public static Deltas of(Lifter lifter, int phase, Names names) {
        return new Deltas(lifter, phase, names.tag(), new Semijoins(names.of("key")));
    }

    /** For steps that a rule derives from {@code origin}. */
    public Steps steps(Step origin, String rule, String reason) {
        return new Steps(lifter, phase, origin.provenance().derived(Provenance.Role.DELTA, rule, reason));
    }

    KeySource changedKeys(Flow rows, List<String> key) {
        return new KeySource(rows, key, Optional.of(tag.isChange()));
    }

    /** Each preserved row that meets a match becomes a deleted and an inserted one, in its place. */
    Flow promote(Steps steps, String name, Flow rows, List<Match> matches) {
        Flow marked = semijoins.mark(
                steps,
                "Affected: " + name,
                rows,
                matches,
                met -> CtlText.COPY + "\nif (" + tag.is(Tag.PRESERVED) + " && (" + met + ")) {\n\t" + tag.set(AFFECTED)
                        + "\n}");
        return split(steps, name, marked, AFFECTED);
    }

    /** Each row with that sign becomes a deleted and an inserted one. */
    Flow split(Steps steps, String name, Flow rows, String sign) {
        return steps.normalize(
                "Old and new: " + name,
                rows,
                rows.schema(),
                tag.is(sign) + " ? 2 : 1",
                CtlText.COPY,
                "if (" + tag.is(sign) + ") {\n\t" + tag.set("index == 0 ? " + Tag.DELETED + " : " + Tag.INSERTED)
                        + "\n}");
    }

    /** Each preserved row once under each sign, so that a join on the tag finds the old, the new or the common rows. */
    Flow everyState(Steps steps, String name, Flow rows) {
        return steps.normalize(
                "In each state: " + name,
                rows,
                rows.schema(),
                tag.is(Tag.PRESERVED) + " ? 3 : 1",
                CtlText.COPY,
                "if (index > 0) {\n\t" + tag.set("index == 1 ? " + Tag.DELETED + " : " + Tag.INSERTED) + "\n}");
    }
}
