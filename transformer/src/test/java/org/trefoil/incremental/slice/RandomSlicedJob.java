package org.trefoil.incremental.slice;

import static org.trefoil.incremental.slice.Sketch.transform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.incremental.slice.Sketch.Port;

/** A random graph, most of whose steps can take slices. Its parameter P is a digit. */
final class RandomSlicedJob {
    private static final String COPY = "$out.0.* = $in.0.*; ";
    private static final int MOST_ROWS = 6000;

    final Sketch sketch = new Sketch();
    /** The rows that each source has at first. */
    final Map<String, Integer> sizes = new HashMap<>();
    /** The targets whose order is left to chance. */
    final Set<String> unordered = new HashSet<>();

    private final Random random;
    private final Columns columns;
    private final int largest;
    private final boolean fastSort;
    private final List<Rows> flows = new ArrayList<>();

    /** About {@code size} rows at most, in ascending order of some fields. */
    private record Rows(Port port, int size, List<String> order) {
        Rows(Port port, int size) {
            this(port, size, List.of());
        }

        Rows through(Port other) {
            return new Rows(other, size, order);
        }
    }

    /** @param fastSort whether the engine has FAST_SORT */
    RandomSlicedJob(Random random, Columns columns, int largest, boolean fastSort) {
        this.random = random;
        this.columns = columns;
        this.largest = largest;
        this.fastSort = fastSort;
        sketch.declare("<Metadata id='lax'>" + columns.record("lax", true) + "</Metadata>");
        sketch.declare("<GraphParameters><GraphParameter name='P' value='1'/></GraphParameters>");
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            flows.addAll(source());
        }
        List<Supplier<List<Rows>>> steps = List.of(
                this::rowWise,
                this::rowWise,
                this::sort,
                this::union,
                this::union,
                this::hashJoin,
                this::hashJoin,
                this::mergeJoin,
                this::mergeJoin,
                this::otherJoin,
                this::otherJoin,
                this::lookupInCode,
                this::constantColumn,
                this::intersect,
                this::aggregate,
                this::aggregate,
                this::dedup,
                this::dedup,
                this::fold,
                this::obstacle);
        if (random.nextInt(4) == 0) {
            flows.addAll(constantColumn());
        }
        for (int count = 2 + random.nextInt(6); count > 0; count--) {
            flows.addAll(pick(steps).get());
        }
        flows.stream()
                .filter(rows -> !sketch.isRead(rows.port()) || random.nextInt(6) == 0)
                .toList()
                .forEach(this::end);
        sketch.target(sorted(flows.get(0), "i(a)").port());
    }

    private void end(Rows rows) {
        if (random.nextInt(10) == 0) {
            unordered.add(sketch.target(sketch.node(
                    "SIMPLE_GATHER", List.of(rows.port(), pick(flows).port()))));
        } else {
            sketch.target(rows.port());
        }
    }

    private List<Rows> source() {
        String url = sketch.file();
        int size = flows.isEmpty() || flag() ? largest : 12;
        sizes.put(url, size);
        Rows rows = new Rows(sketch.reader(url), size);
        // A reader takes -0.0 for 0.0.
        String negation = transform(COPY + "if (!isnull($in.0.n) && $in.0.b != true) $out.0.n = $in.0.n * -1.0;");
        return List.of(random.nextInt(3) == 0 ? rows.through(node("REFORMAT", rows, "transform", negation)) : rows);
    }

    private List<Rows> rowWise() {
        Rows rows = any();
        return switch (random.nextInt(6)) {
            case 0 -> both(rows, filter(rows));
            case 1 -> both(rows, node("PARTITION", rows, "partitionKey", "s"));
            case 2 -> {
                String code = "//#CTL2\nfunction integer count() { return abs(nvl($in.0.j, 0)) % 3; }\n"
                        + "function integer transform(integer n) { " + COPY + "$out.0.i = n % 2;"
                        + pick("", costly(0, "u")) + " return OK; }";
                yield List.of(new Rows(node("NORMALIZER", rows, "normalize", code), rows.size()));
            }
            case 3 -> {
                String code = transform(COPY + "$out.1.* = $in.0.*; $out.1.u = $in.0.s;"
                        + " if ($in.0.j == 0) return SKIP; if ($in.0.j != 1) return nvl($in.0.i, 0) % 2 == 0 ? 0 : 1;");
                yield both(new Rows(rows.port(), rows.size()), node("REFORMAT", rows, "transform", code));
            }
            default -> {
                String code = transform(COPY + pick("$out.0.i = $in.0.j; $out.0.j = $in.0.i;", costly(0, "u")));
                yield List.of(new Rows(node("REFORMAT", rows, "transform", code), rows.size()));
            }
        };
    }

    private static String costly(int input, String result) {
        return " string text = nvl($in." + input + ".s, \"none\"); for (integer k = 0; k < 12; k++)"
                + " { text = replace(text, \"[1-4]\", \"#\"); } $out.0." + result + " = text;";
    }

    private Port filter(Rows rows) {
        return node("EXT_FILTER", rows, "filterExpression", "//#CTL2\nnvl($in.0.j, 0) % 3 != 0");
    }

    private List<Rows> sort() {
        Rows rows = any();
        if (fastSort && flag()) {
            return List.of(new Rows(node("FAST_SORT", rows, "sortKey", sortKey()), rows.size()));
        }
        return List.of(sorted(flag() ? rows : sorted(rows, sortKey()), sortKey()));
    }

    private String sortKey() {
        return each(fields("ijlnnndetbsuh"), field -> field + pick("(a)", "(d)"));
    }

    private Rows sorted(Rows rows, String key) {
        List<String> order = Stream.of(key.split(";", -1))
                .takeWhile(field -> field.endsWith("(a)"))
                .map(field -> field.substring(0, 1))
                .toList();
        return new Rows(node("EXT_SORT", rows, "sortKey", key), rows.size(), order);
    }

    /** Rows that come by a key, from a sort or from steps that keep its order. */
    private Rows by(Rows rows, List<String> key, String direction) {
        if (direction.equals("(a)") && String.join("", rows.order()).startsWith(String.join("", key))) {
            return rows;
        }
        String more = key.contains("n") || random.nextInt(3) > 0 ? "" : ";n" + pick("(a)", "(d)");
        Rows sorted = sorted(rows, each(key, field -> field + direction) + more);
        return random.nextInt(5) == 0 ? sorted.through(filter(sorted)) : sorted;
    }

    private List<Rows> union() {
        List<Rows> inputs = several();
        int size = inputs.stream().mapToInt(Rows::size).sum();
        if (flag()) {
            return List.of(new Rows(sketch.node("CONCATENATE", ports(inputs)), size));
        }
        List<String> key = flag() ? key(inputs.get(0)) : fields("nisb");
        inputs.replaceAll(rows -> by(rows, key, "(a)"));
        return List.of(new Rows(sketch.node("MERGE", ports(inputs), "mergeKey", String.join(";", key)), size, key));
    }

    private List<Rows> hashJoin() {
        List<Rows> inputs = several();
        String key = inputs.stream()
                .skip(1)
                .map(slave -> each(key(slave), field -> "$" + field + "=$" + twin(field)))
                .collect(Collectors.joining("#"));
        return join("EXT_HASH_JOIN", inputs, key, pick("inner", "leftOuter"), List.of());
    }

    private List<Rows> mergeJoin() {
        List<Rows> inputs = several();
        List<String> key = key(inputs.get(0));
        List<String> other =
                flag() ? key : key.stream().map(RandomSlicedJob::other).toList();
        for (int port = 0; port < inputs.size(); port++) {
            inputs.set(port, by(inputs.get(port), port == 0 ? key : other, "(a)"));
        }
        String keys = each(key, field -> "$" + field + "(a)")
                + ("#" + each(other, field -> "$" + field + "(a)")).repeat(inputs.size() - 1);
        String type = pick("inner", "leftOuter", "fullOuter");
        return join("EXT_MERGE_JOIN", inputs, keys, type, type.equals("fullOuter") ? List.of() : key);
    }

    private List<Rows> join(String component, List<Rows> inputs, String key, String type, List<String> order) {
        long product = product(inputs);
        boolean duplicates = product <= MOST_ROWS && random.nextInt(3) > 0;
        Port join = sketch.node(
                component,
                ports(inputs),
                "joinKey",
                key,
                "joinType",
                type,
                "slaveDuplicates",
                String.valueOf(duplicates),
                "transform",
                joinCode(inputs.size() - 1));
        Rows rows = new Rows(join, duplicates ? (int) product : inputs.get(0).size(), order);
        return type.equals("inner") && flag() ? both(rows, join) : List.of(rows);
    }

    private static long product(List<Rows> inputs) {
        return inputs.stream()
                .skip(1)
                .mapToLong(slave -> 1 + slave.size() / 16)
                .reduce(inputs.get(0).size(), (one, other) -> one * other);
    }

    /** It leaves alone the fields that keys are made of. */
    private String joinCode(int lastSlave) {
        return transform(COPY + "$out.0.y = $in.1.y; $out.0.h = $in." + lastSlave + ".h; $out.0.p = left($in.1.s + $in."
                + lastSlave + ".i + $in.1.n, 30) + right(nvl($in.0.p, \"\"), 2000);"
                + pick("", "", costly(1, "p"), " if ($in.1.j == 3) return SKIP;"));
    }

    private List<Rows> otherJoin() {
        Rows driver = any();
        if (driver.size() * 12 <= MOST_ROWS && flag()) {
            Port few = node("DEDUP", any(), "dedupKey", "b", "sorted", "false");
            if (flag()) {
                String url = sketch.file();
                sizes.put(url, 3);
                flows.add(new Rows(few, 3));
                few = sketch.reader(url);
            }
            Port join = sketch.node("CROSS_JOIN", List.of(driver.port(), few), "transform", joinCode(1));
            return List.of(new Rows(join, 4 * driver.size()));
        }
        List<String> key = key(driver);
        String table = table(key);
        boolean outer = flag();
        Port join = node(
                "LOOKUP_JOIN",
                driver,
                "lookupTable",
                table,
                "joinKey",
                each(key, this::twin),
                "leftOuterJoin",
                String.valueOf(outer),
                "transform",
                joinCode(1));
        return outer ? List.of(driver.through(join)) : both(driver, join);
    }

    private String table(List<String> key) {
        String url = sketch.file();
        sizes.put(url, 20);
        String table = "table" + sizes.size();
        sketch.declare(("<LookupTable id='%1$s' name='%1$s' type='simpleLookup' key='%2$s' metadata='row'"
                        + " charset='UTF-8' fileURL='%3$s' keyDuplicates='%4$s'/>")
                .formatted(table, String.join(";", key), url, flag()));
        return table;
    }

    private List<Rows> lookupInCode() {
        Rows rows = any();
        List<String> key = key(rows);
        String table = "lookup(" + table(key) + ")";
        Supplier<String> asked =
                () -> each(key, field -> "$in.0." + twin(field)).replace(';', ',');
        String computed = asked.get().replace("$in.0.i", "nvl($in.0.i, 1) % 3");
        if (random.nextInt(4) == 0) {
            String condition = "//#CTL2\n" + table + ".count(" + asked.get() + ") > 0";
            return both(rows, node("EXT_FILTER", rows, "filterExpression", condition));
        }
        String code = COPY + "row found = " + table + ".get(" + pick(asked.get(), asked.get(), computed)
                + "); if (found != null) $out.0.y = found.y;"
                + pick("", costly(0, "p"), " $out.0.h = " + table + ".count(" + asked.get() + ");");
        return List.of(rows.through(node("REFORMAT", rows, "transform", transform(code))));
    }

    private List<Rows> constantColumn() {
        Rows rows = any();
        String code =
                COPY + pick("$out.0.u = \"${P}\";", "$out.0.s = \"${P}\";", "$out.0.j = ${P};", "$out.0.d = ${P};");
        return List.of(new Rows(node("REFORMAT", rows, "transform", transform(code)), rows.size()));
    }

    private List<Rows> intersect() {
        Rows first = any();
        List<String> key = key(first);
        List<Rows> inputs = List.of(by(first, key, "(a)"), by(any(), key, "(a)"));
        boolean duplicates = product(inputs) <= MOST_ROWS && flag();
        Port step = sketch.node(
                "DATA_INTERSECTION",
                ports(inputs),
                "joinKey",
                each(key, field -> "$" + field + "=$" + field),
                "keyDuplicates",
                String.valueOf(duplicates),
                "equalNULL",
                String.valueOf(flag()),
                "transform",
                joinCode(1));
        return List.of(
                new Rows(step, first.size(), key),
                new Rows(step.port(1), duplicates ? (int) product(inputs) : first.size(), key),
                new Rows(step.port(2), inputs.get(1).size(), key));
    }

    private List<Rows> aggregate() {
        Rows rows = any();
        List<String> key = random.nextInt(6) == 0 ? List.of() : key(rows);
        boolean sorted = flag();
        Port step = node(
                "AGGREGATE",
                sorted && !key.isEmpty() ? by(rows, key, pick("(a)", "(d)")) : rows,
                "aggregateKey",
                String.join(";", key),
                "mapping",
                new RandomAggregates(columns, random).mapping(key),
                "sorted",
                String.valueOf(sorted),
                "equalNULL",
                String.valueOf(flag()));
        return List.of(new Rows(step, rows.size() / 2));
    }

    private List<Rows> dedup() {
        Rows any = any();
        List<String> key = key(any);
        boolean sorted = flag();
        String direction = pick("(a)", "(d)");
        Rows rows = sorted ? by(any, key, direction) : new Rows(any.port(), any.size());
        String checked = pick("", direction);
        Port step = node(
                "DEDUP",
                rows,
                "dedupKey",
                random.nextInt(10) == 0 ? "" : each(key, field -> field + checked),
                "keep",
                pick("first", "last", "unique"),
                "sorted",
                String.valueOf(sorted),
                "equalNULL",
                String.valueOf(flag()),
                "noDupRecord",
                pick("1", "1", "2"));
        return flag() ? both(rows, step) : List.of(rows.through(step));
    }

    private List<Rows> fold() {
        Rows rows = any();
        List<String> key = key(rows);
        String direction = pick("(a)", "(d)");
        if (flag()) {
            String code = "//#CTL2\nstring all = \"\";\n"
                    + "function integer append() { all = right(all + $in.0.u, 12); return OK; }\n"
                    + "function integer transform() { " + COPY + "$out.0.u = all; return OK; }\n"
                    + "function void clean() { all = \"\"; }";
            String keys = each(key, field -> field + direction);
            String nullsMatch = String.valueOf(direction.equals("(d)") || flag());
            Rows groups = by(rows, key, direction);
            Port step = node("DENORMALIZER", groups, "key", keys, "denormalize", code, "equalNULL", nullsMatch);
            return List.of(new Rows(step, rows.size()));
        }
        String code = "//#CTL2\nfunction void initGroup(lax g) { g.i = 0; g.u = \"\"; }\n"
                + "function boolean updateGroup(lax g) { g.i = g.i + 1; g.u = right(g.u + $in.0.u, 12); return "
                + pick("false", "$in.0.j == 1") + "; }\n"
                + "function boolean finishGroup(lax g) { return true; }\n"
                + "function integer updateTransform(integer n, lax g) { if (n > 0) return SKIP; " + COPY
                + "$out.0.j = g.i; return ALL; }\n"
                + "function integer transform(integer n, lax g) { if (n >= min(g.i, 2)) return SKIP; " + COPY
                + "$out.0.j = n; $out.0.u = g.u; return ALL; }";
        boolean sorted = random.nextInt(5) > 0;
        Port step = node(
                "ROLLUP",
                sorted ? by(rows, key, direction) : rows,
                "groupKeyFields",
                String.join(";", key),
                "groupAccumulatorMetadataId",
                "lax",
                "inputSorted",
                String.valueOf(sorted),
                "transform",
                code);
        return List.of(new Rows(step, rows.size()));
    }

    /** What ends a region or a phase. */
    private List<Rows> obstacle() {
        Rows rows = any();
        switch (random.nextInt(5)) {
            case 0 -> {
                return both(rows, node("PARTITION", rows));
            }
            case 1 -> {
                String code = "//#CTL2\ninteger n = 0;\nfunction integer transform() { " + COPY
                        + "n++; $out.0.j = n / 50; return ALL; }";
                return List.of(new Rows(node("REFORMAT", rows, "transform", code), rows.size()));
            }
            case 2 -> {
                // The copy hands on nulls in fields that allow none.
                String code = transform(COPY + "if ($in.0.j == 1) { $out.0.i = null; $out.0.s = null; }");
                Port lax = sketch.giving("lax", node("REFORMAT", rows, "transform", code));
                return List.of(new Rows(sketch.node("SIMPLE_COPY", List.of(lax)), rows.size()));
            }
            case 3 -> {
                sketch.phase++;
                return source();
            }
            default -> {
                String url = sketch.target(rows.port());
                sketch.phase++;
                return List.of(new Rows(sketch.reader(url), rows.size()));
            }
        }
    }

    /** Now and then it has a field that rules slices out. */
    private List<String> key(Rows rows) {
        boolean reuses = !rows.order().isEmpty() && flag();
        return reuses ? rows.order().subList(0, 1) : fields(random.nextInt(12) == 0 ? "nbi" : "iijldetssu");
    }

    private List<String> fields(String among) {
        return Stream.generate(() -> String.valueOf(among.charAt(random.nextInt(among.length()))))
                .limit(1 + random.nextInt(5) / 3)
                .distinct()
                .toList();
    }

    private String twin(String field) {
        return random.nextInt(3) == 0 ? other(field) : field;
    }

    /** Another field of the same type, if there is one. */
    private static String other(String field) {
        return Map.of("i", "j", "j", "i", "s", "u", "u", "s").getOrDefault(field, field);
    }

    private static String each(List<String> key, UnaryOperator<String> part) {
        return key.stream().map(part).collect(Collectors.joining(";"));
    }

    private Port node(String type, Rows input, String... attributes) {
        return sketch.node(type, List.of(input.port()), attributes);
    }

    private static List<Port> ports(List<Rows> inputs) {
        return inputs.stream().map(Rows::port).toList();
    }

    private static List<Rows> both(Rows like, Port first) {
        return List.of(like.through(first), like.through(first.port(1)));
    }

    private List<Rows> several() {
        List<Rows> inputs = new ArrayList<>(List.of(any(), pick(flows)));
        if (random.nextInt(4) == 0) {
            inputs.add(any());
        }
        return inputs;
    }

    /** A flow that nothing reads yet as a rule, and else any. */
    private Rows any() {
        List<Rows> unread =
                flows.stream().filter(rows -> !sketch.isRead(rows.port())).toList();
        return pick(unread.isEmpty() || random.nextInt(4) == 0 ? flows : unread);
    }

    private boolean flag() {
        return random.nextBoolean();
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
