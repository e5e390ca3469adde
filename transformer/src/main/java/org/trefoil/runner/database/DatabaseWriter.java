package org.trefoil.runner.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowKey;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.SqlText;
import org.trefoil.schema.keys.Keys;

/** DB_OUTPUT_TABLE. Port 0 gets the rows that the database rejects. */
public final class DatabaseWriter implements Component {
    private static final Pattern RETURNING = Pattern.compile("(?i)\\breturning\\b");
    private static final int NEVER = Integer.MAX_VALUE;

    private enum OnError {
        COMMIT,
        ROLLBACK
    }

    private record Change(String sql, RowKey parameters) {}

    private final Setup setup;
    private final Database database;
    private final List<Change> changes = new ArrayList<>();
    private final int rowsPerCommit;
    private final int mostErrors;
    private final OnError onError;
    private final boolean atomic;

    public DatabaseWriter(Setup setup) {
        this.setup = setup.ports(1, 1, 0, 1);
        Attributes attributes = setup.attributes();
        database = Database.named(setup.run(), attributes);
        rowsPerCommit = Math.max(1, attributes.integer("commit", 100));
        mostErrors = attributes.integer("maxErrors", 0);
        onError = attributes.choice("errorAction", OnError.COMMIT);
        atomic = attributes.flag("atomicSQL", false);
        attributes.ignore("batchSize", "charset");
        Schema schema = setup.input(0);
        List<String> fields = Keys.names(attributes.text("cloverFields").orElse(""), schema);
        List<String> columns = Keys.split(attributes.text("dbFields").orElse(""));
        Optional<String> map = attributes.raw("fieldMap");
        if (map.isPresent()) {
            List<String> pairs = Keys.split(map.get().strip());
            fields = Keys.names(
                    Keys.printNames(pairs.stream().map(pair -> side(pair, 0)).toList()), schema);
            columns = pairs.stream().map(pair -> side(pair, 1)).toList();
        }
        List<String> parameters = fields.isEmpty() ? schema.fieldNames() : fields;
        String table = attributes.text("dbTable").orElse(null);
        String script =
                attributes.text("sqlQuery").orElse(table == null ? null : insert(table, columns, parameters.size()));
        if (script == null) {
            throw new Failure("The node has neither sqlQuery nor dbTable");
        }
        for (String statement : SqlText.split(script, ";")) {
            SqlText text = SqlText.of(statement);
            boolean positional = text.inputs().isEmpty() && text.sql().contains("?");
            if (RETURNING.matcher(text.sql()).find() || (positional && !fields.isEmpty() && !changes.isEmpty())) {
                throw new Refusal("RETURNING, or cloverFields for several statements");
            }
            changes.add(new Change(
                    text.sql(),
                    new RowKey(schema, positional ? parameters : Keys.names(Keys.printNames(text.inputs()), schema))));
        }
        // A batch sends the same rows, but in another order for several statements, and it rejects rows differently.
        if (attributes.flag("batchMode", false) && (mostErrors != 0 || changes.size() > 1)) {
            throw new Refusal("batchMode with maxErrors or with several statements");
        }
        setup.atPhaseStart(() -> database.connection(setup.node().id(), false));
    }

    private static String side(String pair, int index) {
        String[] sides = pair.split(":?=", -1);
        if (sides.length != 2) {
            throw new Failure("\"" + pair + "\" in fieldMap is not of the form $field:=column");
        }
        return sides[index].strip().replaceFirst("^\\$", "");
    }

    private static String insert(String table, List<String> columns, int fields) {
        String names = columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")";
        String marks = String.join(",", Collections.nCopies(columns.isEmpty() ? fields : columns.size(), "?"));
        return "insert into " + table + names + " values (" + marks + ")";
    }

    @Override
    public void run(Ports ports) throws SQLException {
        Connection connection = database.connection(setup.node().id(), false);
        List<PreparedStatement> statements = new ArrayList<>();
        for (Change change : changes) {
            statements.add(connection.prepareStatement(change.sql()));
        }
        int errors = 0;
        int written = 0;
        for (Object[] row : ports.input(0)) {
            List<SQLException> rejections = apply(row, statements, connection);
            for (SQLException rejection : rejections) {
                if (setup.hasOutput(0)) {
                    ports.write(0, rejected(row, rejection));
                }
            }
            errors += rejections.size();
            if (errors > mostErrors && mostErrors != -1) {
                if (onError == OnError.COMMIT) {
                    connection.commit();
                } else {
                    connection.rollback();
                }
                throw new Failure("The database rejected row " + (written + 1) + ": "
                        + rejections.get(0).getMessage());
            }
            written++;
            if (atomic || (rowsPerCommit != NEVER && written % rowsPerCommit == 0)) {
                connection.commit();
            }
        }
        if (rowsPerCommit != NEVER) {
            connection.commit();
        }
    }

    private List<SQLException> apply(Object[] row, List<PreparedStatement> statements, Connection connection)
            throws SQLException {
        List<SQLException> rejections = new ArrayList<>();
        for (int i = 0; i < statements.size(); i++) {
            RowKey parameters = changes.get(i).parameters();
            Savepoint before = database.usesSavepoints() && !atomic ? connection.setSavepoint() : null;
            try {
                SqlValues.bind(statements.get(i), parameters.fields(), parameters.values(row));
                statements.get(i).executeUpdate();
            } catch (SQLException e) {
                rejections.add(e);
                if (atomic) {
                    connection.rollback();
                    break;
                }
                if (before != null) {
                    connection.rollback(before);
                }
            }
            if (before != null) {
                connection.releaseSavepoint(before);
            }
        }
        return rejections;
    }

    /** The input's fields by name, and the error in autofilled fields or in one more string at the end. */
    private Object[] rejected(Object[] row, SQLException error) {
        Schema input = setup.input(0);
        Schema schema = setup.output(0);
        RowType type = new RowType(schema);
        Object[] rejected = type.blank();
        for (int i = 0; i < rejected.length; i++) {
            Field field = schema.fields().get(i);
            String filling = field.attribute("auto_filling").orElse("");
            boolean extra = i == row.length && i == rejected.length - 1 && field.type() == FieldType.STRING;
            if (filling.equalsIgnoreCase("ErrCode")) {
                rejected[i] = type.store(i, error.getErrorCode());
            } else if (filling.equalsIgnoreCase("ErrText") || extra) {
                rejected[i] = error.getMessage();
            } else if (input.has(field.name())) {
                rejected[i] = type.store(i, row[input.indexOf(field.name())]);
            }
        }
        return rejected;
    }
}
