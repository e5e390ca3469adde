package org.trefoil.incremental.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.node;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.runtime.file.SourceFiles;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** A reader with its record, to be scanned or run. A row is the text of its fields, each ended by U+0001. */
final class FlatJob implements Layout {
    final Graph graph;
    private final Path folder;
    private final String metadata;
    private final String settings;
    private final String url;
    private final Schema schema;

    FlatJob(Path folder, String record, String settings, String url) {
        this.folder = folder;
        this.settings = settings;
        this.url = url;
        metadata = "<Metadata id='m'>" + record + "</Metadata>";
        graph = Projects.read(folder, metadata, reader("R", url) + node("T", "TRASH") + edges("R:0>T:0 m"));
        schema = graph.schema("m").orElseThrow();
    }

    private String reader(String id, String from) {
        return node(id, "FLAT_FILE_READER", "fileURL='" + from + "'", settings);
    }

    /** The node of a task that scans the reader's files. */
    Host host() {
        Map<String, String> attributes = FlatFiles.format(graph.node("R").orElseThrow(), schema);
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(),
                new Class<?>[] {Host.class},
                (host, method, arguments) -> switch (method.getName()) {
                    case "attribute" -> attributes.get((String) arguments[0]);
                    case "path" ->
                        graph.project().localPath((String) arguments[0]).orElseThrow();
                    case "readerCharset" -> "UTF-8";
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }

    /**
     * The rows of each of some readers in one graph, or nothing if it fails.
     *
     * @param urls what each gets on its port, or the empty text for the original reader
     */
    Optional<List<List<String>>> run(Engine engine, String... urls) throws IOException {
        StringBuilder nodes = new StringBuilder();
        for (int i = 0; i < urls.length; i++) {
            String from = urls[i].isEmpty() ? url : "port:$0.url:source";
            nodes.append(reader("R" + i, from))
                    .append(node("C" + i, "SIMPLE_COPY"))
                    .append(node("W" + i, "FLAT_FILE_WRITER", "fileURL='rows" + i + "'"))
                    .append(edges("R" + i + ":0>C" + i + ":0 m", "C" + i + ":0>W" + i + ":0 out"));
            if (!urls[i].isEmpty()) {
                Projects.write(folder, "url" + i, urls[i] + "\n");
                nodes.append(node("U" + i, "FLAT_FILE_READER", "fileURL='url" + i + "'"))
                        .append(edges("U" + i + ":0>R" + i + ":0 u"));
            }
        }
        String out = schema.fields().stream()
                .map(field -> "<Field name='" + field.name() + "' type='"
                        + field.type().text() + "' delimiter='\\u0001'"
                        + (field.type() == FieldType.DATE ? " format='ss.SSS'/>" : "/>"))
                .collect(Collectors.joining(
                        "",
                        "<Metadata id='out'><Record name='out' type='delimited' nullValue='NULL' recordDelimiter='\\u0002'>",
                        "</Record></Metadata>"));
        Path file = Projects.write(
                folder, "run.grf", Projects.graph(metadata + out + Projects.metadata("u", "url"), nodes.toString()));
        try {
            engine.run(new Job(file, folder), line -> {});
        } catch (TrefoilException e) {
            if (e.kind() != TrefoilException.Kind.RUN_FAILED) {
                throw e;
            }
            return Optional.empty();
        }
        List<List<String>> all = new ArrayList<>();
        for (int i = 0; i < urls.length; i++) {
            List<String> rows =
                    Arrays.asList(Files.readString(folder.resolve("rows" + i)).split("\2", -1));
            all.add(rows.subList(0, rows.size() - 1));
        }
        return Optional.of(all);
    }

    /** The rows of an extract, with their autofilled fields corrected. */
    List<String> completed(SourceFiles files, BitSet chosen, List<String> rows) {
        assertThat(rows).hasSize(chosen.cardinality());
        List<String> completed = new ArrayList<>();
        chosen.stream().forEach(ordinal -> {
            byte[] bytes = rows.get(completed.size()).getBytes(UTF_8);
            Row row = new Row().add(bytes, 0, bytes.length);
            files.complete(ordinal, row, this);
            completed.add(new String(row.data, 0, row.length, UTF_8));
        });
        return completed;
    }

    @Override
    public List<String> names() {
        return schema.fieldNames();
    }

    @Override
    public String type(int field) {
        return schema.fields().get(field).type().text();
    }

    @Override
    public String description(int fields) {
        return schema.toString();
    }

    @Override
    public int end(int field, Row row, int start) {
        int end = start;
        while (row.data[end] != 1) {
            end++;
        }
        return end + 1;
    }

    @Override
    public void encode(int field, @Nullable Object value, Row to) {
        byte[] bytes = ((value instanceof Date date ? "%1$tS.%1$tL".formatted(date) : value) + "\1").getBytes(UTF_8);
        to.add(bytes, 0, bytes.length);
    }

    @Override
    public Object decode(int field, Row bytes) {
        throw new UnsupportedOperationException();
    }
}
