package org.trefoil.testing;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.trefoil.document.Graph;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.plan.Plan;
import org.trefoil.report.Formulas;
import org.trefoil.settings.Settings;

/** What each pass of a derivation does to the printed plan. */
public final class PassLog {
    private PassLog() {}

    /** The logical plan, and then the lines that each pass removes and adds. A number before a line is its phase. */
    public static String of(Graph graph, Settings settings, Derivation.Options options) {
        StringBuilder log = new StringBuilder();
        Derivation.derive(graph, settings, options, pass -> before -> {
            if (log.isEmpty()) {
                lines(before).forEach(line -> log.append(line + "\n"));
            }
            Plan after = pass.apply(before);
            List<String> removed = lines(before);
            List<String> added = lines(after);
            added.removeIf(removed::remove);
            if (!added.isEmpty() || !removed.isEmpty()) {
                log.append("\n" + pass.getClass().getSimpleName() + "\n");
                removed.forEach(line -> log.append("- " + line + "\n"));
                added.forEach(line -> log.append("+ " + line + "\n"));
            }
            return after;
        });
        return log.toString();
    }

    private static List<String> lines(Plan plan) {
        Iterator<String> formulas = Formulas.of(plan).lines().iterator();
        List<String> lines = new ArrayList<>();
        plan.steps()
                .forEach(step -> lines.add(step.node().phase() + " " + formulas.next()
                        + (step.node().type().isEmpty()
                                ? ""
                                : "  @" + step.node().type())));
        return lines;
    }
}
