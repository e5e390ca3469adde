package org.trefoil.incremental.delta;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.trefoil.emit.Semijoins.KeySource;
import org.trefoil.emit.Semijoins.Match;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.region.Region;
import org.trefoil.plan.Flow;
import org.trefoil.plan.FlowKey;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Step;

/**
 * Magic Updates: turns what is needed of a step's outputs into what is needed of its inputs. Magic sets come from the
 * feeds alone, through copied fields, and never from the steps that they restrict. So the plan has no cycle, and each
 * step runs once over all that its readers need.
 */
final class MagicSets {

    private record Question(FlowKey key, Demand demand, boolean tight) {}

    /** A semijoin on the first input of a step. */
    record Trim(Step step, Match match) {}

    private final Region region;
    private final SemijoinReach reach;
    private final Function<Flow, Feed> feeds;
    private final Map<Question, Set<KeySource>> answers = new HashMap<>();
    private final Map<Step, Boolean> unshared = new HashMap<>();

    MagicSets(Region region, SemijoinReach reach, Function<Flow, Feed> feeds) {
        this.region = region;
        this.reach = reach;
        this.feeds = feeds;
    }

    /** The same demand on each input whose fields it names, before partners and group mates are added. */
    List<Demand> seeds(Flow output, Demand demand) {
        List<Demand> seeds = new ArrayList<>(
                Collections.nCopies(output.step().inputs().size(), new Demand(demand.allChanges(), Map.of())));
        for (Match match : demand.matches()) {
            KeyOrigins.sources(new FlowKey(output, match.fields()))
                    .forEach((input, key) ->
                            seeds.set(input, seeds.get(input).with(key.fields(), match.nullsMatch(), match.keys())));
        }
        return seeds;
    }

    Demand demand(Step step, List<Demand> seeds, int input) {
        if (step.isKeyed()) {
            List<FlowKey> link = reach.pushed(KeyOrigins.links(step).get(0));
            return groups(link.get(input), true, groupKeys(link, seeds));
        }
        if (step.drivenJoin().isEmpty()) {
            return seeds.get(input);
        }
        Demand drivers = drivers(step, seeds);
        if (input == 0) {
            return drivers;
        }
        List<FlowKey> link = reach.pushed(KeyOrigins.links(step).get(input - 1));
        return groups(link.get(1), nullsMatch(step), keys(link.get(0), drivers));
    }

    /** All changes of an exit, in whole groups if their order matters. */
    Demand demand(Region.Exit exit) {
        return SemijoinReach.link(exit)
                .map(link -> reach.pushed(link).get(0))
                .map(key -> groups(key, true, keys(key, Demand.CHANGES)))
                .orElse(Demand.CHANGES);
    }

    /**
     * The semijoins that an input must pass, because it may bring rows that others have asked for, whose partners or
     * group mates are not at hand.
     */
    List<Match> guards(Step step, List<Demand> seeds, int input) {
        List<List<FlowKey>> links =
                KeyOrigins.links(step).stream().map(reach::pushed).toList();
        if (step.isKeyed() && !isExact(step.input(input))) {
            return List.of(
                    new Match(links.get(0).get(input).fields(), true, List.copyOf(groupKeys(links.get(0), seeds))));
        }
        if (step.isKeyed() || input > 0 || isUnshared(step.input(0).step())) {
            return List.of();
        }
        return links.stream()
                .map(link ->
                        new Match(link.get(0).fields(), true, List.copyOf(keys(link.get(0), drivers(step, seeds)))))
                .distinct()
                .toList();
    }

    /**
     * The semijoin in the other direction, which spares a slave's costly steps the changed rows that no driver meets.
     * Not before a step that can fail, since a bad row must fail the run that reports it, as it fails the original.
     */
    Optional<Trim> trim(Step join, List<Demand> seeds, int slave) {
        if (!reach.isStateless()
                || slave == 0
                || join.drivenJoin().isEmpty()
                || !isUnshared(join.input(0).step())) {
            return Optional.empty();
        }
        List<FlowKey> link = reach.pushed(KeyOrigins.links(join).get(slave - 1));
        FlowKey key = link.get(1);
        Optional<Step> first = Optional.empty();
        boolean costly = false;
        while (handsOnSingleRows(key) && !canFail(key.flow().step())) {
            first = Optional.of(key.flow().step());
            costly |= CostModel.isWorthSparing(key.flow().step());
            key = Objects.requireNonNull(KeyOrigins.sources(key).get(0));
        }
        List<String> fields = key.fields();
        return (costly ? first : Optional.<Step>empty())
                .map(step -> new Trim(
                        step,
                        new Match(
                                fields,
                                false,
                                List.copyOf(keys(new Question(link.get(0), drivers(join, seeds), true))))));
    }

    private static boolean canFail(Step step) {
        return step.transform().filter(transform -> transform.facts().canFail()).isPresent();
    }

    private boolean handsOnSingleRows(FlowKey key) {
        Step step = key.flow().step();
        return !reach.isFeed(step)
                && !region.isShared(step)
                && !step.isKeyed()
                && (step.inputs().size() == 1 || step.drivenJoin().isPresent())
                && KeyOrigins.sources(key).containsKey(0);
    }

    /** A shared step must get all changes right, so that no reader sees a wrong one. */
    private Demand groups(FlowKey key, boolean nullsMatch, Set<KeySource> keys) {
        return (isUnshared(key.flow().step()) ? Demand.NOTHING : Demand.CHANGES).with(key.fields(), nullsMatch, keys);
    }

    private Set<KeySource> groupKeys(List<FlowKey> link, List<Demand> seeds) {
        Set<KeySource> keys = new LinkedHashSet<>();
        for (int input = 0; input < link.size(); input++) {
            keys.addAll(keys(link.get(input), seeds.get(input)));
        }
        return keys;
    }

    /** The drivers that are asked for, and those whose slaves are. */
    private Demand drivers(Step step, List<Demand> seeds) {
        Demand drivers = seeds.get(0);
        for (int slave = 1; slave < seeds.size(); slave++) {
            if (!seeds.get(slave).equals(Demand.NOTHING)) {
                List<FlowKey> link = reach.pushed(KeyOrigins.links(step).get(slave - 1));
                drivers = drivers.with(link.get(0).fields(), nullsMatch(step), keys(link.get(1), seeds.get(slave)));
            }
        }
        return drivers;
    }

    private static boolean nullsMatch(Step step) {
        return step.operator() instanceof Join join && join.method() == Join.Method.LOOKUP;
    }

    /** At least the keys of all rows that a flow has under a demand. */
    private Set<KeySource> keys(FlowKey key, Demand demand) {
        return keys(new Question(key, demand, false));
    }

    private Set<KeySource> keys(Question question) {
        Set<KeySource> keys = answers.get(question);
        if (keys == null) {
            keys = reach.isFeed(question.key().flow().step())
                    ? keysAtFeed(question.key(), question.demand(), question.tight())
                    : keysThrough(question.key(), question.demand(), question.tight());
            answers.put(question, keys);
        }
        return keys;
    }

    private Set<KeySource> keysThrough(FlowKey key, Demand demand, boolean tight) {
        List<Demand> seeds = seeds(key.flow(), demand);
        Set<KeySource> keys = new LinkedHashSet<>();
        KeyOrigins.sources(key)
                .forEach((input, source) ->
                        keys.addAll(keys(new Question(source, demand(key.flow().step(), seeds, input), tight))));
        return keys;
    }

    /** A magic set that holds the key's fields gives their values without a look at the rows, but also some that no row has. */
    private Set<KeySource> keysAtFeed(FlowKey key, Demand demand, boolean tight) {
        Feed feed = feeds.apply(key.flow());
        List<Match> matches = demand.matches();
        Set<KeySource> keys = new LinkedHashSet<>();
        feed.changes().ifPresent(changes -> keys.add(KeySource.of(changes, key.fields())));
        if (matches.stream().anyMatch(match -> tight || !match.fields().containsAll(key.fields()))) {
            keys.add(KeySource.of(feed.meeting(matches), key.fields()));
            return keys;
        }
        for (Match match : matches) {
            for (KeySource source : match.keys()) {
                List<String> fields = key.fields().stream()
                        .map(match.fields()::indexOf)
                        .map(source.fields()::get)
                        .toList();
                keys.add(KeySource.of(source.rows(), fields));
            }
        }
        return keys;
    }

    private boolean isUnshared(Step step) {
        Boolean known = unshared.get(step);
        if (known == null) {
            known = reach.isFeed(step)
                    || (!region.isShared(step)
                            && step.inputs().stream().map(Flow::step).allMatch(this::isUnshared));
            unshared.put(step, known);
        }
        return known;
    }

    /** Whether a flow has just the rows that its reader asks for. */
    private boolean isExact(Flow flow) {
        Step step = flow.step();
        return reach.isFeed(step)
                || (!region.isShared(step)
                        && KeyOrigins.links(step).isEmpty()
                        && step.inputs().stream().allMatch(this::isExact));
    }
}
