package org.trefoil.runtime.file;

import java.nio.charset.StandardCharsets;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Hash;

/** The fields that a reader fills from a record's file and place. */
public final class AutoFields {
    /** The function that gives the same value in every file, for a field of any type. */
    public static final String CONSTANT = "default_value";

    private static final String NAME = "source_name";
    private static final String SIZE = "source_size";
    private static final String TIMESTAMP = "source_timestamp";
    private static final String OVERALL = "global_row_count";
    private static final String OVERALL_BY_RECORD = "metadata_row_count";
    private static final String IN_FILE = "source_row_count";
    private static final String READ_IN_FILE = "metadata_source_row_count";
    private static final List<String> WHOLE = List.of("integer", "long");

    /** The other functions that are served, with the types of field that they may fill. */
    public static final Map<String, List<String>> TYPES = Map.of(
            NAME, List.of("string"),
            SIZE, List.of("long"),
            TIMESTAMP, List.of("date"),
            OVERALL, WHOLE,
            OVERALL_BY_RECORD, WHOLE,
            IN_FILE, WHOLE,
            READ_IN_FILE, WHOLE);

    private final List<String> kinds;
    private final boolean overall;
    private final boolean inFile;

    /** Of the fields up to the last one to correct, which are to be corrected. */
    private final boolean[] filled;

    private final Row corrected = new Row();

    AutoFields(List<String> kinds) {
        this.kinds = kinds;
        overall = kinds.contains(OVERALL) || kinds.contains(OVERALL_BY_RECORD);
        inFile = kinds.contains(IN_FILE) || kinds.contains(READ_IN_FILE);
        int count = kinds.size();
        while (count > 0 && !TYPES.containsKey(kinds.get(count - 1))) {
            count--;
        }
        filled = new boolean[count];
        for (int i = 0; i < count; i++) {
            filled[i] = TYPES.containsKey(kinds.get(i));
        }
    }

    static boolean serves(String kind) {
        return kind.equals(CONSTANT) || TYPES.containsKey(kind);
    }

    boolean isEmpty() {
        return filled.length == 0;
    }

    boolean counts() {
        return overall || inFile;
    }

    boolean namesFiles() {
        return kinds.contains(NAME);
    }

    /** A seed that also stands for what all rows of a file are filled with. */
    long seed(long seed, SourceFile file) {
        byte[] name = file.name().getBytes(StandardCharsets.UTF_8);
        long mixed = namesFiles() ? Hash.of(seed, name, 0, name.length) : seed;
        mixed = kinds.contains(SIZE) ? Hash.mix(mixed, file.size()) : mixed;
        mixed = kinds.contains(TIMESTAMP) ? Hash.mix(mixed, file.modified()) : mixed;
        return kinds.contains(IN_FILE) ? Hash.mix(mixed, file.skipped()) : mixed;
    }

    /** A record's hash with its counters. */
    long counted(long hash, SourceFile file, int ordinal) {
        long mixed = overall ? Hash.mix(hash, ordinal) : hash;
        return inFile ? Hash.mix(mixed, ordinal - file.first()) : mixed;
    }

    void complete(SourceFile file, int ordinal, Row row, Layout layout) {
        corrected.clear();
        int start = 0;
        for (int field = 0; field < filled.length; field++) {
            int end = layout.end(field, row, start);
            if (filled[field]) {
                layout.encode(field, value(kinds.get(field), layout.type(field), file, ordinal), corrected);
            } else {
                corrected.add(row.data, start, end);
            }
            start = end;
        }
        corrected.add(row.data, start, row.length);
        row.clear().add(corrected);
    }

    @SuppressWarnings("JavaUtilDate") // The engine's dates are of this class.
    private static @Nullable Object value(String kind, String type, SourceFile file, int ordinal) {
        return switch (kind) {
            case NAME -> file.name();
            case SIZE -> file.size();
            case TIMESTAMP -> file.modified() == 0 ? null : new Date(file.modified());
            case IN_FILE -> whole(ordinal - file.first() + file.skipped(), type);
            case READ_IN_FILE -> whole(ordinal - file.first(), type);
            default -> whole(ordinal, type);
        };
    }

    private static Object whole(int value, String type) {
        return type.equals("long") ? (Object) Long.valueOf(value) : (Object) Integer.valueOf(value);
    }
}
