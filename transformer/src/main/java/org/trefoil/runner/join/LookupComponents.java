package org.trefoil.runner.join;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.database.Database;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.lookup.DatabaseLookup;
import org.trefoil.runner.lookup.LookupTable;
import org.trefoil.runner.lookup.LookupTables;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** LOOKUP_JOIN, DBJOIN and LOOKUP_TABLE_READER_WRITER. */
public final class LookupComponents {
    private LookupComponents() {}

    public static Component join(Setup setup) {
        setup.ports(1, 1, 1, 2);
        LookupTable table = named(setup);
        JoinOutput output = new JoinOutput(setup, List.of(setup.input(0), table.schema()));
        return thenFree(setup, table, join(setup, table, output::write));
    }

    /** With no transform, the rows from the database go out as they are. */
    public static Component databaseJoin(Setup setup) {
        setup.ports(1, 1, 1, 2).requireSameRecord(0, 1);
        Attributes attributes = setup.attributes();
        boolean transformed = attributes
                .raw("transform")
                .or(() -> attributes.raw("transformURL"))
                .isPresent();
        Schema schema = attributes
                .text("metadata")
                .map(setup.run()::metadata)
                .orElseThrow(() -> new Refusal("DBJOIN without metadata"));
        LookupTable table =
                new DatabaseLookup(setup.run(), setup.node().id(), schema, attributes, attributes.required("sqlQuery"));
        setup.atPhaseStart(() ->
                Database.named(setup.run(), attributes).connection(setup.node().id(), true));
        if (!transformed) {
            Setup.requireAlike(schema, setup.output(0));
            if (attributes.flag("leftOuterJoin", false)) {
                throw new Refusal("leftOuterJoin without a transform");
            }
            return join(setup, table, (sides, ports) -> ports.writeAll(0, sides.get(1)));
        }
        JoinOutput output = new JoinOutput(setup, List.of(setup.input(0), schema));
        return join(
                setup,
                table,
                (sides, ports) -> JoinOutput.combinations(sides, rows -> output.writeWithoutReset(rows, ports)));
    }

    public static Component readerWriter(Setup setup) {
        setup.ports(0, 1, 0, Setup.ANY);
        LookupTable table = named(setup);
        setup.inputs().forEach(schema -> Setup.requireAlike(schema, table.schema()));
        setup.outputs().forEach(schema -> Setup.requireAlike(table.schema(), schema));
        return thenFree(setup, table, ports -> {
            ports.input(0).forEach(table::put);
            if (setup.hasOutput(0)) {
                ports.broadcast(table.rows());
            }
        });
    }

    private static Component join(Setup setup, LookupTable table, BiConsumer<List<List<Object[]>>, Ports> write) {
        RowKey key = new RowKey(setup.input(0), Keys.names(setup.attributes().required("joinKey"), setup.input(0)));
        if (!table.key().isEmpty() && table.key().size() != key.fields().size()) {
            throw new Failure("The join key is not as long as the key of the lookup table");
        }
        boolean outer = setup.attributes().flag("leftOuterJoin", false);
        return ports -> {
            for (Object[] driver : ports.input(0)) {
                List<Object[]> found = table.find(key.fields(), key.values(driver));
                if (found.isEmpty() && !outer) {
                    ports.write(1, driver);
                } else {
                    write.accept(
                            List.of(Collections.singletonList(driver), found.isEmpty() ? JoinOutput.MISSING : found),
                            ports);
                }
            }
        };
    }

    private static LookupTable named(Setup setup) {
        return LookupTables.of(setup.run()).withId(setup.attributes().required("lookupTable"));
    }

    private static Component thenFree(Setup setup, LookupTable table, Component component) {
        if (setup.attributes().flag("freeLookupTable", false)) {
            setup.atPhaseEnd(table::clear);
        }
        return component;
    }
}
