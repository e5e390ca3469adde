package org.trefoil.component;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Template;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Operator.Join.Kind;
import org.trefoil.plan.Operator.Join.Matches;
import org.trefoil.plan.Operator.Join.Method;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;
import org.trefoil.schema.keys.KeyField;
import org.trefoil.schema.keys.Keys;

/** EXT_HASH_JOIN, EXT_MERGE_JOIN, LOOKUP_JOIN and CROSS_JOIN. */
public final class Joins implements Family {
    private static final String HASH = "EXT_HASH_JOIN";
    private static final String MERGE = "EXT_MERGE_JOIN";
    private static final String LOOKUP = "LOOKUP_JOIN";
    private static final String CROSS = "CROSS_JOIN";

    Joins() {}

    @Override
    public Set<String> types() {
        return Set.of(HASH, MERGE, LOOKUP, CROSS);
    }

    @Override
    public Set<String> attributes(String type) {
        String own = switch (type) {
            case HASH -> " joinKey joinType leftOuterJoin slaveDuplicates slaveOverrideKey hashTableSize";
            case MERGE ->
                " joinKey joinType leftOuterJoin fullOuterJoin slaveDuplicates slaveOverrideKey ascendingInputs";
            case LOOKUP -> " joinKey lookupTable leftOuterJoin";
            default -> "";
        };
        return Set.of(("transform transformURL charset" + own).split(" "));
    }

    @Override
    public Operator lift(Placement placement) {
        Node node = placement.node();
        if (node.type().equals(LOOKUP)) {
            return lookup(placement);
        }
        placement.requireInputs(2, Integer.MAX_VALUE);
        List<Schema> inputs = placement.inputs();
        Kind kind = kind(node);
        Transform transform = transform(placement, inputs, kind);
        if (node.type().equals(HASH)) {
            List<JoinKey> keys = JoinKeys.hash(placement.required("joinKey"), override(node), inputs);
            Matches matches = node.flag("slaveDuplicates", false) ? Matches.ALL : Matches.FIRST;
            return new Join(kind, Method.HASH, keys, matches, transform, Optional.empty());
        }
        if (!node.type().equals(MERGE)) {
            return new Join(kind, Method.CROSS, List.of(), Matches.ALL, transform, Optional.empty());
        }
        List<List<String>> parts =
                mergeKey(node, inputs).stream().map(Keys::namesOf).toList();
        if (IntStream.range(0, parts.size()).anyMatch(port -> placement.collates(inputs.get(port), parts.get(port)))) {
            throw new NotUnderstood("compares its key by a locale");
        }
        List<JoinKey> keys = parts.stream()
                .skip(1)
                .map(slave -> new JoinKey(parts.get(0), slave))
                .toList();
        Matches matches = node.flag("slaveDuplicates", true) ? Matches.ALL : Matches.LAST;
        return new Join(kind, Method.MERGE, keys, matches, transform, Optional.empty());
    }

    private static Operator lookup(Placement placement) {
        Schema driver = placement.onlyInput();
        String id = placement.required("lookupTable");
        Schema record = recordOfTable(placement.graph(), id);
        Resource table =
                placement.graph().resource(Resource.Kind.LOOKUP_TABLE, id).orElseThrow();
        JoinKey key = JoinKeys.lookup(
                placement.required("joinKey"), driver, table.unescaped("key").orElse(""), record);
        Kind kind = kind(placement.node());
        Matches matches = table.flag("keyDuplicates", false) ? Matches.ALL : Matches.LAST;
        Transform transform = transform(placement, List.of(driver, record), kind);
        return new Join(kind, Method.LOOKUP, List.of(key), matches, transform, Optional.of(id));
    }

    /** Throws {@link NotUnderstood} unless all is known about that lookup table. */
    public static Schema recordOfTable(Graph graph, String id) {
        Resource table = graph.resource(Resource.Kind.LOOKUP_TABLE, id)
                .filter(found -> found.resolved("type").equals(Optional.of("simpleLookup")))
                .orElseThrow(() -> new NotUnderstood("reads " + id + ", which is not a simple lookup table"));
        Schema record = table.resolved("metadata")
                .flatMap(graph::schema)
                .orElseThrow(() -> new NotUnderstood("reads the lookup table " + id + ", whose record is not known"));
        KnownGlobals.whyNot(table).or(() -> KnownGlobals.whyNot(record)).ifPresent(reason -> {
            throw new NotUnderstood(reason);
        });
        return record;
    }

    private static Transform transform(Placement placement, List<Schema> inputs, Kind kind) {
        int firstMissing = switch (kind) {
            case INNER -> inputs.size();
            case LEFT -> 1;
            case FULL -> 0;
        };
        Set<Integer> missing =
                IntStream.range(firstMissing, inputs.size()).boxed().collect(Collectors.toSet());
        Template template =
                placement.node().type().equals(CROSS) ? Template.TRANSFORM_WITHOUT_RESET : Template.TRANSFORM;
        return placement.transform(
                Placement.TRANSFORM, new Site(template, inputs, List.of(placement.output(0)), missing));
    }

    private static Kind kind(Node node) {
        if (node.resolved("joinType").isEmpty()) {
            if (node.resolved("fullOuterJoin").isPresent()) {
                return node.flag("fullOuterJoin", false) ? Kind.FULL : Kind.INNER;
            }
            return node.flag("leftOuterJoin", false) ? Kind.LEFT : Kind.INNER;
        }
        return switch (node.resolved("joinType").orElse("").toLowerCase(Locale.ROOT)) {
            case "inner" -> Kind.INNER;
            case "leftouter" -> Kind.LEFT;
            case "fullouter" -> Kind.FULL;
            default -> throw new NotUnderstood("has an unknown joinType");
        };
    }

    private static @Nullable String override(Node node) {
        return node.unescaped("slaveOverrideKey").orElse(null);
    }

    private static List<List<KeyField>> mergeKey(Node node, List<Schema> inputs) {
        return JoinKeys.merge(
                node.unescaped("joinKey").orElse(""), override(node), node.flag("ascendingInputs", true), inputs);
    }

    /** The order that each input of a merge join must have. */
    public static List<List<KeyField>> mergeOrder(Step step) {
        return mergeKey(step.node(), step.inputs().stream().map(Flow::schema).toList());
    }

    /** Whether a join of edges converts nothing when it compares keys. Otherwise a hash join may miss matches. */
    public static boolean hasKeysOfEqualTypes(Step step) {
        List<JoinKey> keys = ((Join) step.operator()).keys();
        return IntStream.range(0, keys.size()).allMatch(slave -> {
            JoinKey key = keys.get(slave);
            return IntStream.range(0, key.driver().size())
                    .allMatch(i -> step.input(0)
                            .schema()
                            .field(key.driver().get(i))
                            .hasTypeOf(step.input(slave + 1)
                                    .schema()
                                    .field(key.slave().get(i))));
        });
    }

    /** A lookup join needs no change, since its table is the same for all rows. */
    @Override
    public Node separate(Step step, Node node, String field) {
        Join join = (Join) step.operator();
        return switch (join.method()) {
            case LOOKUP -> node;
            case HASH ->
                asHashJoin(
                        join,
                        node,
                        join.keys().stream().map(key -> widened(key, field)).toList());
            case CROSS ->
                asHashJoin(
                        join,
                        node,
                        step.inputs().stream()
                                .skip(1)
                                .map(slave -> new JoinKey(List.of(field), List.of(field)))
                                .toList());
            case MERGE -> {
                List<List<KeyField>> keys = new ArrayList<>(mergeOrder(step));
                if (keys.get(0).stream().anyMatch(KeyField::descending)) {
                    // Sorts put nulls last there and the join expects them first, so more rows can make it fail.
                    throw new NotUnderstood("is a merge join in descending order");
                }
                keys.replaceAll(key -> plus(key, KeyField.ascending(field)));
                yield node.without("slaveOverrideKey", "ascendingInputs").with("joinKey", JoinKeys.printMerge(keys));
            }
        };
    }

    /** A key may name its records. */
    @Override
    public Node follow(Step step, Node node, String field) {
        Join join = (Join) step.operator();
        return switch (join.method()) {
            case LOOKUP, CROSS -> node;
            case HASH -> asHashJoin(join, node, join.keys());
            case MERGE ->
                node.without("slaveOverrideKey", "ascendingInputs")
                        .with("joinKey", JoinKeys.printMerge(mergeOrder(step)));
        };
    }

    /** A hash join on {@code keys} with the code and kind of {@code join}. It keeps the first slave row, or all. */
    public static Node asHashJoin(Join join, Node node, List<JoinKey> keys) {
        String joinType = switch (join.kind()) {
            case INNER -> "inner";
            case LEFT -> "leftOuter";
            case FULL -> "fullOuter";
        };
        return node.withType(HASH)
                .without("slaveOverrideKey", "ascendingInputs", "leftOuterJoin", "fullOuterJoin", "lookupTable")
                .with("joinKey", JoinKeys.printHash(keys))
                .with("joinType", joinType)
                .with("slaveDuplicates", String.valueOf(join.matches() == Matches.ALL));
    }

    /** A key with one more field, which has one name on both sides. */
    public static JoinKey widened(JoinKey key, String field) {
        return new JoinKey(plus(key.driver(), field), plus(key.slave(), field));
    }

    static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
