package org.trefoil.incremental.slice;

import static org.trefoil.incremental.slice.Sketch.transform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.slice.Sketch.Port;
import org.trefoil.runner.BuiltinEngine;

/** A step that does more than copy a constant column never works on its stand-in. */
@Tag("slow")
class ConstantColumnsTest {
    private static final String COPY = "$out.0.* = $in.0.*; ";
    private static final String RECORD = "<Record name='row' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>"
            + "<Field name='k' type='integer'/><Field name='c' type='integer'/><Field name='v' type='integer'/></Record>";

    @TempDir
    Path folder;

    static Stream<Named<BiFunction<Sketch, Port, Port>>> uses() {
        return Stream.of(
                aggregate("$k:=$k;$c:=sum($c);"),
                aggregate("$k:=$k;$v:=max($c);"),
                aggregate("$k:=$k;$v:=countnonnull($c);"),
                Named.of("PARTITION", (sketch, rows) -> {
                    Port first = sketch.node("PARTITION", List.of(rows), "partitionKey", "c");
                    sketch.target(first.port(1));
                    return first;
                }),
                use(1, "EXT_FILTER", "filterExpression", "//#CTL2\n$in.0.c == $in.0.k"),
                map(COPY + "$out.0.v = nvl($in.0.c, 0) + 1;"),
                map(COPY + "$out.0.v = $in.0.c;"),
                map(COPY + "if ($in.0.k == 1) $out.0.c = 7;"),
                map("if ($in.0.k == 1) $out.0.* = $in.0.*;"),
                map("integer kept = $in.0.c; $out.0.v = $in.0.k == 1 ? kept : 0;"),
                map("$out.0.v = getIntValue($in.0, \"c\");"),
                map("copyByName($out.0, $in.0);"),
                join("EXT_HASH_JOIN", "$k=$c", "inner"),
                join("EXT_HASH_JOIN", "$k=$v", "leftOuter"),
                join("EXT_MERGE_JOIN", "$k#$k", "fullOuter"),
                use(2, "MERGE", "mergeKey", "k"),
                use(
                        1,
                        "DENORMALIZER",
                        "key",
                        "k(a)",
                        "denormalize",
                        "//#CTL2\ninteger sum = 0; function integer append() { sum += nvl($in.0.c, 0); return OK; }"
                                + " function integer transform() { $out.0.v = sum; return OK; }"
                                + " function void clean() { sum = 0; }"),
                use(
                        1,
                        "NORMALIZER",
                        "normalize",
                        "//#CTL2\nfunction integer count() { return nvl($in.0.c, 0); }"
                                + " function integer transform(integer i) { $out.0.v = i; return OK; }"));
    }

    @ParameterizedTest
    @MethodSource("uses")
    void theTargetFollowsTheParameter(BiFunction<Sketch, Port, Port> use) throws IOException {
        Sketch sketch = new Sketch();
        sketch.declare("<GraphParameters><GraphParameter name='P' value='1'/></GraphParameters>");
        Port sorted = sketch.node("EXT_SORT", List.of(sketch.reader(sketch.file())), "sortKey", "k(a)");
        Port rows = sketch.node("REFORMAT", List.of(sorted), "transform", transform(COPY + "$out.0.c = ${P};"));
        sketch.target(use.apply(sketch, rows));
        Twins twins = new Twins(folder, sketch, RECORD, new BuiltinEngine(), Form.PLUGIN);
        twins.write("in0.txt", List.of("1|5|2", "2|5|2", "|5|3", "1|5|4"));
        for (String value : List.of("1", "2")) {
            twins.parameters.put("P", value);
            twins.night();
        }
    }

    private static Named<BiFunction<Sketch, Port, Port>> aggregate(String mapping) {
        return use(1, "AGGREGATE", "aggregateKey", "k", "mapping", mapping);
    }

    private static Named<BiFunction<Sketch, Port, Port>> map(String statements) {
        return use(1, "REFORMAT", "transform", transform(statements));
    }

    private static Named<BiFunction<Sketch, Port, Port>> join(String type, String key, String kind) {
        return use(2, type, "joinKey", key, "joinType", kind, "transform", transform(COPY + "$out.0.v = $in.1.c;"));
    }

    private static Named<BiFunction<Sketch, Port, Port>> use(int inputs, String type, String... attributes) {
        return Named.of(
                type + " " + String.join(" ", attributes),
                (sketch, rows) -> sketch.node(type, Collections.nCopies(inputs, rows), attributes));
    }
}
