package org.trefoil.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;

/** What the tokens of any statement show for certain. Literals, quoted names and comments hide no word and fake none. */
public final class SqlStatement {
    /** Words that a bracket may follow: syntax, types, and functions that only compute. */
    private static final Set<String> HARMLESS_CALLS = words(
            "select from where and or not in on as exists join using union all any some by when then else over having"
                    + " values case between like except intersect distinct filter set key unique check row"
                    + " count sum min max avg row_number rank dense_rank lag lead coalesce nullif nvl cast greatest least"
                    + " upper lower trim ltrim rtrim length char_length substring substr left right abs mod floor ceil"
                    + " ceiling round concat replace extract date_trunc decimal numeric varchar varchar2 nvarchar varying char character"
                    + " number int float varbinary timestamp");

    private static final Set<String> CLOCK_CALLS = words("now getdate");
    private static final Set<String> BEFORE_TABLE = words("into table exists references view");
    private static final Set<String> CHANGING = words("insert update delete merge into nextval next lock");
    private static final Set<String> QUERYING = words("select values");
    private static final Pattern CLOCK_LITERAL = Pattern.compile("(?is)'\\s*(?:now|today|tomorrow|yesterday)\\b.*");

    private final String text;
    private final List<? extends Token> tokens;

    private SqlStatement(String text) {
        this.text = text;
        this.tokens = Syntax.lexer(text).getAllTokens().stream()
                .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                .toList();
    }

    public static SqlStatement of(String text) {
        return new SqlStatement(text);
    }

    private static Set<String> words(String text) {
        return Set.of(StringUtils.split(text));
    }

    public String text() {
        return text;
    }

    private String word(int at) {
        return at < 0 || at >= tokens.size() ? "" : tokens.get(at).getText().toLowerCase(Locale.ROOT);
    }

    private boolean has(Set<String> words) {
        return IntStream.range(0, tokens.size()).anyMatch(at -> words.contains(word(at)));
    }

    /** @param start a regular expression for the first words, in lower case */
    private boolean startsWith(String start) {
        return IntStream.range(0, 7)
                .mapToObj(this::word)
                .collect(Collectors.joining(" "))
                .matches("(?s)(?:" + start + ") .*");
    }

    private boolean isName(int at) {
        if (at < 0) {
            return false;
        }
        int type = tokens.get(at).getType();
        return type == SqlLexer.QUOTED
                || type == SqlLexer.FOREIGN_QUOTED
                || (type != SqlLexer.STRING && word(at).matches("(?s)(?:[\\p{L}_]|\\$\\{).*"));
    }

    /** All that may be the name of a table, without quotes. Each is a list of a name and the schemas before it. */
    public List<List<String>> names() {
        List<List<String>> names = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (isName(at)) {
                List<String> parts = new ArrayList<>(List.of(unquoted(at)));
                for (int before = at; word(before - 1).equals(".") && isName(before - 2); before -= 2) {
                    parts.add(unquoted(before - 2));
                }
                names.add(parts);
            }
        }
        return names;
    }

    private String unquoted(int at) {
        return StringUtils.strip(tokens.get(at).getText(), "\"`").replace("\"\"", "\"");
    }

    /** Whether it calls only functions that compute, or ask the time. */
    private boolean callsAreKnown() {
        for (int at = 0; at < tokens.size(); at++) {
            boolean unclear = word(at).matches("[\\\\{]")
                    || (tokens.get(at).getType() == SqlLexer.STRING && word(at).contains("\\'"));
            if (unclear || (isName(at) && word(at + 1).equals("(") && !isKnownCall(at))) {
                return false;
            }
        }
        return true;
    }

    private boolean isKnownCall(int at) {
        int first = at;
        while (word(first - 1).equals(".")) {
            first -= 2;
        }
        return BEFORE_TABLE.contains(word(first - 1))
                || (word(first - 1).equals("on") && startsWith("create (?:unique )?index"))
                || (first == at && (HARMLESS_CALLS.contains(word(at)) || CLOCK_CALLS.contains(word(at))));
    }

    public boolean asksTheTime() {
        return IntStream.range(0, tokens.size())
                .anyMatch(at -> tokens.get(at).getType() == SqlLexer.CLOCK
                        || CLOCK_LITERAL.matcher(word(at)).matches()
                        || (CLOCK_CALLS.contains(word(at)) && word(at + 1).equals("(")));
    }

    /** Whether it is a query that changes nothing, and reads only what it names. */
    public boolean onlyReads() {
        return startsWith("select|with") && !has(CHANGING) && callsAreKnown();
    }

    /** Whether it at most makes something empty that is missing. */
    public boolean onlyDeclares() {
        return startsWith("create (?:table|schema|(?:unique )?index) if not exists")
                && !has(QUERYING)
                && IntStream.range(0, tokens.size())
                        .noneMatch(at -> word(at).equals("as") && word(at + 1).equals("table"));
    }

    /** Whether it only gathers statistics. */
    public boolean onlyAnalyzes() {
        return startsWith("analyze");
    }

    /** Whether it changes nothing but tables and indexes that it names, unless these have triggers. */
    public boolean changesWhatItNames() {
        return startsWith("insert|update|delete|truncate|(?:create|drop) (?:table|(?:unique )?index)")
                && !has(Set.of("cascade", "restart"))
                && callsAreKnown();
    }

    /** Whether it is known to touch nothing outside its database, such as a file. */
    public boolean staysInDatabase() {
        return onlyReads()
                || onlyAnalyzes()
                || onlyDeclares()
                || (startsWith("insert|update|delete|truncate|drop|alter|grant|revoke|commit"
                                + "|create (?:table|(?:unique )?index|(?:or replace )?view|schema|sequence)")
                        && !has(Set.of("outfile"))
                        && callsAreKnown());
    }

    /** The table of an INSERT, UPDATE or DELETE, without its schema and quotes. */
    public Optional<String> changedTable() {
        if (!startsWith("insert into|update|delete from")) {
            return Optional.empty();
        }
        int at = word(0).equals("update") ? 1 : 2;
        while (word(at + 1).equals(".")) {
            at += 2;
        }
        boolean plain = at < tokens.size()
                && Set.of(SqlLexer.WORD, SqlLexer.QUOTED, SqlLexer.FOREIGN_QUOTED)
                        .contains(tokens.get(at).getType());
        return plain ? Optional.of(unquoted(at)) : Optional.empty();
    }

    /** Whether it is a DELETE or TRUNCATE of that whole table and nothing else. */
    public boolean clears(String table) {
        return startsWith("delete|truncate")
                && Syntax.parse(text, SqlParser::clear)
                        .flatMap(clear -> SqlName.plain(clear.qualified()))
                        .map(SqlName::normal)
                        .equals(Optional.of(SqlName.normal(table)));
    }

    public boolean truncates() {
        return startsWith("truncate");
    }
}
