package org.trefoil.incremental;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.trefoil.document.Node;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.OutputFile;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** A graph for a test. Its edges carry rows {@code k|j|v|t|x}, or those of a {@link RandomRecord}. NULL is null. */
final class JobGraph {
    static final String MARKER = "@cleansed";
    static final String CLEAN = """
            function string clean(string raw) {
                printErr("@cleansed");
                return replace(lowerCase(trim(nvl(raw, "none"))), "[0-4]", "#");
            }
            """;

    private final GraphBuilder builder = GraphBuilder.empty("job");
    private final String record;
    private final String otherRecord;
    private final Map<Port, List<Port>> readers = new LinkedHashMap<>();
    private final Map<String, Integer> phases = new LinkedHashMap<>();
    private final List<String> sources = new ArrayList<>();
    private final List<String> tables = new ArrayList<>();
    private final Map<String, Port> targets = new LinkedHashMap<>();
    private int phase;

    /** A port of a node. Any number of nodes may read an output. */
    record Port(String node, int number) {
        Port port(int other) {
            return new Port(node, other);
        }
    }

    JobGraph() {
        this(Field.of("x", FieldType.NUMBER));
    }

    JobGraph(Field x) {
        record = declare(
                "row",
                List.of(
                        Field.of("k", FieldType.INTEGER),
                        Field.of("j", FieldType.STRING),
                        Field.of("v", FieldType.INTEGER),
                        Field.of("t", FieldType.STRING),
                        x));
        otherRecord = record;
    }

    /** Every third node gives rows of the other fields. */
    JobGraph(RandomRecord random) {
        record = declare("row", random.fields());
        otherRecord = random.otherFields().equals(random.fields()) ? record : declare("other", random.otherFields());
    }

    private String declare(String name, List<Field> fields) {
        return builder.declare(new Schema(
                name,
                fields,
                Map.of("type", "delimited", "fieldDelimiter", "|", "recordDelimiter", "\\n", "nullValue", "NULL")));
    }

    /** Reads in/NAME.txt. */
    Port source(String name) {
        sources.add(name);
        return reader(name, "in/" + name + ".txt");
    }

    Port reader(String id, String url) {
        return add(id, "FLAT_FILE_READER", List.of(), "fileURL", url, "charset", "UTF-8");
    }

    /** Writes out/NAME.txt. */
    void target(String name, Port rows) {
        targets.put(name, rows);
        writer(name, rows, "out/" + name + ".txt");
    }

    void writer(String id, Port rows, String url) {
        add(id, "FLAT_FILE_WRITER", List.of(rows), "fileURL", url, "charset", "UTF-8", "makeDirs", "true");
    }

    /** A lookup table on the key k, from in/NAME.txt. */
    void table(String name, boolean duplicates) {
        table(name, "k", duplicates);
    }

    void table(String name, String key, boolean duplicates) {
        tables.add(name);
        builder.addGlobal(XmlElement.of("LookupTable")
                .withAttributes(new TreeMap<>(Map.of(
                        "id",
                        name,
                        "name",
                        name,
                        "type",
                        "simpleLookup",
                        "key",
                        key,
                        "metadata",
                        record,
                        "charset",
                        "UTF-8",
                        "fileURL",
                        "in/" + name + ".txt",
                        "keyDuplicates",
                        String.valueOf(duplicates)))));
    }

    void parameter(String name, String value) {
        builder.addParameter(name, value);
    }

    void phase(int number) {
        phase = number;
    }

    String record() {
        return record;
    }

    /** @param attributes names and values in turn */
    Port node(String type, List<Port> inputs, String... attributes) {
        return add("N" + phases.size(), type, inputs, attributes);
    }

    /** A transform with these statements, which may call {@code clean}. */
    static String code(String statements) {
        return CtlText.program(CLEAN, CtlText.transform(statements));
    }

    Port map(Port rows, String statements) {
        return node("REFORMAT", List.of(rows), "transform", code(statements + "\nreturn ALL;"));
    }

    Port cleanse(Port rows) {
        return map(rows, "$out.0.* = $in.0.*; $out.0.t = clean($in.0.t);");
    }

    Port sort(Port rows, String key) {
        return node("EXT_SORT", List.of(rows), "sortKey", key);
    }

    Port filter(Port rows, String condition) {
        return node("EXT_FILTER", List.of(rows), "filterExpression", "//#CTL2\n" + condition);
    }

    /** The driver's row with the slave's text added to its own. */
    Port join(Port driver, Port slave, String key, String joinType, boolean duplicates) {
        String code = code("$out.0.* = $in.0.*; $out.0.t = $in.0.t + \"+\" + $in.1.t; return ALL;");
        return node(
                "EXT_HASH_JOIN",
                List.of(driver, slave),
                "joinKey",
                key,
                "joinType",
                joinType,
                "slaveDuplicates",
                String.valueOf(duplicates),
                "transform",
                code);
    }

    private Port add(String id, String type, List<Port> inputs, String... attributes) {
        Map<String, String> named = new LinkedHashMap<>();
        for (int i = 0; i < attributes.length; i += 2) {
            named.put(attributes[i], attributes[i + 1]);
        }
        builder.add(new Node(id, type, phase, id, named));
        phases.put(id, phase);
        for (int i = 0; i < inputs.size(); i++) {
            readers.computeIfAbsent(inputs.get(i), port -> new ArrayList<>()).add(new Port(id, i));
        }
        return new Port(id, 0);
    }

    boolean isRead(Port output) {
        return readers.containsKey(output);
    }

    List<String> sources() {
        return sources;
    }

    List<String> tables() {
        return tables;
    }

    Map<String, Port> targets() {
        return targets;
    }

    /** The graph file, as a user's own. It can be asked for once. */
    String text() {
        readers.forEach((from, to) -> {
            if (to.size() == 1) {
                connect(from, to.get(0));
                return;
            }
            int itsPhase = Optional.ofNullable(phases.get(from.node())).orElseThrow();
            String fork = builder.add("SIMPLE_COPY", itsPhase, "Copy " + from.node(), Map.of())
                    .id();
            connect(from, new Port(fork, 0));
            for (int i = 0; i < to.size(); i++) {
                connect(new Port(fork, i), to.get(i));
            }
        });
        return new String(builder.toBytes(), StandardCharsets.UTF_8).replace(OutputFile.MARKER, "");
    }

    private void connect(Port from, Port to) {
        builder.connect(
                from.node(),
                from.number(),
                to.node(),
                to.number(),
                from.node().hashCode() % 3 == 0 ? otherRecord : record);
    }
}
