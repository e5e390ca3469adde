package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Projects;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.Strategy;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.Postgres;
import org.trefoil.testing.PostgresServer;

/**
 * A project with a database. Its graph loads the table that the parameter TARGET names: {@code warehouse} by default,
 * and {@code expected} when the original runs.
 */
final class Site implements AutoCloseable {
    enum Kind {
        H2,
        POSTGRESQL
    }

    /** A text type that ignores case, for {@link #typeOf}. */
    static final String CASE_BLIND = "VARCHAR_IGNORECASE(40)";

    final Path folder;
    private final Kind kind;
    private final String url;
    private Connection connection;
    private Engine engine = new BuiltinEngine();
    private Path derived;

    Site(Path folder, Kind kind) throws SQLException {
        this.folder = folder;
        this.kind = kind;
        this.url = kind == Kind.H2
                ? "jdbc:h2:" + folder.resolve("database")
                : Postgres.newDatabase() + "?stringtype=unspecified";
        this.connection = connect();
        this.derived = folder;
    }

    Connection connect() throws SQLException {
        return kind == Kind.H2 ? DriverManager.getConnection(url, "sa", "") : PostgresServer.connect(url);
    }

    void useClover() {
        engine = new EmbeddedClover();
    }

    Kind kind() {
        return kind;
    }

    String url() {
        return url;
    }

    /** The type as this database spells it. */
    String typeOf(String type) throws SQLException {
        if (kind == Kind.H2 || !type.equals(CASE_BLIND)) {
            return type;
        }
        sql("CREATE COLLATION IF NOT EXISTS blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        return "VARCHAR(40) COLLATE blind";
    }

    /** Replaces a text that the graph must have. */
    void edit(String text, String replacement) {
        try {
            String graph = Files.readString(folder.resolve("job.grf"));
            assertThat(graph).contains(text);
            Projects.write(folder, "job.grf", graph.replace(text, replacement));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a statement on both targets, which {@code %s} stands for. */
    void onTargets(String statement) throws SQLException {
        sql(statement.replace("%s", "warehouse"), statement.replace("%s", "expected"));
    }

    void sql(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    void createTargets(String columns) throws SQLException {
        sql("CREATE TABLE warehouse (" + columns + ")", "CREATE TABLE expected (" + columns + ")");
    }

    /** In sorted order. */
    List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(result.getString(i) == null ? "NULL" : "'" + result.getString(i) + "'");
                }
                rows.add(String.join(" ", values));
            }
        }
        Collections.sort(rows);
        return rows;
    }

    /** Metadata from fields such as {@code id integer} or {@code day date format='yyyy-MM-dd'}. */
    static String record(String name, String... fields) {
        return Arrays.stream(fields)
                .map(field -> field.replaceFirst("(\\w+) (\\w+)(.*)", "<Field name='$1' type='$2'$3/>"))
                .collect(Collectors.joining(
                        "",
                        "<Metadata id='" + name + "'><Record name='" + name
                                + "' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>",
                        "</Record></Metadata>"));
    }

    /** A node with one long attribute. */
    static String node(String id, String type, String attributes, String key, String text) {
        return "<Node id='%s' type='%s' %s><attr name='%s'><![CDATA[%s]]></attr></Node>\n"
                .formatted(id, type, attributes, key, text);
    }

    static String table(String id, String type, String sql) {
        return node(id, type, "dbConnection='DB'", "sqlQuery", sql);
    }

    static String code(String id, String type, String attributes, String statements) {
        return node(
                id,
                type,
                attributes,
                "transform",
                "//#CTL2\nfunction integer transform() {" + statements + " return OK;}");
    }

    /** Writes a graph whose phase 0 runs {@code script}, and whose phase 1 is {@code load}. */
    void graph(String global, String script, String load) {
        String database = kind == Kind.H2
                ? "<Connection id='DB' type='JDBC' dbDriver='org.h2.Driver' dbURL='" + url
                        + "' user='sa' jdbcSpecific='GENERIC'/>"
                : PostgresServer.connection("DB", url);
        Projects.write(
                folder,
                "job.grf",
                Projects.graph(
                        Projects.parameters("TARGET=warehouse", "SUFFIX=a", "SWITCH=enabled") + database + global,
                        (script.isEmpty() ? "" : table("CLEAR", "DB_EXECUTE", script) + "</Phase><Phase number='1'>")
                                + load));
    }

    List<Decision> derive(String declarations) {
        return derive(declarations, Strategy.AUTO);
    }

    List<Decision> derive(String declarations, Strategy strategy) {
        Projects.write(folder, "trefoil.xml", "<trefoil>" + declarations + "</trefoil>");
        derived = folder.resolve("derived.grf");
        IncrementalResult result = Trefoil.incremental(
                IncrementalRequest.of(folder.resolve("job.grf"))
                        .withOutput(derived)
                        .withStrategy(strategy),
                Monitor.SILENT);
        result.outputs().write();
        return result.decisions();
    }

    static Decision about(List<Decision> decisions, String node) {
        return decisions.stream()
                .filter(decision -> decision.nodes().contains(node))
                .findFirst()
                .orElseThrow();
    }

    /** Runs the derived graph, and returns its log. */
    String run(Map<String, String> parameters) throws SQLException {
        return run(parameters, line -> {});
    }

    String run(Map<String, String> parameters, Consumer<String> listener) throws SQLException {
        return run(derived, parameters, listener);
    }

    String run(Path graph, Map<String, String> parameters, Consumer<String> listener) throws SQLException {
        StringBuilder log = new StringBuilder();
        boolean needsFile = kind == Kind.H2 && engine instanceof EmbeddedClover;
        if (needsFile) {
            connection.close();
        }
        try {
            engine.run(
                    new Job(graph, folder, parameters),
                    listener.andThen(line -> log.append(line).append('\n')));
        } catch (TrefoilException e) {
            throw new IllegalStateException(e.getMessage() + "\n" + log, e);
        } finally {
            if (needsFile) {
                connection = connect();
            }
        }
        return log.toString();
    }

    String check() throws SQLException {
        return check("*", Map.of());
    }

    /** Runs both graphs, compares their tables, and returns the derived one's log. */
    String check(String columns, Map<String, String> parameters) throws SQLException {
        String log = run(parameters);
        compare(columns, parameters);
        return log;
    }

    void compare(String columns, Map<String, String> parameters) throws SQLException {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("TARGET", "expected");
        run(folder.resolve("job.grf"), all, line -> {});
        assertThat(rows("SELECT " + columns + " FROM warehouse"))
                .isEqualTo(rows("SELECT " + columns + " FROM expected"));
    }

    void checkIncremental() throws SQLException {
        assertThat(check()).doesNotContain("full load");
    }

    void checkFullLoad(String reason) throws SQLException {
        assertThat(check()).contains("full load: " + reason);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
