package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.trefoil.document.Graph;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Draws another graph in the place of a project's to-file.grf, whose records and cleansing it may use. */
final class Sketch {
    private final Path file;
    private final Graph original;
    private final GraphBuilder graph = GraphBuilder.empty("benchmark").addParameter("TRANS_DIR", "trans");

    /** The rows that leave a node. */
    record Rows(String node, Schema schema) {}

    Sketch(Path project) {
        file = project.resolve(FileJob.GRAPH);
        original = GraphReader.read(file);
    }

    /** Fields named like ids and counts are integers, and the others strings. */
    static Schema record(String name, String... fields) {
        return new Schema(
                name,
                Stream.of(fields)
                        .map(field ->
                                Field.of(field, field.matches(".*_(id|count)") ? FieldType.INTEGER : FieldType.STRING))
                        .toList(),
                new TreeMap<>(Map.of("type", "delimited", "fieldDelimiter", "|", "recordDelimiter", "\\n")));
    }

    Schema known(String metadata) {
        return original.schema(metadata).orElseThrow();
    }

    Rows read(String table, Schema schema) {
        return add(
                "FLAT_FILE_READER", table, Map.of("fileURL", "data-in/" + table + ".txt", "charset", "UTF-8"), schema);
    }

    Rows cleanPhones(Rows customers) {
        return add("REFORMAT", "Cleanse phone", code("cleanse_customer"), customers.schema(), customers);
    }

    Rows locatedAddresses() {
        return join(read("addresses", known("address")), read("states", known("state")), "state_id");
    }

    Rows cleanAddresses() {
        return add("REFORMAT", "Cleanse address", code("cleanse_address"), known("clean_address"), locatedAddresses());
    }

    /** Gives the fields of both sides. */
    Rows join(Rows driver, Rows slave, String key) {
        List<Field> more = slave.schema().fields().stream()
                .filter(field -> !driver.schema().has(field.name()))
                .toList();
        Schema both = driver.schema()
                .plus(driver.schema().name() + "_" + slave.schema().name(), more);
        return join(driver, slave, "$" + key + "=$" + key, both, "$out.0.* = $in.1.*;");
    }

    /** Copies the driver, and then runs a statement. */
    Rows join(Rows driver, Rows slave, String joinKey, Schema result, String statement) {
        Map<String, String> settings = Map.of(
                "joinKey",
                joinKey,
                "slaveDuplicates",
                "true",
                "transform",
                CtlText.program(CtlText.transform(CtlText.COPY, statement, "return ALL;")));
        return add("EXT_HASH_JOIN", "Join " + slave.node(), settings, result, driver, slave);
    }

    Rows aggregate(Rows rows, String key, String mapping, Schema result) {
        return add(
                "AGGREGATE", "Group", Map.of("aggregateKey", key, "mapping", mapping, "sorted", "false"), result, rows);
    }

    /** Adds the writer, saves the graph and returns the writer's id. */
    String write(Rows rows) throws IOException {
        return write(rows, file, FileJob.TARGET);
    }

    String write(Rows rows, Path graphFile, String target) throws IOException {
        Map<String, String> settings = Map.of("fileURL", target, "charset", "UTF-8", "makeDirs", "true");
        String writer =
                add("FLAT_FILE_WRITER", "Target", settings, rows.schema(), rows).node();
        Files.write(graphFile, graph.toBytes());
        return writer;
    }

    private static Map<String, String> code(String name) {
        return Map.of("transformURL", "trans/" + name + ".ctl");
    }

    Rows add(String type, String name, Map<String, String> settings, Schema output, Rows... inputs) {
        String id = graph.add(type, 0, name, new TreeMap<>(settings)).id();
        for (int port = 0; port < inputs.length; port++) {
            graph.connect(inputs[port].node(), 0, id, port, inputs[port].schema());
        }
        return new Rows(id, output);
    }
}
