package org.trefoil.runner.code;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.trefoil.ctl.eval.Environment;
import org.trefoil.document.Resource;
import org.trefoil.runner.core.Dictionary;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.lookup.LookupTable;
import org.trefoil.runner.lookup.LookupTables;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** What a node's CTL sees of its graph. */
final class GraphEnvironment implements Environment {
    private static final Set<String> HIDDEN_LEVELS = Set.of("trace", "debug");

    private final Run run;
    private final String node;

    GraphEnvironment(Setup setup) {
        run = setup.run();
        node = setup.node().id();
    }

    @Override
    public void log(String level, String message) {
        if (!HIDDEN_LEVELS.contains(level)) {
            run.log(level.toUpperCase(Locale.ROOT) + " " + node + ": " + message);
        }
    }

    @Override
    public Optional<String> parameter(String name) {
        return run.graph().parameters().value(name);
    }

    @Override
    public Optional<Schema> recordType(String name) {
        return run.graph().metadata().values().stream()
                .flatMap(metadata -> metadata.schema().stream())
                .filter(schema -> schema.name().equals(name))
                .findFirst();
    }

    @Override
    public Optional<Lookup> lookup(String name) {
        return named(Resource.Kind.LOOKUP_TABLE, name)
                .map(resource -> new TableLookup(LookupTables.of(run).withId(resource.id())));
    }

    @Override
    public Optional<Sequence> sequence(String name) {
        return named(Resource.Kind.SEQUENCE, name)
                .map(resource -> Sequences.of(run).get(resource));
    }

    @Override
    public Optional<Entry> dictionary(String name) {
        return Dictionary.of(run).entry(name);
    }

    private Optional<Resource> named(Resource.Kind kind, String name) {
        return run.graph().resources(kind).stream()
                .filter(resource -> resource.name().equals(name))
                .findFirst();
    }

    private static final class TableLookup implements Lookup {
        private final LookupTable table;

        TableLookup(LookupTable table) {
            if (table.key().isEmpty()) {
                throw new Refusal("a database lookup in CTL");
            }
            this.table = table;
        }

        @Override
        public Schema schema() {
            return table.schema();
        }

        @Override
        public List<Field> key() {
            return table.key();
        }

        @Override
        public List<Object[]> find(Object[] key) {
            return table.find(table.key(), key);
        }

        @Override
        public boolean put(Object[] row) {
            table.put(row);
            return true;
        }
    }
}
