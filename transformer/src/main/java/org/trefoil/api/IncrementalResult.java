package org.trefoil.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.trefoil.document.Graph;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Derived;
import org.trefoil.plan.Provenance;
import org.trefoil.report.English;
import org.trefoil.report.GraphReport;
import org.trefoil.report.ReportBuilder;

/**
 * An incremental graph that has not been written yet.
 *
 * @param original with its subgraphs expanded
 */
public record IncrementalResult(IncrementalRequest request, Graph original, Derived derived, Outputs outputs) {
    public List<Decision> decisions() {
        return derived.decisions();
    }

    /** The decisions, the state and both graphs, without secrets. */
    public GraphReport report() {
        return report("incremental").build();
    }

    ReportBuilder report(String command) {
        Path output = outputs.paths().get(0);
        ReportBuilder report = new ReportBuilder(command)
                .before(original, derived.before())
                .after(output, outputs.content(output), derived.after(), derived.provenance());
        decisions().forEach(made -> report.finding(made.choice(), made.nodes(), made.reason(), made.fallback()));
        derived.stateDirectory().ifPresent(report::state);
        long fallbacks = decisions().stream().filter(Decision::fallback).count();
        if (fallbacks > 0) {
            report.summary("Less is done than the strategy "
                    + request.strategy().text() + " asks for: " + English.count(fallbacks, "fallback") + ".");
        }
        if (!gains()) {
            return report.summary("Nothing can be gained: the derived graph does the same work as the original.");
        }
        return report.summary(
                derived.stateDirectory().isPresent()
                        ? "The derived graph's first run is a full load. Later runs reuse its state."
                        : "The derived graph keeps no state.");
    }

    /** False if the new graph does the same work as the original. */
    public boolean gains() {
        return !rewritten().isEmpty();
    }

    /** The ids of the original's nodes that new nodes stem from. */
    Set<String> rewritten() {
        return derived.provenance().values().stream()
                .filter(origin -> origin.role() != Provenance.Role.UNTOUCHED)
                .flatMap(origin -> origin.nodes().stream())
                .collect(Collectors.toSet());
    }
}
