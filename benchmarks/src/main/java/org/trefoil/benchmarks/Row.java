package org.trefoil.benchmarks;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Appends generated rows to a text, field by field. A row's choices depend only on the seed, its id and its version. */
final class Row {
    static final int SECONDS_A_DAY = 86_400;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final List<String> DAYS =
            IntStream.range(0, 1000).mapToObj(Row::date).toList();

    private final StringBuilder text = new StringBuilder();
    private final Layout layout;
    private final long seed;
    private long id;
    private long lasting;
    private long changing;
    private boolean empty;

    /** What stands between fields, around them and after a row. */
    record Layout(String delimiter, String quote, String lineEnd) {
        static final Layout QUOTED_CRLF = new Layout(",", "\"", "\r\n");
        static final Layout FIXED = delimited("");

        static Layout delimited(String delimiter) {
            return new Layout(delimiter, "", "\n");
        }
    }

    Row(Layout layout, long seed) {
        this.layout = layout;
        this.seed = mix(seed);
    }

    static String date(int day) {
        return LocalDate.of(2024, 1, 1).plusDays(day).toString();
    }

    void begin(long rowId, int version) {
        id = rowId;
        lasting = mix(seed + rowId);
        changing = mix(lasting + version);
        empty = true;
    }

    void end() {
        text.append(layout.quote()).append(layout.lineEnd());
    }

    /** Gives the rows so far, and forgets them. */
    String take() {
        String rows = text.toString();
        text.setLength(0);
        return rows;
    }

    long id() {
        return id;
    }

    /** A number below the bound, which an update keeps. */
    int lasting(int bound) {
        lasting += GOLDEN_RATIO;
        return below(lasting, bound);
    }

    /** A number below the bound, which an update draws again. */
    int changing(int bound) {
        changing += GOLDEN_RATIO;
        return below(changing, bound);
    }

    String lasting(List<String> choices) {
        return choices.get(lasting(choices.size()));
    }

    String changing(List<String> choices) {
        return choices.get(changing(choices.size()));
    }

    Row text(String value) {
        field().append(value);
        return this;
    }

    Row number(long value) {
        field().append(value);
        return this;
    }

    /** With leading zeros. */
    Row number(long value, int width) {
        String digits = Long.toString(value);
        return text("0".repeat(width - digits.length())).and(digits);
    }

    Row money(int cents) {
        field().append(cents < 0 ? "-" : "").append(Math.abs(cents) / 100);
        return twoDigits('.', Math.abs(cents) % 100);
    }

    Row day(int day) {
        return text(day < DAYS.size() ? DAYS.get(day) : date(day));
    }

    Row time(int day, int second) {
        return day(day).twoDigits(' ', second / 3600)
                .twoDigits(':', second / 60 % 60)
                .twoDigits(':', second % 60);
    }

    /** Continues the last field. */
    Row and(String more) {
        text.append(more);
        return this;
    }

    Row and(long more) {
        text.append(more);
        return this;
    }

    private Row twoDigits(char before, int value) {
        text.append(before).append(value / 10).append(value % 10);
        return this;
    }

    private StringBuilder field() {
        if (!empty) {
            text.append(layout.quote()).append(layout.delimiter());
        }
        empty = false;
        return text.append(layout.quote());
    }

    private static int below(long state, int bound) {
        return (int) (((mix(state) >>> 32) * bound) >>> 32);
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
