package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.trefoil.emit.CtlText;
import org.trefoil.incremental.JobGraph.Port;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Adds a random graph of all the components that Trefoil knows to a job. */
final class RandomJob {
    private static final String COPY = "$out.0.* = $in.0.*;";
    private static final int MOST_MULTIPLYING_STEPS = 3;

    private final JobGraph job;
    private final Random random;
    private final String name;
    private final Kind kind;
    private final Field x;
    private final List<Port> flows = new ArrayList<>();
    private final Set<String> unordered = new HashSet<>();
    private final Map<String, List<Integer>> sortedBy = new HashMap<>();
    private int multiplying;

    /** Which components a graph may have. */
    enum Kind {
        ANY,
        /** Those with a delta rule that needs no state. */
        RELATIONAL,
        /** Of those, the ones whose rows do not depend on order. */
        ORDER_FREE
    }

    RandomJob(JobGraph job, long seed, Kind kind, Field x) {
        this.x = x;
        this.job = job;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.name = "g" + seed;
        this.kind = kind;
        job.phase(0);
        for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
            Port source = job.source(name + "_s" + i);
            flows.add(random.nextBoolean() ? job.cleanse(source) : source);
        }
        for (int i = 0, count = 1 + random.nextInt(7); i < count; i++) {
            flows.addAll(step());
        }
        List<Port> ends = flows.stream()
                .filter(flow -> !job.isRead(flow) || random.nextInt(10) == 0)
                .toList();
        ends.forEach(this::end);
    }

    /** The targets whose order is left to chance. */
    Set<String> unordered() {
        return unordered;
    }

    /** By target, the columns that a last sort has ordered it by. */
    Map<String, List<Integer>> sortedBy() {
        return sortedBy;
    }

    private void end(Port flow) {
        String target = name + "_t" + job.targets().size();
        switch (random.nextInt(8)) {
            case 0 -> {
                sortedBy.put(target, List.of(2, 0));
                job.target(target, job.cleanse(job.sort(flow, "v(d);k(a)")));
            }
            case 1 -> {
                unordered.add(target);
                job.target(target, job.node("SIMPLE_GATHER", List.of(flow, pick(flows))));
            }
            default -> job.target(target, flow);
        }
    }

    private List<Port> step() {
        List<Supplier<List<Port>>> choices = new ArrayList<>(
                List.of(this::project, this::project, this::select, this::union, this::aggregate, this::aggregate));
        if (multiplying < MOST_MULTIPLYING_STEPS) {
            choices.addAll(List.of(
                    this::hashJoin,
                    this::hashJoin,
                    this::hashJoin,
                    this::star,
                    this::mergeJoin,
                    this::intersect,
                    this::multiply));
        }
        if (kind != Kind.ORDER_FREE) {
            choices.addAll(List.of(
                    this::dedup,
                    this::dedup,
                    this::fold,
                    () -> List.of(job.sort(any(), pick("v(a)", "j(d);v(a)", "t(a)", "x(d)", "y(a);k(d)")))));
        }
        if (kind != Kind.ORDER_FREE || isPlainKey(x)) {
            choices.addAll(List.of(this::keyedByAnyType, this::keyedByAnyType));
        }
        if (kind == Kind.ANY) {
            choices.addAll(List.of(this::impure, this::lookup, this::laterPhase));
        }
        return pick(choices).get();
    }

    /** Whether every component has a delta rule for such a key. */
    private static boolean isPlainKey(Field field) {
        return Set.of(FieldType.INTEGER, FieldType.LONG, FieldType.DATE, FieldType.DECIMAL, FieldType.STRING)
                        .contains(field.type())
                && !field.hidesDigits()
                && field.attribute("locale").isEmpty();
    }

    private List<Port> keyedByAnyType() {
        boolean joins = multiplying < MOST_MULTIPLYING_STEPS;
        int choice = random.nextInt(joins ? 5 : 3);
        if (choice == 0) {
            return both(job.node("PARTITION", List.of(any()), "partitionKey", "x"));
        }
        boolean sorted = random.nextBoolean();
        Supplier<Port> rows = () -> sorted ? job.sort(any(), "x(a)") : any();
        if (choice == 1 && kind != Kind.ORDER_FREE) {
            return both(job.node(
                    "DEDUP",
                    List.of(rows.get()),
                    "dedupKey",
                    "x(a)",
                    "sorted",
                    String.valueOf(sorted),
                    "keep",
                    pick("first", "last", "unique")));
        }
        if (choice <= 2) {
            String ofY = kind == Kind.ORDER_FREE ? "" : pick("", "$y:=first($y);", "$y:=last($y);", "$y:=max($y);");
            return List.of(job.node(
                    "AGGREGATE",
                    List.of(rows.get()),
                    "aggregateKey",
                    "x",
                    "mapping",
                    "$x:=$x;$k:=count();$j:=min($j);$v:=countunique($t);$t:=max($t);" + ofY,
                    "sorted",
                    String.valueOf(sorted),
                    "equalNULL",
                    flag()));
        }
        multiplying++;
        return List.of(job.node(
                sorted ? "EXT_MERGE_JOIN" : "EXT_HASH_JOIN",
                List.of(rows.get(), rows.get()),
                "joinKey",
                sorted ? "$x(a)#$x(a)" : "$x=$x",
                "joinType",
                pick("inner", "leftOuter", "fullOuter"),
                "slaveDuplicates",
                duplicates(),
                "transform",
                joinCode(2)));
    }

    private List<Port> project() {
        if (random.nextInt(5) == 0) {
            String code = JobGraph.code(
                    COPY + " $out.1.* = $in.0.*; $out.1.t = clean($in.0.t);"
                            + " if ($in.0.v == 0) return SKIP; if ($in.0.v == 1) return ALL; return nvl($in.0.v, 0) % 2 == 0 ? 0 : 1;");
            return both(job.node("REFORMAT", List.of(any()), "transform", code));
        }
        return List.of(job.map(
                any(),
                pick(
                        COPY + " $out.0.t = clean($in.0.t);",
                        COPY + " for (integer i = 0; i < 9; i++) $out.0.t = clean($in.0.t); $out.0.j = clean($in.0.j);",
                        COPY + " $out.0.k = $in.0.v; $out.0.v = $in.0.k;",
                        COPY + " $out.0.t = clean($in.0.t); if ($in.0.v == 2) $out.0.x = null;",
                        "$out.0.k = $in.0.k; $out.0.y = $in.0.y; $out.0.x = $in.0.x; $out.0.t = clean(isnull($in.0.y) ? \"no\" : $in.0.j);",
                        COPY + " $out.0.k = length(clean($in.0.t)) % 3;",
                        COPY + " $out.0.j = left(clean($in.0.j), 1);",
                        "$out.0.k = $in.0.k; $out.0.j = $in.0.j; $out.0.t = clean($in.0.j);")));
    }

    private List<Port> select() {
        return switch (random.nextInt(3)) {
            case 0 -> List.of(job.filter(any(), "nvl($in.0.v, 0) > 1"));
            case 1 -> both(job.filter(any(), "$in.0.j == \"a\" || isnull($in.0.k)"));
            default -> both(job.node("PARTITION", List.of(any()), "partitionKey", "j"));
        };
    }

    private List<Port> union() {
        return List.of(
                random.nextInt(3) == 0
                        ? job.node("MERGE", List.of(job.sort(any(), "k(a)"), job.sort(any(), "k(a)")), "mergeKey", "k")
                        : job.node("CONCATENATE", List.of(any(), any())));
    }

    private List<Port> aggregate() {
        String key = pick("k", "j", "k;j", "k", "");
        String mapping = (key.contains("k") ? "$k:=$k;" : "$k:=count();")
                + (key.contains("j") ? "$j:=$j;" : "$j:=max($j);")
                + pick("$v:=sum($v);", "$v:=min($v);", "$v:=countunique($t);", "$v:=median($v);")
                + (kind == Kind.ORDER_FREE || random.nextBoolean()
                        ? "$t:=min($t);"
                        : pick(
                                "$t:=first($t);",
                                "$t:=last($t);$x:=" + (isNumeric(x) ? "sum" : "min") + "($x);",
                                "$t:=modus($t);"));
        boolean sorted = !key.isEmpty() && random.nextBoolean();
        Port rows = sorted ? job.sort(any(), directed(key, pick("(a)", "(d)"))) : any();
        return List.of(job.node(
                "AGGREGATE",
                List.of(rows),
                "aggregateKey",
                key,
                "mapping",
                mapping,
                "sorted",
                String.valueOf(sorted),
                "equalNULL",
                flag()));
    }

    private static boolean isNumeric(Field field) {
        return Set.of(FieldType.NUMBER, FieldType.INTEGER, FieldType.LONG, FieldType.DECIMAL)
                .contains(field.type());
    }

    private List<Port> dedup() {
        String key = pick("k", "j", "k;j");
        String direction = pick("(a)", "(d)");
        boolean sorted = random.nextBoolean();
        boolean runs = sorted && kind == Kind.ANY && random.nextInt(4) == 0;
        Port rows = sorted && !runs ? job.sort(any(), directed(key, direction) + pick("", ";v(d)")) : any();
        Port dedup = job.node(
                "DEDUP",
                List.of(rows),
                "dedupKey",
                runs ? key : directed(key, pick("", direction)),
                "keep",
                pick("first", "last", "unique"),
                "sorted",
                String.valueOf(sorted),
                "equalNULL",
                flag(),
                "noDupRecord",
                pick("1", "1", "2"));
        return random.nextBoolean() ? both(dedup) : List.of(dedup);
    }

    private List<Port> fold() {
        String key = pick("k", "j");
        String keep = "$out.0." + key + " = $in.0." + key + ";";
        if (random.nextBoolean()) {
            String code = CtlText.program(
                    JobGraph.CLEAN,
                    "string all = \"\";",
                    "function integer append() { all = right(all + clean($in.0.t), 12); return OK; }",
                    CtlText.transform(keep, "$out.0.v = $in.0.v; $out.0.t = all; return OK;"),
                    "function void clean() { all = \"\"; }");
            return List.of(job.node(
                    "DENORMALIZER", List.of(job.sort(any(), key + "(a)")), "key", key + "(a)", "denormalize", code));
        }
        boolean sorted = random.nextBoolean();
        String code = CtlText.program(
                "function void initGroup(row g) { g.v = 0; g.t = \"\"; }",
                "function boolean updateGroup(row g) { g.v = g.v + 1; g.t = right(g.t + $in.0.t, 12); return false; }",
                "function boolean finishGroup(row g) { return true; }",
                "function integer updateTransform(integer n, row g) { return SKIP; }",
                "function integer transform(integer n, row g) { if (n >= min(g.v, 2)) return SKIP; " + keep
                        + " $out.0.v = n; $out.0.t = g.t; return ALL; }");
        return List.of(job.node(
                "ROLLUP",
                List.of(sorted ? job.sort(any(), key + pick("(a)", "(d)")) : any()),
                "groupKeyFields",
                key,
                "groupAccumulatorMetadataId",
                job.record(),
                "inputSorted",
                String.valueOf(sorted),
                "transform",
                code));
    }

    private List<Port> hashJoin() {
        multiplying++;
        List<Port> inputs = random.nextInt(4) == 0 ? List.of(any(), any(), any()) : List.of(any(), any());
        multiplying += inputs.size() - 2;
        String key = pick("$k=$k", "$k=$k", "$v=$k", "$j=$j", "$k=$k;$j=$j");
        String type = pick("inner", "inner", "leftOuter", "fullOuter");
        Port join = job.node(
                "EXT_HASH_JOIN",
                inputs,
                "joinKey",
                inputs.size() == 2
                        ? key
                        : key + "#" + (kind == Kind.ORDER_FREE && type.equals("fullOuter") ? key : pick(key, "$v=$k")),
                "joinType",
                type,
                "slaveDuplicates",
                duplicates(),
                "transform",
                joinCode(inputs.size()));
        return type.equals("inner") && random.nextInt(3) == 0 ? both(join) : List.of(join);
    }

    /** Joins that only copy fields, each on the result of the one before. */
    private List<Port> star() {
        String type = pick("inner", "leftOuter");
        String duplicates = duplicates();
        Port rows = any();
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            multiplying++;
            String key = pick("$k=$k", "$v=$k", "$j=$j", "$k=$k;$j=$j");
            List<Port> inputs = random.nextInt(5) == 0 ? List.of(rows, any(), any()) : List.of(rows, any());
            multiplying += inputs.size() - 2;
            String last = "$in." + (inputs.size() - 1);
            String code = pick(
                    COPY + " $out.0.t = " + last + ".t;",
                    COPY + " $out.0.y = " + last + ".y;",
                    COPY + " $out.0.x = $in.1.x; $out.0.v = " + last + ".v;",
                    "$out.0.k = $in.0.k; $out.0.j = $in.1.t; $out.0.t = $in.0.j;");
            rows = job.node(
                    "EXT_HASH_JOIN",
                    inputs,
                    "joinKey",
                    inputs.size() == 2 ? key : key + "#$k=$v",
                    "joinType",
                    type,
                    "slaveDuplicates",
                    duplicates,
                    "transform",
                    JobGraph.code(code + " return ALL;"));
        }
        return type.equals("inner") && random.nextInt(3) == 0 ? both(rows) : List.of(rows);
    }

    private List<Port> mergeJoin() {
        multiplying++;
        String key = pick("k(a)", "j(a)", kind == Kind.ORDER_FREE ? "k(a)" : "k(d)");
        List<Port> inputs = new ArrayList<>();
        for (int i = 0, count = random.nextInt(4) == 0 ? 3 : 2; i < count; i++) {
            inputs.add(job.sort(key.equals("k(d)") ? job.filter(any(), "!isnull($in.0.k)") : any(), key));
        }
        multiplying += inputs.size() - 2;
        String type = pick("inner", "leftOuter", "fullOuter");
        Port join = job.node(
                "EXT_MERGE_JOIN",
                inputs,
                "joinKey",
                ("$" + key + "#").repeat(inputs.size() - 1) + "$" + key,
                "joinType",
                type,
                "slaveDuplicates",
                duplicates(),
                "transform",
                joinCode(inputs.size()));
        return type.equals("inner") && random.nextInt(3) == 0 ? both(join) : List.of(join);
    }

    private List<Port> intersect() {
        multiplying++;
        String key = pick("k", "j");
        Port both = job.node(
                "DATA_INTERSECTION",
                List.of(job.sort(any(), key + "(a)"), job.sort(any(), key + "(a)")),
                "joinKey",
                "$" + key + "=$" + key,
                "keyDuplicates",
                duplicates(),
                "equalNULL",
                flag(),
                "transform",
                kind == Kind.ORDER_FREE ? JobGraph.code(COPY + " $out.0.v = $in.1.v; return ALL;") : joinCode(2));
        return List.of(both, both.port(1), both.port(2));
    }

    private List<Port> multiply() {
        multiplying++;
        if (random.nextInt(3) == 0) {
            multiplying++;
            return List.of(job.node(
                    "CROSS_JOIN", List.of(any(), job.filter(any(), "$in.0.v == 1")), "transform", joinCode(2)));
        }
        String code = CtlText.program(
                JobGraph.CLEAN,
                "function integer count() { return abs(nvl($in.0.v, 0)) % 3; }",
                "function integer transform(integer i) { " + COPY + " $out.0.t = clean($in.0.t + i); return OK; }");
        return List.of(job.node("NORMALIZER", List.of(any()), "normalize", code));
    }

    private List<Port> lookup() {
        String table = name + "_l" + job.tables().size();
        job.table(table, random.nextBoolean());
        if (random.nextInt(3) == 0) {
            return List.of(job.map(
                    any(),
                    COPY + " row found = lookup(" + table + ").get($in.0.k);"
                            + " $out.0.t = clean($in.0.t); if (found != null) $out.0.j = "
                            + pick("found.j;", "clean(found.j);")));
        }
        boolean outer = random.nextBoolean();
        Port join = job.node(
                "LOOKUP_JOIN",
                List.of(any()),
                "lookupTable",
                table,
                "joinKey",
                pick("k", "v"),
                "leftOuterJoin",
                String.valueOf(outer),
                "transform",
                joinCode(2));
        return outer ? List.of(join) : both(join);
    }

    private List<Port> impure() {
        return switch (random.nextInt(3)) {
            case 0 -> both(job.node("PARTITION", List.of(any())));
            case 1 ->
                List.of(job.map(any(), COPY + " $out.0.t = clean($in.0.t); $out.0.v = today() > 2000-01-01 ? 1 : 0;"));
            default ->
                List.of(job.node(
                        "REFORMAT",
                        List.of(any()),
                        "transform",
                        CtlText.program(
                                JobGraph.CLEAN,
                                "integer n;",
                                CtlText.transform(
                                        COPY, "n++; $out.0.v = n % 4; $out.0.t = clean($in.0.t); return ALL;"))));
        };
    }

    /** Later steps run in phase 1, and some read their rows from a file. */
    private List<Port> laterPhase() {
        if (flows.stream().anyMatch(flow -> flow.node().endsWith("_again"))) {
            return List.of();
        }
        job.writer(name + "_kept", any(), "tmp/" + name + ".txt");
        job.phase(1);
        return List.of(job.reader(name + "_again", "tmp/" + name + ".txt"));
    }

    private String joinCode(int inputs) {
        String last = "$in." + (inputs - 1);
        return JobGraph.code(pick(
                        COPY + " $out.0.t = right($in.0.t + $in.1.t + " + last + ".t, 12);",
                        COPY + " $out.0.v = " + last + ".v; $out.0.t = $in.1.t;",
                        "$out.0.k = $in.1.v; $out.0.j = $in.0.j; $out.0.v = $in.0.v; $out.0.t = clean(" + last
                                + ".t); $out.0.x = $in.1.x;",
                        COPY + " $out.0.j = $in.1.j; $out.0.t = clean($in.0.t); if ($in.1.v == 3) return SKIP;")
                + " return ALL;");
    }

    private static String directed(String key, String direction) {
        return key.replace(";", direction + ";") + direction;
    }

    private static List<Port> both(Port port) {
        return List.of(port, port.port(1));
    }

    private String duplicates() {
        return kind == Kind.ORDER_FREE ? "true" : flag();
    }

    private String flag() {
        return String.valueOf(random.nextBoolean());
    }

    /** A flow that nothing reads yet as a rule, and else any. */
    private Port any() {
        List<Port> unread = flows.stream().filter(flow -> !job.isRead(flow)).toList();
        return pick(unread.isEmpty() || random.nextInt(4) == 0 ? flows : unread);
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
