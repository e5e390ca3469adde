package org.trefoil.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.runner.file.FlatText;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Target.Mode;

/** The files of one writer. Where it is to write change files, they are applied to the last round's result. */
final class FileTarget implements Target {
    private final Footprint footprint;
    private final Node writer;
    private final Path pattern;
    private final Order order;
    private final boolean replaced;
    private final List<Path> changeFiles = new ArrayList<>();

    FileTarget(Footprint footprint, Footprint.Place place, Settings settings, Order promised) {
        this.footprint = footprint;
        writer = (Node) place.owner();
        pattern = place.path();
        var declared = settings.target(footprint.graph(), writer.id());
        declared.flatMap(target -> target.changeFiles()).ifPresent(files -> {
            if (record().isEmpty()) {
                throw footprint.refusal(writer, "change files that are not flat", "Leave them out");
            }
            changeFiles.add(footprint.declared(writer, files.inserts()));
            changeFiles.add(footprint.declared(writer, files.deletes()));
        });
        replaced = !changeFiles.isEmpty()
                || declared.flatMap(target -> target.mode()).equals(Optional.of(Mode.REPLACE));
        order = changeFiles.isEmpty() ? promised : Order.NONE;
    }

    @Override
    public Order order() {
        return order;
    }

    @Override
    public void prepare(Sandbox rewritten) throws IOException {
        for (Path file : changeFiles) {
            PathUtils.createParentDirectories(rewritten.of(file));
            Files.deleteIfExists(rewritten.of(file));
        }
    }

    @Override
    public void clear(Sandbox original) throws IOException {
        if (replaced) {
            for (Path file : original.matching(pattern)) {
                Files.delete(original.of(file));
            }
        }
    }

    @Override
    public Map<String, TargetContent> expected(Sandbox sandbox) throws IOException {
        Map<String, TargetContent> files = new TreeMap<>();
        for (Path file : sandbox.matching(pattern)) {
            files.put(name(file), read(sandbox.of(file)));
        }
        if (!changeFiles.isEmpty() && files.isEmpty()) {
            files.put(name(pattern), read(sandbox.of(pattern)));
        }
        return files;
    }

    @Override
    public Map<String, TargetContent> actual(
            Sandbox rewritten, Map<String, TargetContent> expected, Optional<Map<String, TargetContent>> previous)
            throws IOException {
        if (changeFiles.isEmpty()) {
            return expected(rewritten);
        }
        String name = name(pattern);
        TargetContent inserts = read(rewritten.of(changeFiles.get(0)));
        TargetContent deletes = read(rewritten.of(changeFiles.get(1)));
        // A header is in both files and cancels. In its first run a graph with state reports all, and one without none.
        List<List<String>> header = deletes.rows().stream()
                .limit(writer.flag("outputFieldNames", false) ? 1 : 0)
                .toList();
        boolean silent = Bags.equal(inserts.rows(), deletes.rows());
        TargetContent start = previous.or(() -> Optional.of(expected).filter(all -> silent))
                .map(files -> files.get(name))
                .orElse(inserts.with(header));
        List<List<String>> rows = new ArrayList<>(start.rows());
        rows.addAll(inserts.rows());
        List<List<String>> result = new ArrayList<>(Bags.minus(rows, deletes.rows()));
        Bags.minus(deletes.rows(), rows)
                .forEach(row -> result.add(List.of("<deleted, but not there> " + String.join("", row))));
        return Map.of(name, inserts.with(result));
    }

    private String name(Path file) {
        return footprint.graph().project().url(file);
    }

    private TargetContent read(Path file) throws IOException {
        byte[] content = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        return TargetContent.of(content, record().flatMap(schema -> FlatText.of(content, writer, schema, false)));
    }

    /** The fields that a flat file holds. */
    private Optional<Schema> record() {
        return footprint
                .graph()
                .input(writer.id(), 0)
                .flatMap(Edge::schema)
                .filter(schema -> writer.type().equals("FLAT_FILE_WRITER"))
                .map(schema -> {
                    List<String> excluded =
                            Keys.names(writer.unescaped("excludeFields").orElse(""), schema);
                    return new Schema(
                            schema.name(),
                            schema.fields().stream()
                                    .filter(field -> !excluded.contains(field.name()))
                                    .toList(),
                            schema.attributes());
                });
    }
}
