package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.planner.Assembly;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.incremental.slice.SliceRegion;
import org.trefoil.incremental.slice.SliceRegions;
import org.trefoil.incremental.slice.Slicing;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/**
 * Finds changes in the bytes of files, runs the user's steps on the rows that these reach, and patches the targets.
 *
 * <pre>
 * reader ─ steps ─ writer     ⇒     scan ─ reader ─ track ─ steps on slices ─ patch
 * </pre>
 */
public record FollowSlices(FullLoad load, Endpoints endpoints, Strategy strategy) implements Technique {
    @Override
    public List<Offer> offers() {
        if (strategy != Strategy.AUTO) {
            return List.of();
        }
        SliceRegions regions = SliceRegions.of(load, endpoints);
        List<Offer> offers = new ArrayList<>();
        regions.leftOut().forEach((step, reason) -> offers.add(new Refusal(List.of(step), reason)));
        regions.all().forEach(region -> offers.add(offer(region)));
        return offers;
    }

    private Offer offer(SliceRegion region) {
        List<Step> steps = region.steps();
        int wholeFlows = region.entries().size() + region.exits().size();
        try {
            load.whyNoState().ifPresent(reason -> {
                throw new NotUnderstood(reason);
            });
            if (!CostModel.repaysSlices(steps, wholeFlows)) {
                throw new NotUnderstood("costs too little to repay comparing and keeping its rows");
            }
            Slicing.check(region);
        } catch (NotUnderstood e) {
            return new Refusal(steps, e.reason());
        }
        return new Alternative(
                steps,
                CostModel.onSlices(wholeFlows),
                Claim.IF_CHEAPER,
                Memory.STATE,
                assembly -> build(assembly, region));
    }

    private Fragment build(Assembly assembly, SliceRegion region) {
        List<Decision> decisions = new ArrayList<>();
        Slicing slicing = new Slicing(load, endpoints, region, assembly::current, step -> cached(step, decisions));
        Map<Flow, Flow> replaced = new LinkedHashMap<>();
        region.exits().forEach(exit -> replaced.put(exit, slicing.whole(exit)));
        region.errors().forEach(port -> replaced.put(port, slicing.errors(port)));
        String subject = region.steps().size() == 1 ? "It sees" : "They see";
        decisions.add(
                0, Decision.of(region.steps(), Decision.SLICES, subject + " only the rows that a change reaches."));
        for (Flow entry : region.entries()) {
            endpoints
                    .source(entry.step())
                    .whyNoFileFormat()
                    .ifPresent(reason -> decisions.add(Decision.of(
                            List.of(entry.step()),
                            Decision.ALL_ROWS,
                            "It " + reason + ", so its rows are parsed and compared.")));
        }
        return new Fragment(replaced, slicing.ends(), decisions);
    }

    /** The cache serves the runs in which most rows have changed, but not their costly fields. */
    private List<Flow> cached(Step step, List<Decision> decisions) {
        boolean looksUp = step.drivenJoin().flatMap(Operator.Join::table).isPresent();
        if (!CostModel.isWorthSparing(step) || looksUp) {
            return step.outputs();
        }
        try {
            List<Flow> outputs = new CacheCostlySteps(load, endpoints, strategy).outputs(step);
            decisions.add(Decision.of(List.of(step), Strategy.CACHED.text(), CacheCostlySteps.estimate(step)));
            return outputs;
        } catch (NotUnderstood e) {
            return step.outputs();
        }
    }
}
