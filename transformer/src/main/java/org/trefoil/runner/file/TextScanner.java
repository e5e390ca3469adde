package org.trefoil.runner.file;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.file.TextLayout.Column;
import org.trefoil.schema.FieldType;

/**
 * Cuts a flat file into the texts of its fields. Like the engine it has two modes: a plain one that looks only for the
 * next field's own delimiter, and a checking one that notices rows with too few or too many fields.
 */
final class TextScanner {
    /** What the fields of a file look like, worked out once for all files of a reader. */
    static final class Format {
        private final TextLayout layout;
        private final List<Cell> cells = new ArrayList<>();
        private final boolean collapse;
        private final boolean checking;

        /** The last characters of all delimiters: only there can a field end. */
        private final BitSet ends = new BitSet();

        /** Every beginning of a delimiter. */
        private final Set<String> beginnings = new HashSet<>();

        /** @param checking whether the reader's settings ask for the checking mode */
        Format(TextLayout layout, Attributes node, boolean checking) {
            this.layout = layout;
            collapse = node.flag("treatMultipleDelimitersAsOne", false);
            List<Column> read = layout.columns().stream()
                    .filter(column -> !AutoFill.fills(column.field()))
                    .toList();
            if (read.isEmpty()) {
                throw new Failure("The record has no field to read");
            }
            for (Column column : read) {
                cells.add(cell(column, cells.size() == read.size() - 1, node));
            }
            Set<String> all = Stream.concat(
                            cells.stream().map(Cell::delimiters),
                            Stream.of(layout.recordDelimiters(), layout.fieldDelimiters()))
                    .flatMap(List::stream)
                    .filter(delimiter -> !delimiter.isEmpty())
                    .collect(Collectors.toSet());
            for (String delimiter : all) {
                ends.set(delimiter.charAt(delimiter.length() - 1));
                IntStream.rangeClosed(1, delimiter.length())
                        .forEach(length -> beginnings.add(delimiter.substring(0, length)));
            }
            this.checking = checking
                    || collapse
                    || !layout.quotes().isEmpty()
                    || read.size() < layout.columns().size()
                    || !cells.stream().allMatch(Cell::plain);
            if (this.checking) {
                cells.forEach(cell -> refuseOverlaps(cell.delimiters(), all));
            }
        }

        boolean checking() {
            return checking;
        }

        /** The fields that the file holds, by name, each with the text of an empty value and its delimiter. */
        Map<String, String> emptyFields() {
            Map<String, String> texts = new LinkedHashMap<>();
            for (Cell cell : cells) {
                boolean last = texts.size() == cells.size() - 1;
                int size = cell.column().size();
                List<String> ends = size > 0 && last ? layout.recordDelimiters() : cell.delimiters();
                texts.put(cell.column().field().name(), " ".repeat(size) + (ends.isEmpty() ? "" : ends.get(0)));
            }
            return texts;
        }

        /** The engine's checking mode cuts fields wrongly where a delimiter lies inside another, or inside itself. */
        private void refuseOverlaps(List<String> own, Set<String> all) {
            for (String delimiter : own) {
                boolean doubled = delimiter.length() > 1 && delimiter.charAt(0) == delimiter.charAt(1);
                boolean inside = all.stream().anyMatch(other -> {
                    int start = other.indexOf(delimiter, 1);
                    return start > 0 && !own.contains(other.substring(0, start + delimiter.length()));
                });
                if (inside || (doubled && !layout.quotes().isEmpty())) {
                    throw new Refusal("a flat file whose delimiters overlap");
                }
            }
        }

        private Cell cell(Column column, boolean last, Attributes node) {
            List<String> tails = last && !layout.recordDelimiters().isEmpty() ? layout.recordDelimiters() : List.of("");
            List<String> delimiters = layout.delimiters(column, last).stream()
                    .flatMap(head -> tails.stream().map(tail -> head + tail))
                    .sorted(Comparator.comparing(String::length).reversed())
                    .toList();
            Optional<Boolean> stated = column.field().attribute("trim").map(text -> text.matches("[tTyY].*"));
            boolean trim = stated.orElse(column.field().type() != FieldType.STRING && !column.holdsBytes());
            return new Cell(
                    column,
                    column.size() > 0 ? List.of() : delimiters,
                    node.flag("skipLeadingBlanks", node.flag("trim", trim)),
                    node.flag("skipTrailingBlanks", node.flag("trim", stated.orElse(trim || column.size() > 0))),
                    layout.eofEnds(column, last));
        }
    }

    private record Cell(Column column, List<String> delimiters, boolean trimStart, boolean trimEnd, boolean eofEnds) {
        boolean plain() {
            return delimiters.size() == 1
                    && delimiters.get(0).lastIndexOf(delimiters.get(0).charAt(0)) == 0;
        }

        String trimmed(String value) {
            String rest = trimStart ? value.stripLeading() : value;
            return trimEnd ? rest.stripTrailing() : rest;
        }
    }

    /** Takes the fields of a record. */
    interface Sink {
        void field(int position, String text);

        void malformed(int position, String cause);
    }

    /** A field that ends where it should not. */
    private static final class Malformed extends Exception {
        Malformed(String cause) {
            super(cause, null, false, false);
        }
    }

    private final Format format;
    private final String text;
    private int at;
    private int recordStart;
    private boolean hitEnd;

    /** How far the next delimiter may reach back: the engine lets it begin in the one after a closing quote. */
    private int reach;

    TextScanner(Format format, String text) {
        this.format = format;
        this.text = text;
    }

    boolean hasNext() {
        return at < text.length();
    }

    int position() {
        return at;
    }

    /** Whether the end of the file has stood in for a delimiter. */
    boolean hitEnd() {
        return hitEnd;
    }

    String lastRecord() {
        return text.substring(recordStart, at);
    }

    void next(Sink sink) {
        recordStart = at;
        for (Cell cell : format.cells) {
            int position = cell.column().position();
            try {
                String value = cell.column().size() > 0 ? fixed(cell) : delimited(cell);
                if (hitEnd && !cell.eofEnds()) {
                    throw new Malformed("The file ends before the delimiter");
                }
                sink.field(position, value);
            } catch (Malformed malformed) {
                sink.malformed(position, String.valueOf(malformed.getMessage()));
                return;
            }
            if (hitEnd) {
                return;
            }
        }
    }

    /** Passes a record without regard to quotes. Returns whether there was a whole one. */
    boolean skip() {
        if (!format.layout.recordDelimiters().isEmpty()) {
            return passNext(format.layout.recordDelimiters(), at) >= 0;
        }
        boolean whole = true;
        for (Cell cell : format.cells) {
            int size = cell.column().size();
            whole = size > 0 ? at + size <= text.length() : passNext(cell.delimiters(), at) >= 0;
            at = Math.min(text.length(), at + size);
        }
        return whole;
    }

    private String delimited(Cell cell) throws Malformed {
        int start = at;
        int earliest = start - reach;
        reach = 0;
        boolean mayOpenQuote = !format.layout.quotes().isEmpty();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (mayOpenQuote && format.layout.quotes().indexOf(c) >= 0) {
                return quoted(cell, c);
            }
            mayOpenQuote &= cell.trimStart() && Character.isWhitespace(c);
            if (!format.ends.get(c)) {
                continue;
            }
            int end = passEnding(cell.delimiters(), earliest);
            if (end >= 0) {
                boolean more = format.collapse;
                while (more) {
                    more = passFollowing(cell.delimiters());
                }
                return cell.trimmed(text.substring(start, Math.max(start, end)));
            }
            if (format.checking && passEnding(format.layout.fieldDelimiters(), start) >= 0) {
                throw restOfRecord("The row has too many fields");
            }
            if (format.checking && passEnding(format.layout.recordDelimiters(), start) >= 0) {
                throw new Malformed("The row has too few fields");
            }
        }
        return atEnd(cell, text.substring(start));
    }

    private String quoted(Cell cell, char quote) throws Malformed {
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c != quote) {
                value.append(c);
            } else if (at < text.length() && text.charAt(at) == quote) {
                value.append(text.charAt(at++));
            } else if (at < text.length()) {
                int closed = at;
                if (!passFollowing(cell.delimiters())) {
                    throw restOfRecord("No delimiter follows the closing quote");
                }
                reach = at - closed;
                return cell.trimmed(value.toString());
            }
        }
        return atEnd(cell, value.toString());
    }

    private String fixed(Cell cell) throws Malformed {
        List<String> recordEnds = format.layout.recordDelimiters();
        reach = 0;
        int start = at;
        int end = start + cell.column().size();
        while (at < Math.min(end, text.length())) {
            at++;
            if (passEnding(recordEnds, recordStart) >= 0) {
                throw new Malformed("The row is too short");
            }
        }
        String value = text.substring(start, at);
        if (at < end) {
            return atEnd(cell, value);
        }
        boolean last = cell.equals(format.cells.get(format.cells.size() - 1));
        if (last && !recordEnds.isEmpty() && hasNext() && !passStarting(recordEnds)) {
            passNext(recordEnds, start);
            throw new Malformed("The row has the wrong length");
        }
        // The engine keeps one character of a blank field.
        return value.isBlank() && cell.trimEnd() && !cell.trimStart() ? value.substring(0, 1) : cell.trimmed(value);
    }

    /** Only the plain mode trims the end of a field that the end of the file cuts off. */
    private String atEnd(Cell cell, String value) {
        hitEnd = true;
        if (!format.checking) {
            return cell.trimmed(value);
        }
        return cell.trimStart() ? value.stripLeading() : value;
    }

    private Malformed restOfRecord(String cause) {
        if (!format.layout.recordDelimiters().isEmpty()) {
            passNext(format.layout.recordDelimiters(), at);
        }
        return new Malformed(cause);
    }

    /** Moves behind the next delimiter and returns where it starts, or moves to the end and returns -1. */
    private int passNext(List<String> delimiters, int earliest) {
        while (at < text.length()) {
            at++;
            int start = passEnding(delimiters, earliest);
            if (start >= 0) {
                return start;
            }
        }
        return -1;
    }

    /** If a delimiter ends here, moves behind the longest one that starts where it does, and returns that start. */
    private int passEnding(List<String> delimiters, int earliest) {
        for (String delimiter : delimiters) {
            int start = at - delimiter.length();
            if (start >= earliest && text.startsWith(delimiter, start)) {
                at = start;
                passStarting(delimiters);
                return start;
            }
        }
        return -1;
    }

    /** Moves behind a delimiter that follows. As in the engine, beginnings of other delimiters may stand before it. */
    private boolean passFollowing(List<String> delimiters) {
        int from = at;
        while (at < text.length()) {
            at++;
            if (passEnding(delimiters, from) >= 0) {
                return true;
            }
            if (format.beginnings.stream()
                    .noneMatch(beginning -> text.startsWith(beginning, at - beginning.length()))) {
                at = from;
                return false;
            }
        }
        return false;
    }

    private boolean passStarting(List<String> delimiters) {
        int longest = 0;
        for (String delimiter : delimiters) {
            longest = text.startsWith(delimiter, at) ? Math.max(longest, delimiter.length()) : longest;
        }
        at += longest;
        return longest > 0;
    }
}
