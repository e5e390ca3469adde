package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.endpoint.Source;
import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/** For a source that reports its changes to a part with state: its snapshot shows a delete that was never there. */
public record CheckReports(FullLoad load, Endpoints endpoints) implements Technique {
    /** The rows of a reader, and the inserts and deletes that it reports, if it does. */
    static List<Flow> withReports(Flow rows, Step reader, Source source) {
        int phase = reader.node().phase();
        return source.reports()
                .map(reports -> List.of(rows, reports.inserts(phase), reports.deletes(phase)))
                .orElse(List.of(rows));
    }

    @Override
    public List<Offer> offers() {
        return endpoints.sources().keySet().stream()
                .filter(reader -> endpoints.source(reader).reports().isPresent())
                .map(this::offer)
                .toList();
    }

    private Offer offer(Step reader) {
        List<Step> steps = List.of(reader);
        double cost = CostModel.inFull(steps) + CostModel.onChanges(steps, 1);
        return load.whyNoState()
                .<Offer>map(reason -> new Refusal(steps, reason))
                .orElseGet(() -> new Alternative(
                        steps, cost, Claim.ASKED_FOR, Memory.STATE, assembly -> build(assembly.choice(), reader)));
    }

    private Fragment build(Choice choice, Step reader) {
        Flow rows = reader.outputs().get(0);
        List<Step> ends = new ArrayList<>();
        // A region's own snapshot does the checking.
        if (load.plan().readers(rows).stream()
                .noneMatch(next -> choice.isTakenBy(MaintainRegions.class, next.step()))) {
            ends.add(Capture.plain("source " + reader.node().id(), load.names().tag())
                    .on(
                            Steps.beside(load.lifter(), reader),
                            reader.name(),
                            withReports(rows, reader, endpoints.source(reader)),
                            List.of()));
        }
        String reason =
                "Its part of the graph keeps state and reads all rows, so it finds the changes itself, and checks"
                        + " the reported deletes.";
        return new Fragment(Map.of(rows, rows), ends, List.of(Decision.of(List.of(reader), "snapshot", reason)));
    }

    @Override
    public List<Decision> explain(Choice choice) {
        return choice.refusals(CheckReports.class).stream()
                .filter(refusal -> choice.isLeft(refusal.steps().get(0)))
                .map(refusal -> Decision.of(refusal.steps(), Decision.ALL_ROWS, "It " + refusal.reason() + ".")
                        .asFallback(true))
                .toList();
    }
}
