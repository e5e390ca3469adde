package org.trefoil.merge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.merge.Drawing.Rows;
import org.trefoil.merge.RandomSurroundings.Feature;

/** Batches whose graphs draw on a few common sequences of stages, with changes, and touch each other's files. */
public final class RandomBatch {
    private static final List<String> SOURCES = List.of("a", "b", "c", "d");
    private static final List<String> FILTERS = List.of(
            "$in.0.s != \"x\"",
            "$in.0.k != 2",
            "!isnull($in.0.v) && $in.0.v > 2",
            "$in.0.k != 2 && $in.0.s != \"x\"",
            "nvl($in.0.v, 0) < ${LIMIT}",
            "!isnull($in.0.v)",
            "$in.0.v > 2");
    private static final String OUTER =
            Drawing.transform("$out.0.s = $in.0.s + $in.1.s; $out.0.k = nvl($in.0.k, $in.1.k);");
    private static final int KINDS = 24;

    /** It fails on the source "poisoned". */
    private static final String FRAGILE = "if ($in.0.s == \"bad\") raiseError(\"bad row\");";

    private final Batch batch;
    private final Random random;
    private final RandomFields fields;
    private final RandomSurroundings surroundings;
    private final List<Set<String>> targetsByGraph = new ArrayList<>();
    private final String oldRow;
    private final List<String> written = new ArrayList<>();
    private final Set<String> ordered = new HashSet<>();
    private final List<String> pending = new ArrayList<>();
    private boolean sorted;

    /** A kind of stage, and a number that decides its settings. */
    private record Stage(int kind, int variant) {
        <T> T pick(List<T> choices) {
            return choices.get(variant % choices.size());
        }
    }

    /** With the fields k, s and v, in files alone. */
    public RandomBatch(Batch batch, long seed, int mostGraphs) {
        this(batch, seed, mostGraphs, true);
    }

    RandomBatch(Batch batch, long seed, int mostGraphs, boolean plain) {
        this.batch = batch;
        this.random = new Random(seed);
        Random other = new Random(new SplittableRandom(seed).nextLong());
        this.fields = new RandomFields(other, plain ? 0 : other.nextInt(4));
        this.surroundings = new RandomSurroundings(batch, other, plain);
        this.oldRow = "0|old|0" + fields.values() + "\n";
        batch.file("in/poisoned", oldRow + oldRow.replace("old", "bad"));

        for (String source : SOURCES) {
            batch.file(
                    "in/" + source,
                    Stream.generate(() -> row(source.equals("d") ? 4 : 25))
                            .limit(random.nextInt(14))
                            .collect(Collectors.joining()));
        }
        List<List<Stage>> motifs = Stream.generate(() -> Stream.generate(this::stage)
                        .limit(1L + random.nextInt(3))
                        .toList())
                .limit(3)
                .toList();
        int graphs = 2 + random.nextInt(mostGraphs - 1);
        int failing = surroundings.has(Feature.FAILING_GRAPH) ? other.nextInt(graphs) : -1;
        for (int graph = 0; graph < graphs; graph++) {
            targetsByGraph.add(new HashSet<>());
            draw(batch.graph(fields.xml()), motifs, graph == failing);
        }
        String overlap = random.nextInt(4) == 0 ? " overlap='1' runTimeWeight='0.3'" : "";
        batch.settings("<merge" + overlap + ">"
                + (random.nextBoolean() ? "<significant type='REFORMAT'/><significant type='EXT_SORT'/>" : "")
                + "</merge>");
    }

    /** Whether a sort has a say in the order of a target. */
    boolean isOrdered(String target) {
        return ordered.contains(target);
    }

    RandomSurroundings surroundings() {
        return surroundings;
    }

    Set<String> targetsOf(int graph) {
        return targetsByGraph.get(graph);
    }

    /** Gives each target a row of an earlier run. */
    void reset() {
        batch.clearTargets();
        written.forEach(target -> batch.file("out/" + target, oldRow));
        surroundings.resetTables();
    }

    /** By target, its rows. Files with drawn names count as one, with a line for each file too. */
    SortedMap<String, String> targets() {
        SortedMap<String, String> targets = batch.targets();
        SortedMap<String, String> drawn = targets.subMap(RandomSurroundings.DRAWN, RandomSurroundings.DRAWN + "~");
        String all = drawn.values().stream()
                .flatMap(rows -> ("a file\n" + rows).lines())
                .sorted()
                .collect(Collectors.joining("\n"));
        drawn.clear();
        targets.put(RandomSurroundings.DRAWN, all);
        targets.put(RandomSurroundings.TABLE, surroundings.loaded());
        return targets;
    }

    private String row(int oneNullIn) {
        return Stream.of(random.nextInt(4), "xyz".charAt(random.nextInt(3)), random.nextInt(9))
                .map(value -> random.nextInt(oneNullIn) == 0 ? "" : value.toString())
                .collect(Collectors.joining("|", "", fields.values() + "\n"));
    }

    private Stage stage() {
        return new Stage(random.nextInt(fields.isEmpty() ? KINDS : KINDS * 3 / 2), random.nextInt(840));
    }

    private void draw(Drawing graph, List<List<Stage>> motifs, boolean fails) {
        surroundings.surround(graph, random.nextBoolean() ? "5" : "7");
        graph.global("<Sequence id='S0' name='own' type='PRIMITIVE_SEQUENCE' start='1' step='1' cached='1'/>")
                .global(
                        "<LookupTable id='L0' name='table' type='simpleLookup' key='k' metadata='row' fileURL='${IN}/c'/>");
        for (int chain = random.nextInt(4) == 0 ? 2 : 1; chain > 0; chain--) {
            List<Stage> stages = new ArrayList<>();
            for (int part = 1 + random.nextInt(2); part > 0; part--) {
                stages.addAll(motifs.get(random.nextInt(motifs.size())));
            }
            if (random.nextInt(3) == 0) {
                stages.add(random.nextInt(stages.size() + 1), stage());
            }
            if (stages.size() > 1 && random.nextBoolean()) {
                int at = random.nextInt(stages.size() - 1);
                Collections.swap(stages, at, at + 1);
            }
            sorted = false;
            boolean rereads = !written.isEmpty() && random.nextInt(5) == 0;
            boolean loads = surroundings.startChain(graph);
            Rows rows = rereads
                    ? graph.readUrl("${OUT}/" + written.get(random.nextInt(written.size())))
                    : surroundings.tableSource(graph, loads).orElseGet(() -> source(graph, random.nextInt(3)));
            if (surroundings.has(Feature.FAILING_GRAPH)) {
                rows = mayFail(rows, fails && chain == 1);
            }
            for (Stage stage : stages) {
                rows = apply(stage, rows);
            }
            rows = surroundings.joinedWithTable(rows);
            Set<String> own = targetsByGraph.get(targetsByGraph.size() - 1);
            if (loads) {
                rows.insert(RandomSurroundings.TABLE);
                own.add(RandomSurroundings.TABLE);
            } else if (chain == 1 && surroundings.drawsTargetName()) {
                rows.write(RandomSurroundings.DRAWN + "${RUN_ID}");
                own.add(RandomSurroundings.DRAWN);
            } else {
                finish(rows, rereads);
            }
            graph.nextPhase();
            own.addAll(pending);
            written.addAll(pending);
            pending.clear();
        }
        surroundings.finish(graph);
    }

    /** All graphs have the stage that fails, so that it may be shared, but only one gives it the bad row. */
    private Rows mayFail(Rows rows, boolean fails) {
        Drawing graph = rows.graph();
        int way = random.nextInt(3);
        if (!fails) {
            return (way == 0 ? followedBy(rows, graph.read("poisoned")).filter("$in.0.s != \"bad\"") : rows)
                    .map(FRAGILE);
        }
        if (way == 0) {
            graph.read("poisoned").map(FRAGILE).then("TRASH");
            return rows;
        }
        return followedBy(rows, graph.read(way == 1 && random.nextBoolean() ? "missing" : "poisoned"))
                .map(FRAGILE);
    }

    private static Rows followedBy(Rows rows, Rows more) {
        return rows.with(more, "CONCATENATE");
    }

    private static Rows source(Drawing graph, int number) {
        return graph.read(List.of("a", "d", "b", "c").get(number % SOURCES.size()));
    }

    /** A target that may be a source too is written in a phase of its own. */
    private void finish(Rows rows, boolean rereads) {
        int kind = random.nextInt(6);
        if (kind > 2) {
            write(rows);
            return;
        }
        if (rereads) {
            rows.graph().nextPhase();
        }
        String target = kind == 0 ? "overwritten" : "appended";
        rows.write(target, "append", String.valueOf(kind > 0));
        pending.add(target);
    }

    private void write(Rows rows) {
        String target = "t" + (written.size() + pending.size());
        rows.write(target);
        pending.add(target);
        if (sorted) {
            ordered.add(target);
        }
    }

    private Rows sort(Rows rows, String key) {
        sorted = true;
        return rows.sort(key);
    }

    /** Sometimes writes what leaves on another port too. */
    private Rows tapped(Rows rows, int port) {
        if (random.nextInt(4) == 0) {
            write(rows.port(port));
        }
        return rows;
    }

    private Rows intersected(Rows intersection) {
        write(intersection.port(0));
        write(intersection.port(2));
        return intersection.port(1);
    }

    private Rows slave(Stage stage, Rows rows) {
        return source(rows.graph(), random.nextInt(3) == 0 ? random.nextInt(4) : stage.variant() / 7);
    }

    private Rows apply(Stage stage, Rows rows) {
        String flag = String.valueOf(stage.variant() / 3 % 2 == 0);

        if (stage.kind() >= KINDS) {
            return fields.stage(rows, stage.variant());
        }
        return switch (stage.kind()) {
            case 0, 1, 2 -> tapped(rows.filter(stage.pick(FILTERS)), 1);
            case 3, 4, 5 -> surroundings.cleanse(rows);
            case 6 ->
                rows.map(stage.pick(List.of(
                        "$out.0.v = nvl($in.0.v, 0) + 1;",
                        "$out.0.k = nvl($in.0.v, 0) % 3;",
                        "if ($in.0.k == 1) return SKIP;")));
            case 7 -> sort(rows, stage.pick(List.of("k(a)", "k(d)", "s(a);v(d)", "k(a);s(a);v(a)")));
            case 8 ->
                tapped(
                        sort(rows, "k(a);v(d)")
                                .then(
                                        "DEDUP",
                                        "dedupKey",
                                        "k(a)",
                                        "keep",
                                        stage.pick(List.of("first", "last", "unique"))),
                        1);
            case 9 ->
                rows.then(
                        "DEDUP",
                        "dedupKey",
                        stage.pick(List.of("k", "k;s", "")),
                        "sorted",
                        flag,
                        "keep",
                        stage.variant() % 5 == 0 ? "last" : "first");
            case 10 -> sort(rows, stage.pick(List.of("k(a)", "k(d)"))).sum("equalNULL", flag);
            case 11 ->
                stage.variant() % 3 == 0
                        ? rows.then("AGGREGATE", "mapping", "$k:=count();$s:=last($s);$v:=min($v);")
                        : rows.sum("sorted", "false", "equalNULL", flag);
            default -> stage.kind() < 19 ? applyJoin(stage, rows, flag) : applyRare(stage, rows);
        };
    }

    private Rows applyJoin(Stage stage, Rows rows, String flag) {
        String joinType = stage.pick(List.of("inner", "leftOuter", "fullOuter"));
        return switch (stage.kind()) {
            case 12 ->
                rows.with(
                        slave(stage, rows),
                        "EXT_HASH_JOIN",
                        "joinKey",
                        "$k=$k",
                        "joinType",
                        joinType,
                        "slaveDuplicates",
                        flag,
                        "transform",
                        OUTER);
            case 13 ->
                tapped(
                        rows.join(
                                source(rows.graph(), stage.variant() / 7),
                                stage.pick(List.of("s", "v")),
                                "slaveDuplicates",
                                flag),
                        1);
            case 14 -> swappableJoins(rows, flag);
            case 15 ->
                sort(rows, "k(a)")
                        .with(
                                slave(stage, rows).sort("k(a)"),
                                "EXT_MERGE_JOIN",
                                "joinKey",
                                "$k(a)#$k(a)",
                                "joinType",
                                joinType,
                                "slaveDuplicates",
                                flag,
                                "transform",
                                OUTER);
            case 16 ->
                intersected(sort(rows, "k(a)")
                        .with(
                                slave(stage, rows).sort("k(a)"),
                                "DATA_INTERSECTION",
                                "joinKey",
                                "$k=$k",
                                "keyDuplicates",
                                flag,
                                "transform",
                                OUTER));
            case 17 -> rows.with(slave(stage, rows).filter("$in.0.k == 1"), "CROSS_JOIN", "transform", OUTER);
            default ->
                rows.then(
                        "LOOKUP_JOIN", "lookupTable", "L0", "joinKey", "k", "leftOuterJoin", flag, "transform", OUTER);
        };
    }

    private Rows swappableJoins(Rows rows, String duplicates) {
        UnaryOperator<Rows> withB = driver -> driver.join(driver.graph().read("b"), "s", "slaveDuplicates", duplicates);
        UnaryOperator<Rows> withC = driver -> driver.join(driver.graph().read("c"), "v", "slaveDuplicates", "true");
        return random.nextBoolean() ? withC.apply(withB.apply(rows)) : withC.apply(rows);
    }

    private Rows applyRare(Stage stage, Rows rows) {
        return switch (stage.kind()) {
            case 19 -> rows.then("NORMALIZER", "normalize", """
                    //#CTL2
                    function integer count() { return nvl($in.0.k, 0) % 3; }
                    function integer transform(integer i) { $out.0.* = $in.0.*; $out.0.v = i; return OK; }""");
            case 20 ->
                sort(rows, stage.pick(List.of("k(a)", "k(d)"))).then("DENORMALIZER", "key", "k", "denormalize", """
                    //#CTL2
                    string all = "";
                    function integer append() { all = all + $in.0.s; return OK; }
                    function integer transform() { $out.0.* = $in.0.*; $out.0.s = all; return OK; }
                    function void clean() { all = ""; }""");
            case 21 ->
                stage.variant() % 2 == 0
                        ? rows.then(
                                "REFORMAT",
                                "transform",
                                Drawing.transform("$out.0.v = ++seen;")
                                        .replace("function", "integer seen = 0; function"))
                        : rows.map("$out.0.s = $in.0.s + nvl(lookup(table).get($in.0.k).s : \"-\", \"-\");");
            case 22 -> {
                Rows both = rows.then(
                        stage.pick(List.of("SIMPLE_COPY", "PARTITION")),
                        stage.variant() % 2 == 0 ? new String[0] : new String[] {"partitionKey", "k"});
                write(both.port(1));
                yield both;
            }
            default -> rows.with(slave(stage, rows), "CONCATENATE");
        };
    }
}
