package org.trefoil.runtime.file;

import static org.trefoil.runtime.file.Delimiters.START;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.file.FileFormat.Column;

/**
 * Finds the end of a regular record: one of which each of the engine's parsers takes just these bytes, and makes the
 * same row or the same failure, whichever regular records stand around it.
 *
 * <p>The engine does not always forget the last delimiter when it looks for the next, not even in the next file. So a
 * record is irregular if a delimiter could run into it or out of it.
 */
final class Grammar {
    /** The bytes end within the record. At the end of a file, it is regular, but lacks its delimiter. */
    static final int OPEN = -1;

    static final int IRREGULAR = -2;
    private static final int PASSED = 0;

    private final FileFormat format;
    private final Delimiters delimiters;
    private final Column[] columns;
    private final boolean[][] endsColumn;
    private final boolean[] endsRecord;
    private final boolean[] joinsRecord = new boolean[256];
    private final boolean[] isQuote = new boolean[256];
    private final boolean utf8;
    private final boolean quoted;
    private final boolean hasRecordDelimiter;

    private byte[] data = new byte[0];
    private int at;
    private int limit;
    private boolean eof;
    private int state;
    private int fieldStart;

    Grammar(FileFormat format) {
        this.format = format;
        delimiters = new Delimiters(format.delimiters);
        columns = format.columns.toArray(new Column[0]);
        endsColumn = new boolean[columns.length][];
        for (int i = 0; i < columns.length; i++) {
            endsColumn[i] = delimiters.ending(columns[i].delimiters());
        }
        endsRecord = delimiters.ending(format.recordDelimiters);
        for (int end = 0; end < endsRecord.length; end++) {
            for (int value = 0; value < 256 && (endsRecord[end] || endsColumn[columns.length - 1][end]); value++) {
                joinsRecord[value] |= delimiters.joins(end, (byte) value);
            }
        }
        for (int i = 0; i < format.quotes.length(); i++) {
            isQuote[format.quotes.charAt(i)] = true;
        }
        utf8 = format.charset.equals(StandardCharsets.UTF_8);
        quoted = !format.quotes.isEmpty();
        hasRecordDelimiter = !format.recordDelimiters.isEmpty();
    }

    boolean mayStartWith(byte value) {
        return !joinsRecord[value & 255];
    }

    /**
     * The end of the record that starts at {@code from}, or OPEN or IRREGULAR.
     *
     * @param atEof whether nothing follows {@code to}
     */
    int record(byte[] bytes, int from, int to, boolean atEof) {
        int outcome = begin(bytes, from, to, atEof);
        for (int i = 0; i < columns.length && outcome == PASSED; i++) {
            fieldStart = at;
            outcome = columns[i].size() > 0 ? fixed(columns[i].size()) : delimited(i);
        }
        if (outcome == PASSED && columns[columns.length - 1].size() > 0) {
            outcome = afterFixed();
        }
        return result(outcome);
    }

    /** Likewise for a record that is skipped, which the engine does without regard to quotes. */
    int skipped(byte[] bytes, int from, int to, boolean atEof) {
        int outcome = begin(bytes, from, to, atEof);
        if (hasRecordDelimiter) {
            outcome = outcome == PASSED ? seek(endsRecord) : outcome;
            return result(outcome == PASSED ? lengthen(endsRecord) : outcome);
        }
        for (int i = 0; i < columns.length && outcome == PASSED; i++) {
            if (columns[i].size() > 0) {
                outcome = delimiters.isNeutral(state) ? pass(columns[i].size()) : IRREGULAR;
            } else if (i > 0 && columns[i - 1].size() > 0 && at < limit && !mayStartWith(data[at])) {
                // The engine has not looked at the fixed fields, so the last record's delimiter may run on here.
                outcome = IRREGULAR;
            } else {
                outcome = seek(endsColumn[i]);
                outcome = outcome == PASSED ? lengthen(endsColumn[i]) : outcome;
                outcome = outcome == PASSED ? standApart(i) : outcome;
            }
        }
        return result(outcome);
    }

    /** A record for the reader to skip, or null if none is known. */
    byte @Nullable [] filler() {
        if (delimiters.unused() < 0) {
            return null;
        }
        String letter = String.valueOf((char) delimiters.unused());
        StringBuilder text = new StringBuilder();
        if (hasRecordDelimiter) {
            text.append(letter).append(format.recordDelimiters.get(0));
        } else {
            for (Column column : columns) {
                text.append(letter.repeat(Math.max(1, column.size())));
                text.append(column.size() > 0 ? "" : column.delimiters().get(0));
            }
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.ISO_8859_1);
        int end = skipped(Arrays.copyOf(bytes, bytes.length + Words.SLACK), 0, bytes.length, true);
        return end == bytes.length ? bytes : null;
    }

    /** An open record with its delimiter, or null if that might give another row. */
    byte @Nullable [] closed(byte[] bytes, int from, int to) {
        List<String> enders = format.enders();
        boolean fixed = columns[columns.length - 1].size() > 0;
        // An error row would show the delimiter.
        if (enders.isEmpty() || !(fixed || format.eofEnds) || format.errorFields > 0) {
            return null;
        }
        byte[] ender = enders.get(0).getBytes(StandardCharsets.ISO_8859_1);
        int length = to - from;
        byte[] whole = new byte[length + ender.length + Words.SLACK];
        System.arraycopy(bytes, from, whole, 0, length);
        System.arraycopy(ender, 0, whole, length, ender.length);
        if (record(whole, 0, length + ender.length, true) != length + ender.length || fieldStart > length) {
            return null;
        }
        // One of the engine's parsers does not trim a field that the end of the file ends.
        int end = length;
        while (end > fieldStart && isQuote[whole[end - 1] & 255]) {
            end--;
        }
        String last = new String(whole, fieldStart, end - fieldStart, format.charset);
        boolean blank = !last.isEmpty() && Character.isWhitespace(last.charAt(last.length() - 1));
        int shortest = fieldStart + columns[columns.length - 1].size();
        return (fixed ? shortest > length : blank) ? null : Arrays.copyOf(whole, length + ender.length);
    }

    private int begin(byte[] bytes, int from, int to, boolean atEof) {
        data = bytes;
        at = from;
        limit = to;
        eof = atEof;
        state = START;
        return mayStartWith(bytes[from]) ? PASSED : IRREGULAR;
    }

    private int result(int outcome) {
        if (outcome == OPEN && eof && !delimiters.isNeutral(state)) {
            return IRREGULAR;
        }
        return outcome == PASSED ? at : outcome;
    }

    private int delimited(int column) {
        boolean[] ends = endsColumn[column];
        if (quoted) {
            int quote = openingQuote(column);
            if (quote >= 0) {
                return quoted(column, quote);
            }
        }
        int outcome = seek(ends);
        if (outcome == PASSED) {
            outcome = lengthen(ends);
            state = outcome == PASSED ? START : state;
        }
        return outcome;
    }

    /** Where the quote stands that opens this field, or -1. */
    private int openingQuote(int column) {
        int current = state;
        boolean ascii = true;
        for (int i = at; i < limit; i++) {
            byte value = data[i];
            if (isQuote[value & 255]) {
                return ascii || new String(data, at, i - at, format.charset).isBlank() ? i : -1;
            }
            if (!columns[column].skipsBlanks() || (value >= 0 && !Character.isWhitespace(value))) {
                break;
            }
            ascii &= value >= 0;
            current = delimiters.next(current, value);
            if (endsColumn[column][current] || endsRecord[current]) {
                break;
            }
        }
        return -1;
    }

    private int quoted(int column, int opening) {
        byte quote = data[opening];
        state = START;
        at = opening;
        do {
            at = Words.find(data, at + 1, limit, quote) + 1;
            if (at > limit) {
                return eof ? IRREGULAR : OPEN;
            }
        } while (at < limit && data[at] == quote);
        int closed = at;
        int outcome = seek(endsColumn[column]);
        if (delimiters.length(state) != at - closed) {
            return IRREGULAR;
        }
        if (outcome != PASSED) {
            return outcome == OPEN && (!eof || at == closed) ? OPEN : IRREGULAR;
        }
        outcome = lengthen(endsColumn[column]);
        return outcome == PASSED ? standApart(column) : outcome;
    }

    /** Moves behind the first of some delimiters. That of the record must not come before it. */
    private int seek(boolean[] ends) {
        byte[] bytes = data;
        int end = limit;
        int current = state;
        int i = at;
        int outcome = OPEN;
        while (i < end) {
            if (current == START) {
                while (i < end - 1 && delimiters.next(START, bytes[i]) == START) {
                    i++;
                }
            }
            current = delimiters.next(current, bytes[i++]);
            if (ends[current] || endsRecord[current]) {
                outcome = ends[current] ? PASSED : IRREGULAR;
                break;
            }
        }
        at = i;
        state = current;
        return outcome;
    }

    /** Moves behind the longest alternative. One that begins and does not end is irregular. */
    private int lengthen(boolean[] ends) {
        while (format.looksAhead && delimiters.goesOn(state)) {
            if (at == limit) {
                if (eof) {
                    break;
                }
                return OPEN;
            }
            int next = delimiters.next(state, data[at]);
            if (delimiters.length(next) <= delimiters.length(state)) {
                break;
            }
            state = next;
            at++;
        }
        return ends[state] ? PASSED : IRREGULAR;
    }

    /** Checks that the delimiter just passed does not run on into the next field. */
    private int standApart(int column) {
        boolean joins = column < columns.length - 1 && at < limit && delimiters.joins(state, data[at]);
        return joins ? IRREGULAR : PASSED;
    }

    private int fixed(int size) {
        int from = at;
        int outcome = pass(size);
        for (int i = from; i < at && !format.delimiters.isEmpty(); i++) {
            state = delimiters.next(state, data[i]);
            if (endsRecord[state]) {
                return IRREGULAR;
            }
        }
        return outcome;
    }

    private int afterFixed() {
        if (!hasRecordDelimiter) {
            return state == START || delimiters.isNeutral(state) ? PASSED : IRREGULAR;
        }
        int from = at;
        int outcome = seek(endsRecord);
        if (outcome == OPEN) {
            return eof && at > from ? IRREGULAR : OPEN;
        }
        return delimiters.length(state) == at - from ? lengthen(endsRecord) : IRREGULAR;
    }

    /** Moves behind so many characters, of which the engine counts two for one beyond the basic plane. */
    private int pass(int size) {
        int plainEnd = Math.min(at + size, limit);
        if (!utf8 || Words.areAscii(data, at, plainEnd)) {
            int outcome = at + size > limit ? OPEN : PASSED;
            at = plainEnd;
            return outcome;
        }
        int left = size;
        while (left > 0 && at < limit) {
            int width = Math.max(1, Integer.numberOfLeadingZeros(~data[at] << 24));
            if (width > 4 || (width == 1 && data[at] < 0)) {
                return IRREGULAR;
            }
            if (at + width > limit) {
                return eof ? IRREGULAR : OPEN;
            }
            at += width;
            left -= width == 4 ? 2 : 1;
        }
        return left == 0 ? PASSED : left < 0 ? IRREGULAR : OPEN;
    }
}
