package org.trefoil.incremental.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** A random reader and record, with files that fit them more or less. */
final class RandomFlatFiles {
    private static final List<List<String>> BETWEEN = List.of(
            List.of("|"),
            List.of("|"),
            List.of(","),
            List.of(","),
            List.of("\t"),
            List.of(" "),
            List.of("\u00a7"),
            List.of(", "),
            List.of("||"),
            List.of("|~|"),
            List.of(",", ";"),
            List.of(";", ";-"),
            List.of("\n"));
    private static final List<List<String>> BEHIND = List.of(
            List.of("\n"),
            List.of("\n"),
            List.of("\r\n"),
            List.of("\r\n"),
            List.of("\r"),
            List.of("\n", "\r\n"),
            List.of("\n", "\r\n", "\r"),
            List.of("\r", "\r\n"),
            List.of("\r", "\n"),
            List.of("|\n"),
            List.of("\n\n"),
            List.of("#"),
            List.of("#~", "#"));
    private static final List<String> FUNCTIONS = List.of(
            "type='string' auto_filling='source_name'",
            "type='long' auto_filling='source_size'",
            "type='date' auto_filling='source_timestamp'",
            "type='long' auto_filling='global_row_count'",
            "type='integer' auto_filling='metadata_row_count'",
            "type='integer' auto_filling='source_row_count'",
            "type='long' auto_filling='metadata_source_row_count'",
            "type='string' auto_filling='default_value' default='d'");
    private static final List<String> TAME = List.of("a", "b", "c", "0", "7", "x", "\u00e9");
    private static final List<String> NASTY = List.of(
            " ",
            " ",
            "\"",
            "'",
            "\n",
            "\r",
            "\r\n",
            "|",
            ",",
            ";",
            "-",
            "~",
            "#",
            "\t",
            "\u00a8",
            "\u2003",
            "\ufeff",
            "\ud83d\ude00");

    private record Column(int size, List<String> delimiters, boolean number) {}

    final String record;
    final String settings;
    final String url;
    final List<byte[]> files = new ArrayList<>();

    private final Random random;
    private final List<Column> columns = new ArrayList<>();
    private final List<String> behind;
    private final Charset charset;
    private final double nastiness;
    private String quotes = "";
    private int header;

    RandomFlatFiles(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        String charsetName = pick(List.of("", "", "UTF-8", "ISO-8859-1", "windows-1250"));
        charset = charsetName.isEmpty() ? UTF_8 : Charset.forName(charsetName);
        nastiness = pick(List.of(0.0, 0.02, 0.05, 0.15, 0.4));
        behind = chance(0.8) ? pick(BEHIND) : List.of();
        String type = pick(List.of("delimited", "delimited", "delimited", "fixed", "mixed"));
        List<String> between = chance(0.8) ? pick(BETWEEN) : List.of();
        String fields = fields(type, between);
        StringBuilder ofRecord = new StringBuilder();
        StringBuilder ofReader = new StringBuilder(charsetName.isEmpty() ? "" : " charset='" + charsetName + "'");
        settings(ofRecord, ofReader);
        record = "<Record name='r' type='" + type + "'" + attribute("fieldDelimiter", between)
                + attribute("recordDelimiter", behind) + ofRecord + ">" + fields + "</Record>";
        settings = ofReader.toString();
        for (int i = random.nextInt(3); i >= 0; i--) {
            files.add(file());
        }
        url = files.size() > 1 && chance(0.3) ? "in1.txt;in?.txt" : files.size() > 1 ? "in*.txt" : "in0.txt";
    }

    private String fields(String type, List<String> between) {
        List<String> fields = new ArrayList<>();
        int count = 1 + random.nextInt(4);
        for (int i = 0; i < count; i++) {
            boolean last = i == count - 1;
            boolean fixed = type.equals("fixed") || (type.equals("mixed") && chance(0.5));
            boolean needsOwn = type.equals("mixed") || (last ? behind : between).isEmpty();
            List<String> own =
                    !fixed && (needsOwn || chance(0.1)) ? pick(last && behind.isEmpty() ? BEHIND : BETWEEN) : List.of();
            List<String> delimiters = own.isEmpty() ? between : own;
            if (last) {
                List<String> heads = own.isEmpty() ? List.of("") : own;
                delimiters = behind.isEmpty()
                        ? own
                        : heads.stream()
                                .flatMap(head -> behind.stream().map(tail -> head + tail))
                                .toList();
            }
            Column column = new Column(fixed ? 1 + random.nextInt(4) : 0, delimiters, chance(0.1));
            columns.add(column);
            fields.add("type='" + (column.number() ? "integer'" : "string'")
                    + (fixed ? " size='" + column.size() + "'" : attribute("delimiter", own))
                    + (chance(0.2) ? " trim='" + chance(0.7) + "'" : "")
                    + (chance(0.2) ? " eofAsDelimiter='true'" : ""));
        }
        while (chance(0.25)) {
            fields.add(
                    random.nextInt(fields.size() + 1),
                    pick(FUNCTIONS) + (type.equals("delimited") ? " delimiter='|'" : " size='3'"));
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < fields.size(); i++) {
            text.append("<Field name='f" + i + "' " + fields.get(i) + "/>");
        }
        return text.toString();
    }

    private void settings(StringBuilder ofRecord, StringBuilder ofReader) {
        if (chance(0.45)) {
            quotes = pick(List.of("\"", "\"", "\"'"));
            boolean own = chance(0.5);
            String character = own ? " quoteCharacter='&quot;'" : " quoteChar='&quot;'";
            (own ? ofReader : ofRecord).append(" quotedStrings='true'").append(quotes.length() == 1 ? character : "");
        }
        if (chance(0.4)) {
            header = 1 + random.nextInt(2);
            switch (random.nextInt(4)) {
                case 0 -> ofRecord.append(" skipSourceRows='" + header + "'");
                case 1 -> ofReader.append(" skipSourceRows='" + header + "'");
                case 2 -> ofReader.append(" skipFirstLine='true'");
                default -> ofRecord.append(" skipSourceRows='1'");
            }
        }
        ofReader.append(chance(0.2) ? " skipRows='" + random.nextInt(6) + "'" : "");
        ofRecord.append(chance(0.6) ? " eofAsDelimiter='" + chance(0.9) + "'" : "");
        for (String flag : List.of("trim", "skipLeadingBlanks", "skipTrailingBlanks", "verbose")) {
            ofReader.append(chance(0.15) ? " " + flag + "='" + chance(0.7) + "'" : "");
        }
    }

    private byte[] file() {
        StringBuilder text = new StringBuilder(chance(0.05) ? "\ufeff" : "");
        String end = "";
        for (int row = random.nextInt(6) + header; row > 0; row--) {
            for (int i = 0; i < columns.size(); i++) {
                Column column = columns.get(i);
                List<String> ends =
                        column.size() == 0 ? column.delimiters() : i == columns.size() - 1 ? behind : List.of();
                end = ends.isEmpty() || chance(nastiness / 10) ? "" : pick(ends);
                text.append(value(column)).append(end);
            }
        }
        if (chance(0.3)) {
            text.setLength(Math.max(0, text.length() - (chance(0.7) ? end.length() : random.nextInt(5))));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte value : text.toString().getBytes(charset)) {
            bytes.write(chance(nastiness / 100) ? 0x81 : value);
        }
        return bytes.toByteArray();
    }

    private String value(Column column) {
        boolean quoted = column.size() == 0 && !quotes.isEmpty() && chance(0.5);
        int length = column.size() > 0 ? column.size() : random.nextInt(chance(0.1) ? 20 : 4);
        StringBuilder value = new StringBuilder();
        while (value.length() < length) {
            boolean nasty = chance(quoted ? 0.4 : nastiness);
            value.append(column.number() ? "7" : nasty ? pick(NASTY) : chance(0.1) ? " " : pick(TAME));
        }
        if (column.number() && length > 4) {
            value.setLength(4);
        }
        if (!quoted) {
            return value.toString();
        }
        String quote = String.valueOf(quotes.charAt(random.nextInt(quotes.length())));
        return (chance(0.1) ? pick(List.of(" ", "\u2003", "\u00e9 ")) : "")
                + quote
                + value.toString().replace(quote, quote + quote)
                + quote
                + (chance(nastiness / 4) ? pick(NASTY) : "");
    }

    private static String attribute(String name, List<String> alternatives) {
        return alternatives.isEmpty()
                ? ""
                : alternatives.stream()
                        .map(text ->
                                text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"))
                        .collect(Collectors.joining("\\\\|", " " + name + "='", "'"));
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String toString() {
        return record + "\n" + settings + " " + url
                + files.stream()
                        .map(file ->
                                new String(file, charset).replace("\n", "\\n").replace("\r", "\\r"))
                        .collect(Collectors.joining("]\n[", "\n[", "]"));
    }
}
