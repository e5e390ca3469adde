package org.trefoil.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Graphs of task nodes, wired by hand, that read in.txt and keep their state in state/. */
public final class TaskGraphs {
    private static final Schema ROW = Schema.of(
            "Row",
            List.of(
                    Field.of("id", FieldType.INTEGER),
                    Field.of("amount", FieldType.DECIMAL).with("length", "24").with("scale", "2"),
                    Field.of("text", FieldType.STRING)));
    private static final Schema TAGGED = ROW.plus("Tagged", List.of(Field.of("tag", FieldType.STRING)));
    private static final Schema NUMBERED = ROW.plus("Numbered", List.of(Field.of("miss", FieldType.LONG)));
    private static final Schema POOLED = ROW.plus("Pooled", List.of(Field.of("origin", FieldType.INTEGER)));
    private static final String SHOUT = """
            //#CTL2
            function integer transform() {
                if ($in.0.text == "skip") {
                    return SKIP;
                }
                $out.0.* = $in.0.*;
                $out.0.text = upperCase($in.0.text) + "${SUFFIX}";
                return ALL;
            }
            """;
    private static final String FAIL = """
            //#CTL2
            function integer generate() {
                if (${FAIL}) {
                    raiseError("asked to fail");
                }
                return SKIP;
            }
            """;

    private final GraphBuilder graph = GraphBuilder.empty("Tasks");
    private final TaskNodes.Form form;

    private TaskGraphs(TaskNodes.Form form) {
        this.form = form;
        graph.addParameter("SUFFIX", "!").addParameter("PINNED", "as derived").addParameter("FAIL", "false");
    }

    /**
     * Writes all.txt and changes.txt from a capture, kept.txt from a maintain, and cached.txt from a cache around an
     * upper-casing step, whose input goes to missed.txt. With FAIL=true it fails after all that.
     */
    public static byte[] stateful(TaskNodes.Form form) {
        TaskGraphs graphs = new TaskGraphs(form);
        graphs.task(Task.OPEN, "Open", 0, Map.of("stateDir", "state"));
        graphs.reader("Source", "in.txt");
        graphs.node("SIMPLE_COPY", "Copy", Map.of());
        graphs.edge("Source", 0, "Copy", 0, ROW);
        graphs.captureAndMaintain();
        graphs.cache();
        graphs.graph.add("DATA_GENERATOR", 2, "Fail", Map.of("generate", FAIL, "recordsNumber", "1"));
        graphs.graph.add("TRASH", 2, "End", Map.of());
        graphs.edge("Fail", 0, "End", 0, ROW);
        if (form == TaskNodes.Form.STOCK) {
            graphs.task(Task.COMMIT, "Commit", 3, Map.of());
        }
        return graphs.graph.toBytes();
    }

    /** Splits in.txt by whether its amount is in keys.txt, pools both parts, and splits them into yes.txt and no.txt. */
    public static byte[] stateless(String key) {
        TaskGraphs graphs = new TaskGraphs(TaskNodes.Form.PLUGIN);
        graphs.reader("Source", "in.txt");
        graphs.reader("Keys", "keys.txt");
        graphs.task(Task.FORK, "Fork", 1, Map.of());
        graphs.task(Task.SEMIJOIN, "Semijoin", 1, Map.of("key", key));
        graphs.task(Task.LINEAGE, "Pool", 1, Map.of("field", "origin"));
        graphs.task(Task.MERGE, "Split", 1, Map.of("field", "origin"));
        graphs.edge("Source", 0, "Fork", 0, ROW);
        graphs.edge("Fork", 0, "Semijoin", 0, ROW);
        graphs.edge("Keys", 0, "Semijoin", 1, ROW);
        graphs.edge("Semijoin", 0, "Pool", 0, ROW);
        graphs.edge("Semijoin", 1, "Pool", 1, ROW);
        graphs.edge("Pool", 0, "Split", 0, POOLED);
        graphs.write("Fork", 1, "copy", ROW);
        graphs.write("Split", 0, "yes", ROW);
        graphs.write("Split", 1, "no", ROW);
        return graphs.graph.toBytes();
    }

    private void captureAndMaintain() {
        Map<String, String> capture = new HashMap<>(TaskNodes.pins(List.of(Pin.text(" ${PINNED}\n", " as derived\n"))));
        capture.putAll(Map.of("unit", "rows", "slot", "source", "tag", "tag", "orderWithin", ""));
        capture.put("newGenerationEntry", "generation");
        graph.addDictionaryEntry("generation", "string");
        task(Task.CAPTURE, "Capture", 1, capture);
        task(Task.MAINTAIN, "Maintain", 1, Map.of("unit", "rows", "slot", "target", "tag", "tag"));
        node("SIMPLE_COPY", "Changes", Map.of());
        edge("Copy", 0, "Capture", 0, ROW);
        write("Capture", 0, "all", TAGGED);
        edge("Capture", 1, "Changes", 0, TAGGED);
        edge("Capture", 2, "Maintain", 1, ROW);
        edge("Changes", 0, "Maintain", 0, TAGGED);
        write("Changes", 1, "changes", TAGGED);
        write("Maintain", 0, "kept", ROW);
    }

    private void cache() {
        task(
                Task.PROBE,
                "Probe",
                1,
                Map.of("unit", "cache", "slot", "shout", "key", "text", "number", "miss", "stamp", SHOUT));
        task(
                Task.FILL,
                "Fill",
                1,
                Map.of("unit", "cache", "slot", "shout", "copies", "id=id;amount=amount", "number", "miss"));
        node("SIMPLE_COPY", "Misses", Map.of());
        node("REFORMAT", "Shout", Map.of("transform", SHOUT));
        edge("Copy", 1, "Probe", 0, ROW);
        edge("Probe", 0, "Misses", 0, NUMBERED);
        edge("Misses", 0, "Shout", 0, NUMBERED);
        write("Misses", 1, "missed", NUMBERED);
        edge("Shout", 0, "Fill", 0, NUMBERED);
        write("Fill", 0, "cached", ROW);
    }

    private void task(Task task, String name, int phase, Map<String, String> attributes) {
        graph.add(TaskNodes.node(form, task, id(name), name, phase, attributes));
    }

    private void node(String type, String name, Map<String, String> attributes) {
        graph.add(type, 1, name, attributes);
    }

    private void reader(String name, String file) {
        node("FLAT_FILE_READER", name, Map.of("fileURL", file, "charset", "UTF-8"));
    }

    private void write(String from, int port, String file, Schema schema) {
        node("FLAT_FILE_WRITER", "Write_" + file, Map.of("fileURL", file + ".txt", "charset", "UTF-8"));
        edge(from, port, "Write_" + file, 0, schema);
    }

    private void edge(String from, int fromPort, String to, int toPort, Schema schema) {
        graph.connect(id(from), fromPort, id(to), toPort, schema);
    }

    private static String id(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
