package org.trefoil.runner.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.EnumUtils;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.file.SourceUrls.Source;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** The fields that a reader fills by itself. */
public final class AutoFill {
    private enum Kind {
        DEFAULT_VALUE,
        GLOBAL_ROW_COUNT,
        METADATA_ROW_COUNT,
        SOURCE_ROW_COUNT,
        METADATA_SOURCE_ROW_COUNT,
        SOURCE_NAME,
        SOURCE_SIZE,
        SOURCE_TIMESTAMP,
        ROW_TIMESTAMP,
        READER_TIMESTAMP
    }

    private final RowType type;
    private final Map<Integer, Kind> kinds = new TreeMap<>();
    private final Date started = Date.from(Instant.now());

    AutoFill(Schema schema) {
        type = new RowType(schema);
        for (Field field : schema.fields()) {
            if (fills(field)) {
                String name = field.attribute("auto_filling").orElseThrow();
                Kind kind = EnumUtils.getEnumIgnoreCase(Kind.class, name);
                if (kind == null) {
                    throw new Refusal("auto_filling=\"" + name + "\"");
                }
                kinds.put(schema.indexOf(field.name()), kind);
            }
        }
    }

    static boolean fills(Field field) {
        return field.attribute("auto_filling").filter(kind -> !kind.isEmpty()).isPresent();
    }

    /** For the components in which the engine fills fields and this runner does not. */
    public static void refuse(Schema schema) {
        schema.fields().stream().filter(AutoFill::fills).findFirst().ifPresent(field -> {
            throw new Refusal("auto_filling of the field " + field.name() + " in this component");
        });
    }

    /**
     * @param inSource the row's number in its source, counting those that {@code skipRows} passed
     * @param readInSource the same without those
     */
    void fill(Object[] row, Source source, int overall, int inSource, int readInSource) throws IOException {
        Path file = source.file();
        for (Map.Entry<Integer, Kind> entry : kinds.entrySet()) {
            Object value = switch (entry.getValue()) {
                case DEFAULT_VALUE -> type.defaultValue(entry.getKey());
                case GLOBAL_ROW_COUNT, METADATA_ROW_COUNT -> overall;
                case SOURCE_ROW_COUNT -> inSource;
                case METADATA_SOURCE_ROW_COUNT -> readInSource;
                case SOURCE_NAME -> source.name();
                case SOURCE_SIZE -> file == null ? 0L : Files.size(file);
                case SOURCE_TIMESTAMP ->
                    file == null
                            ? null
                            : Date.from(Files.getLastModifiedTime(file).toInstant());
                case ROW_TIMESTAMP -> Date.from(Instant.now());
                case READER_TIMESTAMP -> started;
            };
            row[entry.getKey()] = type.store(entry.getKey(), value);
        }
    }
}
