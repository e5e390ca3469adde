package org.trefoil.runner.lookup;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.trefoil.document.Resource;
import org.trefoil.runner.core.Action;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.file.FlatReader;
import org.trefoil.runner.file.SourceUrls.Source;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.runner.lookup.Intervals.Dimension;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** The lookup tables of a run. Only those that a node or its code names are made. */
public final class LookupTables {
    private final Run run;
    private final Map<String, LookupTable> tables = new HashMap<>();
    private final Queue<Action> loads = new ArrayDeque<>();

    private LookupTables(Run run) {
        this.run = run;
    }

    public static LookupTables of(Run run) {
        return run.shared(LookupTables.class, () -> new LookupTables(run));
    }

    public LookupTable withId(String id) {
        return tables.computeIfAbsent(
                id,
                unknown -> create(run.graph()
                        .resource(Resource.Kind.LOOKUP_TABLE, id)
                        .orElseThrow(() -> new Failure("There is no lookup table " + id))));
    }

    /** Fills the tables from their files, which the engine does before the first phase. */
    public void load() throws IOException, SQLException {
        while (!loads.isEmpty()) {
            loads.remove().perform();
        }
    }

    private LookupTable create(Resource resource) {
        Attributes attributes = new Attributes(resource);
        String type = attributes.required("type");
        if (resource.file().isPresent()) {
            throw new Refusal("the linked lookup table " + resource.id());
        }
        Schema schema = run.metadata(attributes.required("metadata"));
        LookupTable table = switch (type.toLowerCase(Locale.ROOT)) {
            case "simplelookup" -> new Simple(schema, attributes);
            case "rangelookup" -> range(schema, attributes);
            case "dblookup" ->
                new DatabaseLookup(run, resource.id(), schema, attributes, attributes.required("sqlQuery"));
            default -> throw new Refusal("a lookup table of the type " + type);
        };
        attributes.ignore("charset");
        Optional<String> url = attributes.raw("fileURL");
        Optional<String> data = attributes.text("data");
        Optional<Source> source = url.map(file -> new Source(file, run.path(file), null))
                .or(() -> data.map(text -> new Source("The data of " + resource.id(), null, text)));
        attributes.refuseUnread();
        source.ifPresent(found -> loads.add(
                () -> FlatReader.readAll(run, schema, attributes, found).forEach(table::put)));
        return table;
    }

    private static LookupTable range(Schema schema, Attributes attributes) {
        List<String> starts = Keys.names(attributes.required("startFields"), schema);
        List<String> ends = Keys.names(attributes.required("endFields"), schema);
        if (starts.size() != ends.size()) {
            throw new Failure("startFields and endFields are not equally long");
        }
        if (attributes.flag("useI18N", false)
                || RowOrder.ascending(schema, starts, true).usesLocale()) {
            throw new Refusal("a range lookup on text that has a locale");
        }
        List<String> startIncluded = Keys.split(attributes.text("startInclude").orElse("true"));
        List<String> endIncluded = Keys.split(attributes.text("endInclude").orElse("false"));
        return new Intervals(
                schema,
                IntStream.range(0, starts.size())
                        .mapToObj(i -> new Dimension(
                                schema.indexOf(starts.get(i)),
                                flag(startIncluded, i),
                                schema.indexOf(ends.get(i)),
                                flag(endIncluded, i)))
                        .toList());
    }

    private static boolean flag(List<String> flags, int index) {
        return Boolean.parseBoolean(flags.get(Math.min(index, flags.size() - 1)));
    }

    /** Null matches null. Of rows with one key it keeps the last, or all. */
    private static final class Simple implements LookupTable {
        private final Schema schema;
        private final RowKey key;
        private final boolean duplicates;
        private final Map<RowKey.Value, List<Object[]>> rows = new LinkedHashMap<>();

        Simple(Schema schema, Attributes attributes) {
            this.schema = schema;
            key = new RowKey(schema, Keys.names(attributes.required("key"), schema));
            duplicates = attributes.flag("keyDuplicates", false);
            attributes.ignore("initialSize");
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public List<Field> key() {
            return key.fields();
        }

        @Override
        public List<Object[]> find(List<Field> fields, Object[] values) {
            return List.copyOf(rows.getOrDefault(new RowKey.Value(fields, values), List.of()));
        }

        @Override
        public void put(Object[] row) {
            List<Object[]> known = rows.computeIfAbsent(key.of(row), none -> new ArrayList<>(1));
            if (!duplicates) {
                known.clear();
            }
            known.add(row);
        }

        @Override
        public List<Object[]> rows() {
            return rows.values().stream().flatMap(List::stream).toList();
        }

        @Override
        public void clear() {
            rows.clear();
        }
    }
}
