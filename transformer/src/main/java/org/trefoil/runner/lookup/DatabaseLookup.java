package org.trefoil.runner.lookup;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.database.Database;
import org.trefoil.runner.database.SqlValues;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.SqlText;

/** A lookup table that asks a database for every key. */
public final class DatabaseLookup implements LookupTable {
    private final String owner;
    private final RowType type;
    private final Database database;
    private final SqlText query;

    public DatabaseLookup(Run run, String owner, Schema schema, Attributes attributes, String query) {
        this.owner = owner;
        type = new RowType(schema);
        this.query = SqlText.of(query);
        database = Database.named(run, attributes);
        attributes.ignore("maxCached", "storeNulls");
    }

    @Override
    public Schema schema() {
        return type.schema();
    }

    @Override
    public List<Field> key() {
        return List.of();
    }

    @Override
    public List<Object[]> find(List<Field> fields, Object[] key) {
        try (PreparedStatement statement = database.connection(owner, true).prepareStatement(query.sql())) {
            SqlValues.bind(statement, fields, key);
            return SqlValues.rows(statement.executeQuery(), type, query.outputs());
        } catch (SQLException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void put(Object[] row) {
        throw new Failure("A database lookup cannot be written to");
    }

    @Override
    public List<Object[]> rows() {
        throw new Refusal("reading a whole database lookup");
    }

    @Override
    public void clear() {
        // Nothing is cached.
    }
}
