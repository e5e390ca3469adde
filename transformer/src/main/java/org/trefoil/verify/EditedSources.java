package org.trefoil.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.trefoil.document.Configured;
import org.trefoil.document.Edge;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.runner.file.FlatText;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Source;
import org.trefoil.verify.Footprint.Place;
import org.trefoil.verify.Footprint.Use;

/** The flat files and H2 tables that the originals read and do not write. They change within what is declared. */
final class EditedSources {
    private final Settings settings;
    private final Random random;
    private final Consumer<String> notes;
    private final List<Data> all = new ArrayList<>();
    private final Map<ChangeFiles, List<Data>> feeds = new LinkedHashMap<>();

    private interface Store {
        void write(Sandbox sandbox, List<List<String>> rows) throws IOException;
    }

    /** A node or lookup table that reads a source. */
    private record Reader(Footprint footprint, Configured owner) {}

    /** @param format of the reader's first file */
    private record ChangeFiles(Path inserts, Path deletes, FlatText format) {}

    /** The rows of the last round in which the originals succeeded, and those of this one. */
    private static final class Data {
        private final RowEditor editor;
        private final Store store;
        private List<List<String>> before;
        private List<List<String>> now;

        Data(RowEditor editor, Store store, List<List<String>> rows) {
            this.editor = editor;
            this.store = store;
            before = rows;
            now = rows;
        }
    }

    /** @param copy has the user's files */
    EditedSources(List<Footprint> originals, Settings settings, Sandbox copy, Random random, Consumer<String> notes)
            throws IOException {
        this.settings = settings;
        this.random = random;
        this.notes = notes;
        Set<Path> written = new HashSet<>();
        Map<Path, List<Reader>> files = new LinkedHashMap<>();
        for (Footprint footprint : originals) {
            for (Place place : footprint.places()) {
                for (Path file : copy.matching(place.path())) {
                    if (place.use() == Use.TARGET) {
                        written.add(file);
                    } else if (place.use() == Use.READ) {
                        files.computeIfAbsent(file, none -> new ArrayList<>())
                                .add(new Reader(footprint, place.owner()));
                    }
                }
            }
        }
        files.keySet().removeAll(written);
        for (Map.Entry<Path, List<Reader>> file : files.entrySet()) {
            addFile(file.getKey(), file.getValue(), copy);
        }
        for (H2File database : Footprint.databases(originals)) {
            for (H2File.Table table : database.at(copy.of(database.base())).tables()) {
                addTable(database, table, originals, copy);
            }
        }
        if (all.isEmpty()) {
            notes.accept("No source can be changed, so all rounds have the same data.");
        }
    }

    /** Works out the next round's rows. Changing only some of the sources tries other rules than changing all. */
    void edit(Edit edit) {
        int certain = all.isEmpty() ? 0 : random.nextInt(all.size());
        for (int i = 0; i < all.size(); i++) {
            Data data = all.get(i);
            data.now = i == certain || random.nextInt(4) > 0 ? data.editor.apply(edit, data.before) : data.before;
        }
    }

    /** Brings a sandbox from the last good round to this one. */
    void write(Sandbox sandbox) throws IOException {
        for (Data data : all) {
            if (!data.now.equals(data.before)) {
                data.store.write(sandbox, data.now);
            }
        }
        for (Map.Entry<ChangeFiles, List<Data>> feed : feeds.entrySet()) {
            List<List<String>> before = feed.getValue().stream()
                    .flatMap(data -> data.before.stream())
                    .toList();
            List<List<String>> now =
                    feed.getValue().stream().flatMap(data -> data.now.stream()).toList();
            FlatText format = feed.getKey().format();
            sandbox.write(feed.getKey().inserts(), format.toBytes(Bags.minus(now, before)));
            sandbox.write(feed.getKey().deletes(), format.toBytes(Bags.minus(before, now)));
        }
    }

    /** The next round starts from this one. */
    void accept() {
        all.forEach(data -> data.before = data.now);
    }

    private void addFile(Path file, List<Reader> readers, Sandbox copy) throws IOException {
        Reader first = readers.get(0);
        String name = first.footprint().graph().project().url(file);
        byte[] content = Files.readAllBytes(copy.of(file));
        Optional<FlatText> cut = flatRecord(first).flatMap(schema -> FlatText.of(content, first.owner(), schema, true));
        if (cut.isEmpty()) {
            for (Reader reader : readers) {
                if (declared(reader).map(Source::changes).orElse(null) instanceof Changes.Files) {
                    throw reader.footprint()
                            .refusal(reader.owner(), "change files that are not flat", "Leave them out");
                }
            }
            notes.accept(name + " is not changed, as it is no flat file that can be cut into rows.");
            return;
        }
        FlatText text = cut.get();
        Store store = (sandbox, rows) -> sandbox.write(file, text.toBytes(rows));
        Optional<Data> data = add(name, text.fields(), text.rows(), text.blank(), readers, store);
        for (Reader reader : readers) {
            if (declared(reader).map(Source::changes).orElse(null) instanceof Changes.Files declared) {
                Path inserts = reader.footprint().declared((Node) reader.owner(), declared.inserts());
                Path deletes = reader.footprint().declared((Node) reader.owner(), declared.deletes());
                ChangeFiles key = feeds.keySet().stream()
                        .filter(known -> known.inserts().equals(inserts))
                        .findFirst()
                        .orElse(new ChangeFiles(inserts, deletes, text.withoutRows()));
                List<Data> parts = feeds.computeIfAbsent(key, none -> new ArrayList<>());
                data.filter(part -> !parts.contains(part)).ifPresent(parts::add);
            }
        }
    }

    private static Optional<Schema> flatRecord(Reader reader) {
        Graph graph = reader.footprint().graph();
        if (reader.owner() instanceof Node node) {
            return graph.output(node.id(), 0)
                    .flatMap(Edge::schema)
                    .filter(schema -> node.type().equals("FLAT_FILE_READER"));
        }
        return reader.owner().resolved("metadata").flatMap(graph::schema);
    }

    private void addTable(H2File database, H2File.Table table, List<Footprint> originals, Sandbox copy)
            throws IOException {
        List<Reader> users = originals.stream()
                .flatMap(footprint -> Stream.<Configured>concat(
                                footprint.graph().nodes().stream(),
                                footprint.graph().resources(Resource.Kind.LOOKUP_TABLE).stream())
                        .filter(owner ->
                                H2File.sql(owner).filter(table::isNamedIn).isPresent())
                        .map(owner -> new Reader(footprint, owner)))
                .toList();
        boolean onlyRead = users.stream()
                .noneMatch(user -> user.owner() instanceof Node node
                        && Set.of("DB_OUTPUT_TABLE", "DB_EXECUTE").contains(node.type()));
        if (onlyRead && !users.isEmpty()) {
            add(
                    "The table " + table.name(),
                    table.columns(),
                    database.at(copy.of(database.base())).rows(table),
                    Arrays.asList(new String[table.columns().size()]),
                    users,
                    (sandbox, rows) -> database.at(sandbox.of(database.base())).replaceRows(table, rows));
        }
    }

    private Optional<Data> add(
            String name,
            List<String> columns,
            List<List<String>> rows,
            List<String> blank,
            List<Reader> readers,
            Store store) {
        List<Source> declarations =
                readers.stream().flatMap(reader -> declared(reader).stream()).toList();
        if (!declarations.stream().map(Source::changes).allMatch(EditedSources::allowsRandomChanges)) {
            notes.accept(name + " is not changed, as random changes would break what is declared about it.");
            return Optional.empty();
        }
        List<List<Integer>> keys = declarations.stream()
                .map(source -> source.key().stream()
                        .map(field -> indexOf(columns, field))
                        .toList())
                .filter(key -> !key.isEmpty() && !key.contains(-1))
                .toList();
        boolean targetHasKey =
                settings.targets().stream().anyMatch(target -> !target.key().isEmpty());
        boolean onlyAppends = declarations.stream().anyMatch(source -> source.changes() instanceof Changes.AppendOnly);
        Data data = new Data(new RowEditor(rows, blank, keys, targetHasKey, onlyAppends, random), store, rows);
        all.add(data);
        return Optional.of(data);
    }

    private static int indexOf(List<String> columns, String field) {
        return columns.contains(field)
                ? columns.indexOf(field)
                : columns.stream().map(field::equalsIgnoreCase).toList().indexOf(true);
    }

    private static boolean allowsRandomChanges(Changes changes) {
        return changes instanceof Changes.Snapshot
                || changes instanceof Changes.Files
                || (changes instanceof Changes.AppendOnly appended
                        && appended.column().isEmpty());
    }

    private Optional<Source> declared(Reader reader) {
        return reader.owner() instanceof Node node
                ? settings.source(reader.footprint().graph(), node.id())
                : Optional.empty();
    }
}
