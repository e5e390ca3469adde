package org.trefoil.incremental.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.incremental.slice.Sketch.transform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.slice.Sketch.Port;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.EmbeddedClover;

/** Values and records that random graphs seldom or never have, side by side in one graph. */
class SliceCornersTest {
    private static final String COPY = "$out.0.* = $in.0.*; ";
    private static final String FIELDS =
            "<Field name='k' type='integer'/><Field name='s' type='string'/><Field name='n' type='number'/>";

    private final Sketch sketch = new Sketch();
    private final Port source = sketch.reader(sketch.file());

    @TempDir
    Path folder;

    @Test
    void onTheBuiltinRunner() throws IOException {
        compare(new BuiltinEngine(), Form.PLUGIN);
    }

    @Tag("slow")
    @Test
    void onTheRealEngine() throws IOException {
        compare(new EmbeddedClover(), Form.valueOf(System.getProperty("trefoil.engineForm", "STOCK")));
    }

    private void compare(Engine engine, Form form) throws IOException {
        String extremes = signedZeros();
        crossJoin();
        forbiddenNulls();
        renamedFields();
        containers();
        longPositions();
        Twins twins = new Twins(folder, sketch, record("row", FIELDS), engine, form);
        List<String> rows = new ArrayList<>(List.of("1|b|1", "2|a|-1", "|c|2", "1||-2", "3|a|"));
        twins.write("in0.txt", rows);
        twins.night();
        assertThat(twins.derived.resolve(extremes)).hasContent("||-0.0");
        for (String row : List.of("|a|-5", "2|d|5")) {
            rows.remove(1);
            rows.add(2, row);
            twins.write("in0.txt", rows);
            assertThat(twins.night()).doesNotContain("full load");
        }
    }

    /** Returns the target with the least of them. */
    private String signedZeros() {
        Port zeros = map(source, COPY + "$out.0.n = nvl($in.0.n, 1.0) * 0.0;");
        sketch.target(sort(zeros, "n(a)"));
        sketch.target(sort(zeros, "n(d)"));
        sketch.target(aggregate(zeros, "k", "$n:=max($n);"));
        sketch.target(aggregate(zeros, "s", "$n:=sum($n);"));
        return sketch.target(aggregate(zeros, "", "$n:=min($n);"));
    }

    private void crossJoin() {
        sketch.target(sketch.node(
                "CROSS_JOIN", List.of(source, source), "transform", transform(COPY + "$out.0.s = $in.1.s;")));
    }

    /** A node that decodes such a null sees the default. */
    private void forbiddenNulls() {
        declare("strict", FIELDS.replace("'integer'", "'integer' nullable='false' default='2'"));
        Port rows = sketch.giving("strict", sketch.node("SIMPLE_COPY", List.of(source)));
        sketch.target(aggregate(sort(rows, "s(a)", "strict"), "k", "$k:=$k;$n:=sum($k);"));
        sketch.target(aggregate(rows, "k", "$k:=$k;$n:=count();$s:=first($s);"));
        String code = transform(COPY + "$out.0.s = $in.1.s;");
        sketch.target(sketch.node(
                "EXT_HASH_JOIN",
                List.of(source, rows),
                "joinKey",
                "$k=$k",
                "slaveDuplicates",
                "true",
                "transform",
                code));
    }

    private void renamedFields() {
        declare("swapped", FIELDS.replace("'k'", "'was'").replace("'n'", "'k'").replace("'was'", "'n'"));
        Port renamed = sort(source, "k(d)", "swapped");
        sketch.target(sketch.node("CONCATENATE", List.of(renamed, source)));
        sketch.target(sketch.node("DEDUP", List.of(renamed), "dedupKey", "n(d)", "keep", "last"));
        Port sorted = sort(source, "k(a)");
        sketch.target(sketch.giving("swapped", sketch.node("MERGE", List.of(sorted, sorted), "mergeKey", "k")));
    }

    private void containers() {
        declare(
                "rich",
                "<Field name='list' type='decimal' containerType='list'/><Field name='map' type='string'"
                        + " containerType='map'/><Field name='z' type='cbyte'/>" + FIELDS);
        Port rich = sketch.giving(
                "rich",
                map(
                        source,
                        COPY + "if ($in.0.s != null) { $out.0.list = [1.5d, length($in.0.s) + 0.25d];"
                                + " map[string, string] m; m[$in.0.s] = \"x\"; $out.0.map = m;"
                                + " $out.0.z = str2byte($in.0.s, \"UTF-8\"); }"));
        String mapping = "$k:=$k;$list:=lastnonnull($list);$map:=first($map);$z:=last($z);$n:=countnonnull($list);";
        Port totals = sketch.giving("rich", aggregate(sort(rich, "s(a)", "rich"), "k", mapping));
        sketch.target(map(
                totals,
                COPY + "$out.0.s = toString($in.0.list) + toString($in.0.map) + byte2str($in.0.z, \"UTF-8\");"));
    }

    /** Hundreds of rows share a position, which takes hundreds of bytes. */
    private void longPositions() {
        String code = "//#CTL2\nfunction integer count() { return 300; }\nfunction integer transform(integer i) { "
                + "$out.0.k = i; $out.0.s = lpad(nvl($in.0.s, \"\"), 300); $out.0.n = $in.0.n; return OK; }";
        Port many = sort(sketch.node("NORMALIZER", List.of(source), "normalize", code), "s(d)");
        sketch.target(sketch.node("DEDUP", List.of(many), "dedupKey", "k", "sorted", "false"));
    }

    private Port map(Port rows, String statements) {
        return sketch.node("REFORMAT", List.of(rows), "transform", transform(statements));
    }

    private Port sort(Port rows, String key) {
        return sort(rows, key, "row");
    }

    private Port sort(Port rows, String key, String record) {
        return sketch.giving(record, sketch.node("EXT_SORT", List.of(rows), "sortKey", key));
    }

    private Port aggregate(Port rows, String key, String mapping) {
        return sketch.node("AGGREGATE", List.of(rows), "aggregateKey", key, "sorted", "false", "mapping", mapping);
    }

    private void declare(String name, String fields) {
        sketch.declare("<Metadata id='" + name + "'>" + record(name, fields) + "</Metadata>");
    }

    private static String record(String name, String fields) {
        return "<Record name='" + name + "' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>" + fields
                + "</Record>";
    }
}
