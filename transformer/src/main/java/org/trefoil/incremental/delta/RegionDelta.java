package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.operator.Memo;
import org.trefoil.incremental.operator.Restrict;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;

/** Derives a region: applies the delta rules to each step, over just the rows that the magic sets ask for. */
public final class RegionDelta {
    private final Deltas deltas;
    private final Region region;
    private final SemijoinReach reach;
    private final DeltaRules rules;
    private final MagicSets magic;
    private final Map<Flow, Feed> feeds;
    private final Map<Flow, Flow> tagged = new HashMap<>();
    private final Map<Flow, Demand> demands = new HashMap<>();
    private final Map<Step, List<Match>> trims = new HashMap<>();
    private final Set<Step> changing = new HashSet<>();

    /** @param entries the feed of each of the region's entries */
    public RegionDelta(Deltas deltas, Region region, SemijoinReach reach, Map<Flow, Feed> entries) {
        this.deltas = deltas;
        this.region = region;
        this.reach = reach;
        this.rules = new DeltaRules(deltas, region, this::mayChange);
        this.feeds = new HashMap<>(entries);
        this.magic = new MagicSets(region, reach, this::feed);
    }

    /** A feed that hides which rows are preserved, so that the old and the new state are both computed. */
    public static Feed bothStates(Deltas deltas, Flow entry, Feed feed) {
        Steps steps = deltas.steps(entry.step(), "True updates", "Changes are the new state without the old.");
        Flow states = deltas.split(steps, entry.step().name(), feed.whole(), Tag.PRESERVED);
        return new WholeFeed(deltas.tag(), steps, entry.step().name(), states, states);
    }

    /**
     * The tagged flow of each exit. It has all changes, and perhaps some preserved rows.
     *
     * @param cheaper gives the outputs of a step that is computed whole, perhaps from a cache
     */
    public List<Flow> exits(Function<Step, List<Flow>> cheaper) {
        for (Step step : region.steps()) {
            if (step.inputs().stream().anyMatch(this::mayChange)) {
                changing.add(step);
            }
        }
        region.steps().stream().filter(reach::isFeed).forEach(step -> computeWhole(step, cheaper));
        region.exits().forEach(exit -> demands.merge(exit.flow(), magic.demand(exit), Demand::and));
        Map<Step, List<Demand>> seeds = new HashMap<>();
        for (Step step : region.backwards()) {
            if (!reach.isFeed(step)) {
                seeds.put(step, pushDown(step));
            }
        }
        for (Step step : region.steps()) {
            if (seeds.containsKey(step)) {
                computeSlice(step, seeds.get(step));
            }
        }
        return region.exits().stream().map(this::exit).toList();
    }

    private Feed feed(Flow flow) {
        return Objects.requireNonNull(feeds.get(flow));
    }

    private boolean mayChange(Flow flow) {
        return region.contains(flow.step())
                ? changing.contains(flow.step())
                : feed(flow).changes().isPresent();
    }

    private void computeWhole(Step step, Function<Step, List<Flow>> cheaper) {
        List<Flow> inputs =
                step.inputs().stream().map(input -> feed(input).whole()).toList();
        List<Flow> outputs = rules.apply(step, inputs);
        if (step.transform().isPresent() && outputs.equals(outputs.get(0).step().outputs())) {
            outputs = cheaper.apply(outputs.get(0).step());
        }
        Steps steps = deltas.steps(step, "Magic Updates", "Its changes say which rows of other inputs are needed.");
        for (int i = 0; i < outputs.size(); i++) {
            Flow changes = steps.filter(
                    "Changes: " + step.name(), outputs.get(i), deltas.tag().isChange());
            feeds.put(step.outputs().get(i), new WholeFeed(deltas.tag(), steps, step.name(), outputs.get(i), changes));
        }
    }

    private List<Demand> pushDown(Step step) {
        List<Demand> seeds = new ArrayList<>(Collections.nCopies(step.inputs().size(), Demand.NOTHING));
        for (Flow output : step.outputs()) {
            List<Demand> more = magic.seeds(output, demands.getOrDefault(output, Demand.NOTHING));
            for (int input = 0; input < seeds.size(); input++) {
                seeds.set(input, seeds.get(input).and(more.get(input)));
            }
        }
        for (int input = 0; input < seeds.size(); input++) {
            demands.merge(step.input(input), magic.demand(step, seeds, input), Demand::and);
            if (mayChange(step.input(input))) {
                magic.trim(step, seeds, input)
                        .ifPresent(trim -> trims.computeIfAbsent(trim.step(), first -> new ArrayList<>())
                                .add(trim.match()));
            }
        }
        return seeds;
    }

    private void computeSlice(Step step, List<Demand> seeds) {
        List<Flow> inputs = new ArrayList<>();
        for (int input = 0; input < seeds.size(); input++) {
            Flow rows = slice(step.input(input), magic.demand(step, seeds, input));
            List<Match> guards = new ArrayList<>(magic.guards(step, seeds, input));
            guards.addAll(input == 0 ? trims.getOrDefault(step, List.of()) : List.of());
            for (Match guard : guards) {
                rows = guarded(step, rows, guard);
            }
            inputs.add(rows);
        }
        List<Flow> outputs = rules.apply(step, inputs);
        if (reach.isStateless() && step.operator() instanceof Operator.Project) {
            Step derived = outputs.get(0).step();
            boolean anyOrder = region.need(step.input(0)).within().isEmpty();
            outputs = derived.meaning(new Memo(derived.operator(), anyOrder)).outputs();
        }
        for (int i = 0; i < outputs.size(); i++) {
            tagged.put(step.outputs().get(i), outputs.get(i));
        }
    }

    private Flow guarded(Step step, Flow rows, Match guard) {
        Steps steps = deltas.steps(step, "Magic Updates", "Rows that this step does not need stop here.");
        return guard.keys().isEmpty()
                ? steps.filter("No rows: " + rows.step().name(), rows, "false")
                : new Restrict(List.of(guard), Optional.empty())
                        .on(steps, rows.step().name(), rows);
    }

    private Flow slice(Flow flow, Demand demand) {
        return reach.isFeed(flow.step())
                ? feed(flow).slice(demand.matches())
                : Objects.requireNonNull(tagged.get(flow));
    }

    private Flow exit(Region.Exit exit) {
        Flow rows = slice(exit.flow(), magic.demand(exit));
        Step step = exit.flow().step();
        Steps steps = deltas.steps(step, "Keyed delta", "A group whose order matters is replaced whole.");
        return exit.need()
                .within()
                .map(key -> deltas.promote(
                        steps,
                        step.name(),
                        rows,
                        List.of(new Match(key, true, List.of(deltas.changedKeys(rows, key))))))
                .orElse(rows);
    }
}
