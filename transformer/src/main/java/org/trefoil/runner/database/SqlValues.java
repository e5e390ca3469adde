package org.trefoil.runner.database;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** Values on their way between fields and JDBC. */
public @SuppressWarnings("JavaUtilDate") // JDBC's own types.
final class SqlValues {
    private static final Pattern DATE_LETTERS = Pattern.compile("[GyMwWDdFE]");
    private static final Pattern TIME_LETTERS = Pattern.compile("[aHhKkmsSzZ]");

    private SqlValues() {}

    public static void bind(PreparedStatement statement, List<Field> fields, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            int type = sqlType(fields.get(i));
            if (values[i] == null) {
                statement.setNull(i + 1, type);
            } else if (values[i] instanceof Date date) {
                switch (type) {
                    case Types.DATE -> statement.setDate(i + 1, new java.sql.Date(date.getTime()));
                    case Types.TIME -> statement.setTime(i + 1, new Time(date.getTime()));
                    default -> statement.setTimestamp(i + 1, new Timestamp(date.getTime()));
                }
            } else if (values[i] instanceof BigDecimal decimal && fields.get(i).hidesDigits()) {
                statement.setObject(i + 1, decimal.setScale(fields.get(i).scale(), RoundingMode.DOWN));
            } else {
                statement.setObject(i + 1, values[i]);
            }
        }
    }

    /**
     * Reads and closes a result.
     *
     * @param mapped the field of each column; empty to map them by position
     */
    public static List<Object[]> rows(ResultSet result, RowType type, List<String> mapped) throws SQLException {
        Schema schema = type.schema();
        try (result) {
            ResultSetMetaData columns = result.getMetaData();
            int count = columns.getColumnCount();
            if (mapped.isEmpty() ? count > schema.fields().size() : count != mapped.size()) {
                throw new Failure("The query's " + count + " columns do not fit the record " + schema.name());
            }
            int[] positions = mapped.isEmpty()
                    ? IntStream.range(0, count).toArray()
                    : Keys.names(Keys.printNames(mapped), schema).stream()
                            .mapToInt(schema::indexOf)
                            .toArray();
            List<Column> readers = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                readers.add(reader(type, positions[i], columns.getColumnType(i + 1)));
            }
            List<Object[]> rows = new ArrayList<>();
            while (result.next()) {
                Object[] row = type.blank();
                for (int i = 0; i < count; i++) {
                    Object value = readers.get(i).read(result, i + 1);
                    row[positions[i]] = type.store(positions[i], result.wasNull() ? null : value);
                }
                rows.add(row);
            }
            return rows;
        }
    }

    @FunctionalInterface
    private interface Column {
        @Nullable
        Object read(ResultSet result, int column) throws SQLException;
    }

    private static Column reader(RowType type, int position, int columnType) {
        Field field = type.schema().fields().get(position);
        int fieldType = sqlType(field);
        if (field.type() != FieldType.STRING
                && Set.of(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR).contains(columnType)) {
            return (result, column) -> {
                String value = result.getString(column);
                return value == null ? null : type.parse(position, value);
            };
        }
        return switch (fieldType) {
            case Types.INTEGER -> ResultSet::getInt;
            case Types.BIGINT -> ResultSet::getLong;
            case Types.DOUBLE -> ResultSet::getDouble;
            case Types.DECIMAL -> ResultSet::getBigDecimal;
            case Types.BOOLEAN -> ResultSet::getBoolean;
            case Types.VARBINARY -> ResultSet::getBytes;
            case Types.DATE -> (result, column) -> plain(result.getDate(column));
            case Types.TIME -> (result, column) -> plain(result.getTime(column));
            case Types.TIMESTAMP ->
                (result, column) ->
                        plain(columnType == Types.TIME ? result.getTime(column) : result.getTimestamp(column));
            default -> ResultSet::getString;
        };
    }

    private static @Nullable Date plain(@Nullable Date date) {
        return date == null ? null : new Date(date.getTime());
    }

    /** A date field is a DATE or a TIME if its format shows only that. */
    private static int sqlType(Field field) {
        if (field.container() != Field.Container.SINGLE) {
            throw new Refusal("the list or map " + field.name() + " in a database");
        }
        return switch (field.type()) {
            case STRING -> Types.VARCHAR;
            case INTEGER -> Types.INTEGER;
            case LONG -> Types.BIGINT;
            case NUMBER -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case BOOLEAN -> Types.BOOLEAN;
            case BYTE, CBYTE -> Types.VARBINARY;
            case DATE -> {
                String format = field.attribute("format").orElse("");
                boolean day = DATE_LETTERS.matcher(format).find();
                yield day == TIME_LETTERS.matcher(format).find() ? Types.TIMESTAMP : (day ? Types.DATE : Types.TIME);
            }
            case VARIANT -> throw new Refusal("the variant " + field.name() + " in a database");
        };
    }
}
