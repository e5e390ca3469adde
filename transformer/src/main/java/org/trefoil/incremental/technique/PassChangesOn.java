package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.delta.Feed;
import org.trefoil.incremental.delta.ReaderFeed;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.operator.Mark;
import org.trefoil.incremental.operator.Net;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.incremental.region.Region;
import org.trefoil.incremental.region.Regions;
import org.trefoil.plan.Flow;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/**
 * For a part that is given its changes and hands changes on, as in the paper. It needs no state.
 *
 * <pre>
 * readers ─ steps ─ writers     ⇒     changes, and the rows that meet them ─ delta rules ─ net ─ signed rows
 * </pre>
 */
public record PassChangesOn(FullLoad load, Endpoints endpoints, Strategy strategy) implements Technique {
    @Override
    public List<Offer> offers() {
        List<List<Step>> parts = load.parts();
        return parts.stream()
                .filter(part -> strategy != Strategy.CACHED && isDeclared(part))
                .map(part -> offer(part, parts.size() == 1))
                .toList();
    }

    private boolean isDeclared(List<Step> part) {
        return !writers(part).isEmpty()
                && part.stream()
                        .filter(endpoints::contains)
                        .allMatch(end -> endpoints.source(end).reports().isPresent()
                                || isStatic(end)
                                || endpoints.target(end).signedRows().isPresent()
                                || endpoints.target(end).discards());
    }

    private List<Step> writers(List<Step> part) {
        return part.stream()
                .filter(step -> endpoints.target(step).signedRows().isPresent())
                .toList();
    }

    private boolean isStatic(Step reader) {
        return endpoints.source(reader).isStatic() && reader.outputs().size() == 1;
    }

    /** @param alone whether the graph has no other part, so that its phases do not matter */
    private Offer offer(List<Step> part, boolean alone) {
        List<Step> ends = part.stream().filter(endpoints::contains).toList();
        Optional<String> obstacle = whyNoRules(part, ends, alone);
        if (obstacle.isPresent()) {
            return new Refusal(ends, obstacle.get());
        }
        Region region = new Region(
                part.stream().filter(step -> !endpoints.contains(step)).collect(Collectors.toSet()),
                writers(part).stream()
                        .map(sink -> new Region.Exit(sink.input(0), sink.input(0), OrderNeed.NONE))
                        .toList());
        return whyOrderIsUnknown(region)
                .<Offer>map(reason -> new Refusal(ends, reason))
                .orElseGet(() -> new Alternative(
                        part,
                        CostModel.onChanges(part, 0),
                        Claim.ASKED_FOR,
                        Memory.NONE,
                        assembly -> build(part, region)));
    }

    private Optional<String> whyNoRules(List<Step> part, List<Step> ends, boolean alone) {
        if (!alone && part.stream().map(step -> step.node().phase()).distinct().count() > 1) {
            return Optional.of("the steps lie in several phases, with others between them");
        }
        Map<Step, String> leftOut = new Regions(
                        Plan.of(part),
                        sink -> OrderNeed.NONE,
                        load.names().tag().field(),
                        true)
                .leftOut();
        return part.stream()
                .flatMap(step -> step.obstacle().map(reason -> step.name() + " " + reason).stream())
                .findFirst()
                .or(() -> leftOut.entrySet().stream()
                        .map(cause -> cause.getKey().name() + " " + cause.getValue())
                        .findFirst())
                .or(() -> ends.stream()
                        .flatMap(end -> SteadyRows.whyNot(end).stream())
                        .findFirst())
                .or(() -> new FixedParameters(load.graph(), endpoints).whyNot(part));
    }

    private Optional<String> whyOrderIsUnknown(Region region) {
        return region.entries().entrySet().stream()
                .filter(entry ->
                        entry.getValue().crowded() && !isStatic(entry.getKey().step()))
                .findFirst()
                .map(entry -> "the result depends on the order of the rows of "
                        + entry.getKey().step().name());
    }

    private Fragment build(List<Step> part, Region region) {
        int phase = part.stream().mapToInt(step -> step.node().phase()).max().orElseThrow();
        RegionRules rules = RegionRules.of(load, strategy, region, phase, true);
        Iterator<Flow> changes =
                rules.run(entry -> feed(rules, entry), Step::outputs).iterator();
        List<Step> ends = new ArrayList<>();
        for (Step sink : writers(part)) {
            Steps steps = rules.deltas().steps(sink, "Effectiveness test", "Equal inserted and deleted rows cancel.");
            List<Flow> net = new Net(load.names().tag(), sink.name())
                    .split(steps, changes.next(), sink.input(0).outlet());
            ends.addAll(endpoints.target(sink).signedRows().orElseThrow().write(net.get(0), net.get(1)));
        }
        List<Decision> decisions = new ArrayList<>();
        decisions.add(Decision.of(part, rules.choice(), "Changes come in and go out, so no state is needed."));
        rules.reach().whole().forEach((step, reason) -> {
            if (strategy.caches() && CostModel.isWorthSparing(step)) {
                decisions.add(Decision.of(List.of(step), Decision.ALL_ROWS, "It " + reason + ".")
                        .asFallback(true));
            }
        });
        return Fragment.ending(ends, decisions);
    }

    private Feed feed(RegionRules rules, Flow entry) {
        Step reader = entry.step();
        Tag tag = load.names().tag();
        Steps steps =
                rules.deltas().steps(reader, "Change files", "Preserved rows are today's without the inserted ones.");
        // Rows that are equal in a declared key are one row.
        List<String> key = endpoints.key(reader);
        Optional<List<String>> order =
                rules.region().need(entry).within().filter(fields -> key.isEmpty() || !fields.containsAll(key));
        Optional<Flow> changes = endpoints
                .source(reader)
                .reports()
                .map(reports -> new Net(tag, reader.name())
                        .tagged(steps, reports.inserts(steps.phase()), reports.deletes(steps.phase())));
        return new ReaderFeed(steps, new Mark(tag, reader, order), changes);
    }

    @Override
    public List<Decision> explain(Choice choice) {
        return choice.refusals(PassChangesOn.class).stream()
                .map(refusal -> Decision.of(
                                refusal.steps(),
                                "snapshot",
                                "State is needed in spite of the change files: " + refusal.reason() + ".")
                        .asFallback(true))
                .toList();
    }
}
