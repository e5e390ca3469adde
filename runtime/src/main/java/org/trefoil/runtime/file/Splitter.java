package org.trefoil.runtime.file;

import static org.trefoil.runtime.file.Grammar.OPEN;

import java.util.List;
import java.util.Set;
import org.trefoil.runtime.file.FileFormat.Column;

/**
 * Cuts bytes into records fast. Where records are lines, it guesses that the first line break ends one, if its quotes
 * are paired. All else is left to the grammar. A guess depends on nothing before the record's start, so bytes that were
 * once found regular are the same record wherever they are cut out again.
 */
final class Splitter {
    private static final Set<String> LINE_BREAKS = Set.of("\n", "\r", "\r\n");

    private final Grammar grammar;
    private final boolean lines;
    private final boolean quoted;
    private final boolean bareFeed;
    private final boolean returnAndFeed;
    private final long oneBreak;
    private final long otherBreak;
    private final long oneQuote;
    private final long otherQuote;

    /** How many separators make a line without quotes regular, or -1 if counting does not tell. */
    private final int separators;

    private final long separator;

    /** Whether a line with too few separators is regular too, as it gives one error row. */
    private final boolean mayBeShort;

    Splitter(FileFormat format, Grammar grammar) {
        this.grammar = grammar;
        List<String> enders = format.enders();
        List<Column> inner = format.columns.subList(0, format.columns.size() - 1);
        boolean anyReturn = false;
        boolean anyBareFeed = false;
        boolean anyBoth = false;
        boolean allBreaks = !enders.isEmpty();
        for (String ender : enders) {
            anyReturn |= ender.endsWith("\r");
            anyBoth |= ender.endsWith("\r\n");
            anyBareFeed |= ender.endsWith("\n") && !ender.endsWith("\r\n");
            allBreaks &= LINE_BREAKS.contains(ender.replaceFirst("^[^\r\n]*", ""));
        }
        for (Column column : inner) {
            String all = String.join("", column.delimiters());
            allBreaks &= all.indexOf('\n') < 0 && all.indexOf('\r') < 0;
        }
        lines = allBreaks;
        bareFeed = anyBareFeed;
        returnAndFeed = anyBoth;
        oneBreak = Words.repeat(anyBareFeed || anyBoth ? '\n' : '\r');
        otherBreak = anyReturn ? Words.repeat('\r') : oneBreak;
        quoted = !format.quotes.isEmpty();
        oneQuote = quoted ? Words.repeat(format.quotes.charAt(0)) : 0;
        otherQuote = quoted ? Words.repeat(format.quotes.charAt(format.quotes.length() - 1)) : 0;
        separators = lines && isCountable(format) ? inner.size() : -1;
        mayBeShort = format.errorFields > 0 && !format.recordDelimiters.isEmpty();
        separator =
                separators > 0 ? Words.repeat(inner.get(0).delimiters().get(0).charAt(0)) : 0;
    }

    /** Whether one byte stands between all fields, a line break behind them, and no delimiter overlaps another. */
    private static boolean isCountable(FileFormat format) {
        List<String> enders = format.enders();
        boolean countable = LINE_BREAKS.containsAll(enders)
                && (format.recordDelimiters.isEmpty() || format.recordDelimiters.equals(enders));
        for (String delimiter : format.delimiters) {
            countable &= enders.contains(delimiter) || (delimiter.length() == 1 && !LINE_BREAKS.contains(delimiter));
        }
        List<String> first = format.columns.get(0).delimiters();
        for (Column column : format.columns.subList(0, format.columns.size() - 1)) {
            countable &= first.size() == 1 && column.delimiters().equals(first);
        }
        return countable && format.columns.get(format.columns.size() - 1).size() == 0;
    }

    /** As {@link Grammar#record}, but a guess. */
    int end(byte[] data, int from, int limit, boolean eof) {
        if (!lines) {
            return grammar.record(data, from, limit, eof);
        }
        int end = quoted ? pairedLine(data, from, limit) : line(data, from, limit);
        if (end > limit) {
            return OPEN;
        }
        if (end > 0 && data[end - 1] == '\r') {
            if (returnAndFeed && end == limit && !eof) {
                return OPEN;
            }
            return returnAndFeed && end < limit && data[end] == '\n' ? end + 1 : end;
        }
        boolean ended = end > 0 && (bareFeed || (end - from > 1 && data[end - 2] == '\r'));
        return ended ? end : grammar.record(data, from, limit, eof);
    }

    /** Whether a record is regular and ends where {@link #end} has said. Nothing follows {@code limit}. */
    boolean confirms(byte[] data, int from, int limit, int end) {
        if (separators >= 0 && end > 0 && grammar.mayStartWith(data[from]) && hasSeparators(data, from, end)) {
            return true;
        }
        return !lines || grammar.record(data, from, limit, true) == end;
    }

    /** Behind the first line break, which is beyond the limit if there is none. */
    private int line(byte[] data, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = Words.at(data, at);
            long breaks = Words.firstEqual(word, oneBreak) | Words.firstEqual(word, otherBreak);
            if (breaks != 0) {
                return at + Words.first(breaks) + 1;
            }
        }
        return limit + 1;
    }

    /** Likewise, but 0 if the line has an odd number of some quote. */
    private int pairedLine(byte[] data, int from, int limit) {
        long one = 0;
        long other = 0;
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = Words.at(data, at);
            long breaks = Words.firstEqual(word, oneBreak) | Words.firstEqual(word, otherBreak);
            long before = (breaks - 1) & ~breaks;
            one ^= Words.equal(word, oneQuote) & before;
            other ^= Words.equal(word, otherQuote) & before;
            if (breaks != 0) {
                int end = at + Words.first(breaks) + 1;
                return end > limit || ((Long.bitCount(one) | Long.bitCount(other)) & 1) == 0 ? end : 0;
            }
        }
        return limit + 1;
    }

    /** More separators go into the last field or make the record a bad one, wherever the record stands. */
    private boolean hasSeparators(byte[] data, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.at(data, at);
            long within = -1L >>> (Long.SIZE - 8 * Math.min(to - at, Long.BYTES));
            count += Long.bitCount(Words.equal(word, separator) & within);
            if (quoted && ((Words.firstEqual(word, oneQuote) | Words.firstEqual(word, otherQuote)) & within) != 0) {
                return false;
            }
        }
        return count >= separators || mayBeShort;
    }
}
