package org.trefoil.merge.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.component.Joins;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.document.Node;
import org.trefoil.emit.CtlText;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.RowOrders;
import org.trefoil.merge.net.Vertex;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;

/**
 * Reorders two inner hash joins that only copy fields, if another graph has the join that then comes first.
 *
 * <pre>(A join B) join C   becomes   (A join C) join B</pre>
 */
final class ReorderJoins {
    private static final String NAME = "Reorder joins";

    /** The three inputs. */
    private enum Side {
        A,
        B,
        C
    }

    /** A field of an input, by its position. */
    private record Column(Side side, int position) {}

    private final Search search;
    private final Set<Vertex> settled = new HashSet<>();
    private final Set<Vertex> replaced = new HashSet<>();
    private @Nullable RowOrders orders;

    ReorderJoins(Search search) {
        this.search = search;
    }

    /** Returns whether it changed anything. */
    boolean run() {
        Map<List<Link>, List<Vertex>> byInputs = search.net().vertices().stream()
                .filter(this::isPlainJoin)
                .collect(Collectors.groupingBy(
                        join -> List.copyOf(join.inputs()), LinkedHashMap::new, Collectors.toList()));
        List<Runnable> changes = new ArrayList<>();
        byInputs.values().stream()
                .flatMap(List::stream)
                .filter(search::isMovable)
                .forEach(second -> search.above(second)
                        .filter(this::isPlainJoin)
                        .ifPresent(first -> Stream.of(
                                        List.of(first.input(0), second.input(1)),
                                        List.of(second.input(1), first.input(0)))
                                .flatMap(inputs -> byInputs.getOrDefault(inputs, List.of()).stream())
                                .filter(twin -> !twin.equals(first)
                                        && !settled.contains(first)
                                        && !settled.contains(second)
                                        && !replaced.contains(twin))
                                .takeWhile(twin -> search.spend())
                                .flatMap(twin -> new Attempt(first, second, twin).change().stream())
                                .findFirst()
                                .ifPresent(changes::add)));
        changes.forEach(Runnable::run);
        return !changes.isEmpty();
    }

    /** An inner hash join of two inputs, on keys of equal types, that makes one row of copies from each match. */
    private boolean isPlainJoin(Vertex vertex) {
        Step step = vertex.step();
        if (!(step.operator() instanceof Join join)
                || join.method() != Join.Method.HASH
                || join.kind() != Join.Kind.INNER) {
            return false;
        }
        Facts facts = join.transform().facts();
        return step.inputs().size() == 2
                && vertex.whyApart().isEmpty()
                && facts.selfContained()
                && !facts.logs()
                && step.copiesFieldByField()
                && Joins.hasKeysOfEqualTypes(step)
                && search.signatures().whyFrozen(step).isEmpty();
    }

    private boolean orderMatters(Vertex vertex) {
        if (orders == null) {
            orders = new RowOrders(search.net());
        }
        return orders.matters(vertex);
    }

    private static Join join(Vertex vertex) {
        return (Join) vertex.operator();
    }

    private static int position(Vertex vertex, int input, String field) {
        return vertex.step().input(input).schema().indexOf(field);
    }

    /** By position, where the output fields of a join come from. */
    private static List<Column> columns(Vertex vertex, BiFunction<Integer, Integer, Column> ofInput) {
        return vertex.step().output(0).schema().fieldNames().stream()
                .map(name -> join(vertex).transform().facts().copyOf(0, name).orElseThrow())
                .map(source -> ofInput.apply(source.port(), position(vertex, source.port(), source.field())))
                .toList();
    }

    /** The pairs of columns that a join's key equates. */
    private static Set<Set<Column>> condition(Vertex vertex, BiFunction<Integer, Integer, Column> ofInput) {
        JoinKey key = join(vertex).keys().get(0);
        return IntStream.range(0, key.driver().size())
                .mapToObj(i -> Set.of(
                        ofInput.apply(0, position(vertex, 0, key.driver().get(i))),
                        ofInput.apply(1, position(vertex, 1, key.slave().get(i)))))
                .collect(Collectors.toSet());
    }

    private final class Attempt {
        private final Vertex first;
        private final Vertex second;
        private final Vertex twin;
        private final boolean mirrored;
        private final BiFunction<Integer, Integer, Column> ofSecond;
        private final BiFunction<Integer, Integer, Column> ofTwin;
        private final List<Column> offered;

        Attempt(Vertex first, Vertex second, Vertex twin) {
            this.first = first;
            this.second = second;
            this.twin = twin;
            mirrored = !twin.input(0).equals(first.input(0));
            List<Column> between =
                    columns(first, (input, position) -> new Column(input == 0 ? Side.A : Side.B, position));
            ofSecond = (input, position) -> input == 0 ? between.get(position) : new Column(Side.C, position);
            ofTwin = (input, position) -> new Column((input == 0) == mirrored ? Side.C : Side.A, position);
            offered = columns(twin, ofTwin);
        }

        Optional<Runnable> change() {
            Set<Set<Column>> condition = condition(second, ofSecond);
            boolean all = join(second).matches() == Join.Matches.ALL;
            if (!condition.equals(condition(twin, ofTwin))
                    || join(twin).matches() != join(second).matches()
                    || (mirrored && !all)) {
                return Optional.empty();
            }
            Function<Column, Optional<String>> field = column -> Stream.concat(
                            Stream.of(column),
                            condition.stream()
                                    .filter(pair -> pair.contains(column))
                                    .flatMap(pair -> pair.stream().sorted(Comparator.comparing(Column::side))))
                    .filter(offered::contains)
                    .findFirst()
                    .map(found -> twin.step()
                            .output(0)
                            .schema()
                            .fields()
                            .get(offered.indexOf(found))
                            .name());
            List<Column> key = join(first).keys().get(0).driver().stream()
                    .map(name -> new Column(Side.A, position(first, 0, name)))
                    .toList();
            List<Column> wanted = columns(second, ofSecond);
            if (Stream.concat(key.stream(), wanted.stream())
                    .anyMatch(column ->
                            column.side() != Side.B && field.apply(column).isEmpty())) {
                return declined("the join " + twin.step().name() + " drops a field that is needed after it");
            }
            if ((mirrored || (all && join(first).matches() == Join.Matches.ALL)) && orderMatters(second)) {
                return declined("reordering the joins would change an order of rows that matters");
            }
            search.stuckJoins().remove(second);
            replaced.addAll(List.of(first, second));
            settled.addAll(List.of(first, second, twin));
            return Optional.of(
                    () -> reorder(key, wanted, column -> field.apply(column).orElseThrow()));
        }

        private Optional<Runnable> declined(String reason) {
            search.stuckJoins().put(second, reason);
            return Optional.empty();
        }

        private void reorder(List<Column> key, List<Column> wanted, Function<Column, String> field) {
            List<String> outputs = second.step().output(0).schema().fieldNames();
            Schema slave = first.step().input(1).schema();
            String copies = IntStream.range(0, outputs.size())
                    .mapToObj(i -> wanted.get(i).side() == Side.B
                            ? CtlText.assign(
                                    outputs.get(i),
                                    1,
                                    slave.fields().get(wanted.get(i).position()).name())
                            : CtlText.assign(outputs.get(i), 0, field.apply(wanted.get(i))))
                    .collect(Collectors.joining("\n"));
            JoinKey newKey = new JoinKey(
                    key.stream().map(field).toList(), join(first).keys().get(0).slave());
            Node node = Joins.asHashJoin(join(first), first.step().node(), List.of(newKey))
                    .withId("")
                    .without("transformURL")
                    .with("transform", CtlText.program(CtlText.transform(copies, "return ALL;")));
            List<Flow> records = List.of(twin.step().output(0), first.step().input(1));
            first.become(search.net()
                    .lifter()
                    .step(node, records, second.step().outlets(), first.step().provenance()));
            Net.redirect(second.output(0), first.output(0));
            twin.inherit(second);
            second.remove();
            first.read(0, twin.output(0));
            first.rules().add(NAME);
            twin.rules().add(NAME);
        }
    }
}
