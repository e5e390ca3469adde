package org.trefoil.runtime.file;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.trefoil.runtime.Attributes;

/**
 * How records lie in the files of a FLAT_FILE_READER, from a task's attributes. Delimiters are held as their bytes, one
 * in each character.
 */
public final class FileFormat {
    /** One word for each field: its kind, a colon, and its size or delimiters. An autofill function is a kind too. */
    public static final String FIELDS = "recordFields";

    // The kinds of fields that are read. A trimmed one skips leading blanks unless the reader says otherwise.
    public static final String DELIMITED = "delimited";
    public static final String TRIMMED = "trimmed";
    public static final String FIXED = "fixed";

    // What else the record says.
    public static final String RECORD_DELIMITERS = "recordDelimiters";
    public static final String FIELD_DELIMITERS = "recordFieldDelimiters";
    public static final String QUOTE = "recordQuote";
    public static final String HEADER = "recordHeader";
    public static final String EOF_ENDS = "recordEndsAtEof";

    /** How many fields the record on the reader's error port has. Absent if that port has no edge. */
    public static final String ERROR_FIELDS = "errorFields";

    /** The reader's own attributes that the task has too, each under its {@link #copied} name. */
    public static final List<String> READER = List.of(
            "charset",
            "dataPolicy",
            "quotedStrings",
            "quoteCharacter",
            "skipFirstLine",
            "skipLeadingBlanks",
            "skipRows",
            "skipSourceRows",
            "skipTrailingBlanks",
            "treatMultipleDelimitersAsOne",
            "trim",
            "verbose");

    private static final String CHARSETS = "UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d|KOI8-[RU]|IBM(437|85[02]|866)";

    /** Records cannot be found in such files. The message is a phrase that follows the reader's name. */
    public static final class Unsupported extends Exception {
        Unsupported(String reason) {
            super(reason, null, false, false);
        }
    }

    /** A field that the file holds. It has a size in characters, or else delimiters. */
    record Column(int size, List<String> delimiters, boolean skipsBlanks) {}

    final Charset charset;
    final List<Column> columns = new ArrayList<>();

    /** The kind of each field of the record. */
    final List<String> kinds = new ArrayList<>();

    final List<String> recordDelimiters;

    /** All that the engine looks out for. */
    final Set<String> delimiters = new LinkedHashSet<>();

    /** Empty if strings are not quoted. */
    final String quotes;

    /** The records that are skipped in each file, and then those that are skipped in all files together. */
    final int header;

    final int skipRows;
    final boolean eofEnds;

    /** Whether the engine looks ahead for a longer delimiter, which it does if one alternative begins another. */
    final boolean looksAhead;

    /** 0 unless bad records go to an error port. */
    final int errorFields;

    /** All that decides which row a record's bytes give. */
    final String description;

    private final UnaryOperator<String> attributes;
    private boolean doubled;

    /** @param attributes gives the empty text for one that is absent */
    public FileFormat(UnaryOperator<String> attributes, String defaultCharset) throws Unsupported {
        this.attributes = attributes;
        errorFields = count(attributes.apply(ERROR_FIELDS));
        if (!reader("dataPolicy").matches(errorFields > 0 ? "(?i)(strict|controlled)?" : "(?i)(strict)?")) {
            throw new Unsupported("passes over bad rows");
        }
        if (flag("treatMultipleDelimitersAsOne", false)) {
            throw new Unsupported("treats several delimiters as one");
        }
        charset = charset(reader("charset").isEmpty() ? defaultCharset : reader("charset"));
        recordDelimiters = decode(attributes.apply(RECORD_DELIMITERS));
        looksAhead = readFields();
        quotes = quotes();
        int stated =
                reader("skipSourceRows").isEmpty() ? count(attributes.apply(HEADER)) : count(reader("skipSourceRows"));
        header = Math.max(stated, flag("skipFirstLine", false) ? 1 : 0);
        skipRows = count(reader("skipRows"));
        eofEnds = attributes.apply(EOF_ENDS).equals("true");
        // The engine takes a character that it has looked ahead at for two.
        if (doubled && (looksAhead || !quotes.isEmpty())) {
            throw new Unsupported(
                    "has a delimiter that starts with a doubled character, besides quotes or alternatives");
        }
        if (errorFields > 0) {
            requireSeparateErrors();
        }
        StringJoiner all = new StringJoiner("\n").add(charset.name());
        for (String name : attributeNames()) {
            all.add(name.equals(Attributes.FILE) ? "" : attributes.apply(name));
        }
        description = all.toString();
    }

    /** Every attribute that {@link SourceFiles} reads. */
    public static List<String> attributeNames() {
        List<String> names = new ArrayList<>(
                List.of(Attributes.FILE, FIELDS, RECORD_DELIMITERS, FIELD_DELIMITERS, QUOTE, HEADER, EOF_ENDS));
        names.add(ERROR_FIELDS);
        for (String name : READER) {
            names.add(copied(name));
        }
        return names;
    }

    /** The task's name for an attribute of the reader. */
    public static String copied(String name) {
        return "reader"
                .concat(String.valueOf(Character.toUpperCase(name.charAt(0))))
                .concat(name.substring(1));
    }

    /** Alternative delimiters as a word of an attribute. */
    public static String encode(List<String> alternatives) {
        StringJoiner word = new StringJoiner(",");
        for (String delimiter : alternatives) {
            word.add(URLEncoder.encode(delimiter, StandardCharsets.UTF_8));
        }
        return word.toString();
    }

    /** What may end a record. Empty if only its length does. */
    List<String> enders() {
        Column last = columns.get(columns.size() - 1);
        return last.size() > 0 ? recordDelimiters : last.delimiters();
    }

    /** A bad record must give one error row, and neither that nor another row may depend on the records around it. */
    private void requireSeparateErrors() throws Unsupported {
        if (new AutoFields(kinds).counts()) {
            throw new Unsupported("has an error port and counts its good rows");
        }
        // The text of a bad record includes what the engine has looked ahead at.
        if (looksAhead) {
            throw new Unsupported("has an error port and a delimiter that begins another");
        }
        // At a default delimiter that ends no field, the engine goes on behind the next record delimiter, or at once.
        List<String> defaults = decode(attributes.apply(FIELD_DELIMITERS));
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            boolean endsRecord = i == columns.size() - 1 && column.delimiters().equals(recordDelimiters);
            if (column.size() == 0 && !endsRecord && !column.delimiters().containsAll(defaults)) {
                throw new Unsupported("has an error port and a field with a delimiter other than its record's");
            }
        }
    }

    /** Returns whether some alternative begins another. */
    private boolean readFields() throws Unsupported {
        boolean prefixes = hasPrefixes(recordDelimiters);
        boolean delimited = !recordDelimiters.isEmpty();
        List<String> seen = new ArrayList<>();
        for (String word : attributes.apply(FIELDS).split(" ", -1)) {
            int colon = word.indexOf(':');
            String kind = word.substring(0, Math.max(colon, 0));
            String value = word.substring(colon + 1);
            List<String> own = kind.equals(FIXED) ? List.of() : decode(value);
            kinds.add(kind);
            prefixes |= hasPrefixes(own);
            seen.addAll(own);
            if (AutoFields.serves(kind)) {
                continue;
            }
            int size = kind.equals(FIXED) ? count(value) : 0;
            if (size == 0 && (own.isEmpty() || !(kind.equals(DELIMITED) || kind.equals(TRIMMED)))) {
                throw new Unsupported("has a field with neither a size nor a delimiter");
            }
            columns.add(new Column(size, own, flag("skipLeadingBlanks", flag("trim", kind.equals(TRIMMED)))));
            delimited |= size == 0;
            delimiters.addAll(seen);
            seen.clear();
        }
        if (columns.isEmpty()) {
            throw new Unsupported("reads no field");
        }
        delimiters.addAll(recordDelimiters);
        delimiters.addAll(decode(attributes.apply(FIELD_DELIMITERS)));
        if (!delimited) {
            delimiters.clear();
        }
        return prefixes;
    }

    private static boolean hasPrefixes(List<String> alternatives) {
        for (int i = 0; i < alternatives.size(); i++) {
            for (int j = 0; j < alternatives.size(); j++) {
                if (i != j && alternatives.get(i).startsWith(alternatives.get(j))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<String> decode(String word) throws Unsupported {
        List<String> alternatives = new ArrayList<>();
        for (String encoded : word.isEmpty() ? new String[0] : word.split(",", -1)) {
            String text = URLDecoder.decode(encoded, StandardCharsets.UTF_8);
            byte[] bytes = text.getBytes(charset);
            if (text.isEmpty() || !new String(bytes, charset).equals(text)) {
                throw new Unsupported("has a delimiter that is empty or not in its charset");
            }
            doubled |= text.length() > 1 && text.charAt(0) == text.charAt(1);
            alternatives.add(new String(bytes, StandardCharsets.ISO_8859_1));
        }
        return alternatives;
    }

    /** The record decides, unless the reader says whether strings are quoted. */
    private String quotes() throws Unsupported {
        String stated = attributes.apply(QUOTE);
        if (!reader("quotedStrings").isEmpty()) {
            String own = reader("quoteCharacter").isEmpty() ? "both" : reader("quoteCharacter");
            stated = flag("quotedStrings", false) ? own : "";
        }
        if (!stated.matches("|both|[!-~]|\\\\[\"']")) {
            throw new Unsupported("has a quote character that is not plain ASCII");
        }
        String found = stated.equals("both") ? "\"'" : stated.substring(stated.length() / 2);
        for (String delimiter : delimiters) {
            for (int i = 0; i < found.length(); i++) {
                if (delimiter.indexOf(found.charAt(i)) >= 0) {
                    throw new Unsupported("has its quote character in a delimiter");
                }
            }
        }
        return found;
    }

    private static Charset charset(String name) throws Unsupported {
        try {
            Charset charset = Charset.forName(name);
            if (charset.name().matches(CHARSETS)) {
                return charset;
            }
        } catch (IllegalArgumentException e) {
            throw new Unsupported("reads an unknown charset");
        }
        throw new Unsupported("reads a charset that is neither UTF-8 nor a known extension of ASCII to single bytes");
    }

    private static int count(String text) throws Unsupported {
        if (!text.matches("(-?[0-9]{1,7})?")) {
            throw new Unsupported("has a size or a count of rows to skip that is no plain number");
        }
        return text.isEmpty() ? 0 : Math.max(0, Integer.parseInt(text));
    }

    private String reader(String name) {
        return attributes.apply(copied(name));
    }

    private boolean flag(String name, boolean otherwise) {
        String text = reader(name);
        return text.isEmpty() ? otherwise : "tTyY".indexOf(text.charAt(0)) >= 0;
    }
}
