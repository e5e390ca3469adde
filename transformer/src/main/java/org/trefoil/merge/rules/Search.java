package org.trefoil.merge.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.merge.net.CostModel;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Signatures;
import org.trefoil.merge.net.Vertex;
import org.trefoil.plan.Step;

/** What the passes of one search share: the net, the normal forms and the budget. */
public final class Search {
    private static final List<SwapRule> RULES =
            List.of(new SwapFilters(), new MoveFilter(), new MoveSort(), new SwapProjections());

    private final Net net;
    private final Signatures signatures;
    private final CostModel costs;
    private final int budget;
    private final Runnable checkpoint;
    private final Map<List<Step>, Swap> tried = new HashMap<>();
    private final Map<Step, Boolean> movable = new HashMap<>();
    private final Map<Vertex, String> obstacles = new LinkedHashMap<>();
    private final Map<Vertex, String> stuckJoins = new LinkedHashMap<>();
    private int used;

    public Search(Net net, Signatures signatures, CostModel costs, int budget, Runnable checkpoint) {
        this.net = net;
        this.signatures = signatures;
        this.costs = costs;
        this.budget = budget;
        this.checkpoint = checkpoint;
    }

    public Net net() {
        return net;
    }

    public Signatures signatures() {
        return signatures;
    }

    public CostModel costs() {
        return costs;
    }

    public void checkpoint() {
        checkpoint.run();
    }

    public int used() {
        return used;
    }

    /** Why a vertex could not move towards an equal one, as a clause. */
    public Map<Vertex, String> obstacles() {
        return obstacles;
    }

    /** Why a join could not be reordered to match another, as a clause. */
    public Map<Vertex, String> stuckJoins() {
        return stuckJoins;
    }

    /** Pays for one try of a rule, if the budget allows. */
    boolean spend() {
        checkpoint.run();
        if (used >= budget) {
            return false;
        }
        used++;
        return true;
    }

    /** Whether its results depend on each row alone, and all leave on port 0. */
    boolean isMovable(Vertex vertex) {
        return vertex.isAlive()
                && vertex.whyApart().isEmpty()
                && movable.computeIfAbsent(vertex.step(), this::isMovable);
    }

    private boolean isMovable(Step step) {
        return (RowWise.isFilter(step) || RowWise.isMapping(step) || RowWise.isStableSort(step))
                && step.outlets().keySet().equals(Set.of(0))
                && step.transform()
                        .flatMap(transform -> transform.facts().whyImpure())
                        .isEmpty()
                && signatures.whyFrozen(step).isEmpty();
    }

    /** The vertex above, if it works for this one alone and might change places with it. */
    Optional<Vertex> above(Vertex vertex) {
        return Optional.of(vertex.input(0).vertex())
                .filter(upper -> upper.onlyReader().equals(Optional.of(vertex)))
                .filter(upper -> upper.times().equals(vertex.times()) && isMovable(upper));
    }

    /** Empty if no rule concerns these stages, or the budget is spent. */
    Optional<Swap> swap(Step upper, Step lower) {
        Optional<SwapRule> rule =
                RULES.stream().filter(each -> each.concerns(upper, lower)).findFirst();
        List<Step> pair = List.of(upper, lower);
        if (rule.isPresent() && !tried.containsKey(pair) && spend()) {
            tried.put(
                    pair,
                    keepNames(upper, lower)
                            ? rule.get().apply(upper, lower, net.lifter())
                            : new Swap.Declined(
                                    "the fields are renamed between " + upper.name() + " and " + lower.name()));
        }
        return Optional.ofNullable(tried.get(pair));
    }

    /** Rows pass between records by position, while the rules argue by name. */
    private static boolean keepNames(Step upper, Step lower) {
        return upper.output(0)
                        .schema()
                        .fieldNames()
                        .equals(lower.input(0).schema().fieldNames())
                && Stream.of(upper, lower)
                        .filter(step -> !step.passedInputs(0).isEmpty())
                        .allMatch(step -> step.input(0)
                                .schema()
                                .fieldNames()
                                .equals(step.output(0).schema().fieldNames()));
    }

    /** Lets {@code lower} go before the vertex above it. */
    static void exchange(Vertex lower, Swap.Done swap) {
        Vertex upper = lower.input(0).vertex();
        lower.read(0, upper.input(0));
        Net.redirect(lower.output(0), upper.output(0));
        upper.read(0, lower.output(0));
        lower.become(swap.first());
        upper.become(swap.second());
        lower.rules().add(swap.rule());
        upper.rules().add(swap.rule());
    }

    /** The functions that several vertices compute. Only these are worth moving. */
    Set<Integer> commonFunctions() {
        Set<Integer> seen = new HashSet<>();
        return net.vertices().stream()
                .filter(vertex -> vertex.whyApart().isEmpty())
                .map(vertex -> signatures.of(vertex).function())
                .filter(function -> !seen.add(function))
                .collect(Collectors.toSet());
    }
}
