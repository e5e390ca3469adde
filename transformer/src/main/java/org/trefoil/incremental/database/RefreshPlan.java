package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.region.Region;
import org.trefoil.incremental.region.Regions;
import org.trefoil.plan.Flow;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.OrderNeed;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;

/** The proof that a table can be kept up to date by computing its rows again for just some values of one field. */
public final class RefreshPlan {
    /** Each reader of a step gets a copy of it, restricted to the rows that it needs. */
    private static final int MOST_COPIES = 200;

    private final ReplacedTable table;
    private final List<Step> part;
    private final Map<Step, SourceTable> sources = new LinkedHashMap<>();
    private String field = "";
    private List<AffectedKeys.Values> affected = List.of();

    private RefreshPlan(ReplacedTable table, List<Step> part) {
        this.table = table;
        this.part = part;
    }

    /**
     * @param tables gives the table of a reader, which is empty for one that is static and read whole
     * @throws NotUnderstood with a reason that is a whole clause
     */
    public static RefreshPlan of(FullLoad load, ReplacedTable table, Function<Step, Optional<SourceTable>> tables) {
        List<Step> part = Plan.of(List.of(table.sink())).steps();
        RefreshPlan plan = new RefreshPlan(table, part);
        part.stream()
                .filter(step -> step.inputs().isEmpty())
                .forEach(reader -> tables.apply(reader).ifPresent(source -> plan.sources.put(reader, source)));
        plan.requireMovable(load.plan());
        plan.requireFunctions(load.names().tag());
        plan.requireFewCopies();
        plan.requireNoOrder();
        plan.chooseField();
        return plan;
    }

    /** All steps will run after the writer's phase. */
    private void requireMovable(Plan whole) {
        int first = part.stream().mapToInt(step -> step.node().phase()).min().orElseThrow();
        int last = table.sink().node().phase();
        for (Step step : whole.steps()) {
            boolean between = step.node().phase() >= first && step.node().phase() <= last;
            if (first < last && between && !part.contains(step) && ReplacedTables.writesBeside(step, table.insert())) {
                throw new NotUnderstood("the steps lie in several phases, in which " + step.name() + " runs too");
            }
        }
    }

    private void requireFunctions(Tag tag) {
        Map<Step, String> leftOut = new Regions(Plan.of(part), sink -> OrderNeed.NONE, tag.field(), true).leftOut();
        for (Step step : part) {
            step.obstacle().ifPresent(reason -> {
                throw new NotUnderstood(step.name() + " " + reason);
            });
        }
        for (Step step : Plan.of(part).backwards()) {
            if (leftOut.containsKey(step)) {
                throw new NotUnderstood(step.name() + " " + leftOut.get(step));
            }
        }
    }

    private void requireFewCopies() {
        Map<Step, Integer> copies = new HashMap<>(Map.of(table.sink(), 1));
        int all = 0;
        for (Step step : Plan.of(part).backwards()) {
            int count = copies.getOrDefault(step, 0);
            all += count;
            if (all > MOST_COPIES || (count > 1 && CostModel.isWorthSparing(step))) {
                throw new NotUnderstood(step.name() + " would be computed too often");
            }
            step.inputs().forEach(input -> copies.merge(input.step(), count, Integer::sum));
        }
    }

    /** A restricted query may give its rows in another order than the whole one. */
    private void requireNoOrder() {
        Flow result = table.sink().input(0);
        Set<Step> inner = part.stream().filter(step -> !step.inputs().isEmpty()).collect(Collectors.toSet());
        Region region = new Region(inner, List.of(new Region.Exit(result, result, OrderNeed.NONE)));
        region.entries().forEach((entry, need) -> {
            List<String> key = Optional.ofNullable(sources.get(entry.step()))
                    .map(SourceTable::key)
                    .orElse(List.of());
            need.within()
                    .filter(fields -> sources.containsKey(entry.step()) && (key.isEmpty() || !fields.containsAll(key)))
                    .ifPresent(fields -> {
                        throw new NotUnderstood("the result depends on the order of the rows of "
                                + entry.step().name()
                                + (fields.isEmpty()
                                        ? ""
                                        : ", unless its key is declared as " + String.join(", ", fields)));
                    });
        });
    }

    /** The declared key comes first, then fields that are keys of a source, as these are selective and indexed. */
    private void chooseField() {
        Flow result = table.sink().input(0);
        AffectedKeys paths = new AffectedKeys(part, sources);
        List<String> candidates = Stream.of(
                        table.key().stream(),
                        table.insert().fields().stream().filter(name -> isSourceKey(result, name)),
                        table.insert().fields().stream())
                .flatMap(names -> names)
                .distinct()
                .filter(name -> KeyType.of(result.schema().field(name)).isPresent())
                .toList();
        List<String> reasons = new ArrayList<>();
        for (String candidate : candidates) {
            try {
                affected = paths.affected(result, candidate);
                field = candidate;
                return;
            } catch (NotUnderstood e) {
                reasons.add(e.reason());
            }
        }
        throw new NotUnderstood(
                reasons.isEmpty() ? "the table has no whole number or string to find its rows by" : reasons.get(0));
    }

    private boolean isSourceKey(Flow flow, String name) {
        SourceTable source = sources.get(flow.step());
        return source != null
                ? source.key().contains(name)
                : KeyOrigins.selectable(flow, name).entrySet().stream()
                        .anyMatch(input -> isSourceKey(flow.step().input(input.getKey()), input.getValue()));
    }

    public ReplacedTable table() {
        return table;
    }

    /** The writer and all that it reads from. */
    public List<Step> part() {
        return part;
    }

    public String field() {
        return field;
    }

    Map<Step, SourceTable> sources() {
        return sources;
    }

    List<AffectedKeys.Values> affected() {
        return affected;
    }
}
