package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.trefoil.document.Node;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Makes the steps for one table, in stages after its writer's phase. All SQL reaches its node through a port. So a run
 * sends only what it needs, and the engine's check before the run has nothing to warn of.
 */
final class TableSteps {
    private static final Outlet QUERY = texts("trefoil_query", "sql");
    private static final Map<String, String> FROM_PORT = Map.of("url", "port:$0.sql:discrete", "charset", "UTF-8");

    private final Steps steps;
    private final GraphBuilder builder;
    private final Stages stages;
    private final String prefix;
    private final Consumer<Step> keep;
    private final List<String> variables = new ArrayList<>();

    /**
     * @param prefix starts the names of its dictionary entries and fields
     * @param keep takes the steps that nothing reads from
     */
    TableSteps(Steps steps, GraphBuilder builder, Stages stages, String prefix, Consumer<Step> keep) {
        this.steps = steps;
        this.builder = builder;
        this.stages = stages;
        this.prefix = prefix;
        this.keep = keep;
    }

    Steps steps() {
        return steps;
    }

    GraphBuilder builder() {
        return builder;
    }

    Stages stages() {
        return stages;
    }

    String prefix() {
        return prefix;
    }

    TableSteps inPhase(int phase) {
        return new TableSteps(steps.inPhase(phase), builder, stages, prefix, keep);
    }

    static Outlet texts(String record, String... fields) {
        return Outlet.of(Schema.of(
                record,
                Arrays.stream(fields)
                        .map(name -> Field.of(name, FieldType.STRING))
                        .toList()));
    }

    /** Declares a string entry, and returns its name. */
    String entry(String purpose) {
        builder.addDictionaryEntry(prefix + purpose, "string");
        return prefix + purpose;
    }

    /** Declares a string entry that is null at the start of each run, and returns it as CTL. */
    String variable(String purpose) {
        variables.add("dictionary." + entry(purpose));
        return variables.get(variables.size() - 1);
    }

    /** CTL that empties all variables. One graph object may run many times. */
    String reset() {
        return variables.stream().map(variable -> variable + " = null;").collect(Collectors.joining("\n"));
    }

    /** Runs the steps once all earlier ones have finished. */
    void stage(List<Step> last) {
        if (!last.isEmpty()) {
            stages.append(steps.phase(), last);
            last.forEach(keep);
        }
    }

    void stage(Step last) {
        stage(List.of(last));
    }

    /** CTL that sets the SQL of a {@link #query}. */
    static String send(String sql) {
        return "$out.0.sql = " + Sql.ctl(sql) + ";";
    }

    /** The SQL that the statements {@link #send}, unless they skip. */
    Flow query(String name, String... statements) {
        return query(name, List.of(), List.of(statements));
    }

    Flow query(String name, List<String> declarations, List<String> statements) {
        return generate(name, QUERY, declarations, statements);
    }

    Flow blankRowIf(String name, Outlet outlet, String condition) {
        return generate(name, outlet, List.of(), List.of(skipUnless(condition)));
    }

    private Flow generate(String name, Outlet outlet, List<String> declarations, List<String> statements) {
        String code = program(declarations, CtlText.function("integer generate()", returning(statements)));
        return steps.stock(
                        "DATA_GENERATOR",
                        name,
                        Map.of("recordsNumber", "1", "generate", code),
                        List.of(),
                        List.of(outlet))
                .output(0);
    }

    /** Likewise, for each row of a flow. */
    Flow query(String name, Flow rows, List<String> declarations, List<String> statements) {
        return transform(name, rows, QUERY, declarations, statements);
    }

    /** The SQL that {@code send} makes from each run of rows with equal keys, after {@code append} has seen them. */
    Flow queryOfGroups(String name, Flow rows, String key, String variables, String append, String send, String clean) {
        Map<String, String> attributes =
                new TreeMap<>(key.isEmpty() ? Map.of() : Map.of("key", key, "order", "Ignore"));
        attributes.put(
                "denormalize",
                program(
                        List.of(variables),
                        CtlText.function("integer append()", append, "return OK;") + "\n"
                                + CtlText.transform(send, "return OK;") + "\n"
                                + CtlText.function("void clean()", clean)));
        return steps.stock("DENORMALIZER", name, attributes, List.of(rows), List.of(QUERY))
                .output(0);
    }

    Flow transform(String name, Flow rows, Outlet output, List<String> declarations, List<String> statements) {
        String code = program(declarations, CtlText.transform(returning(statements)));
        return steps.stock("REFORMAT", name, Map.of("transform", code), List.of(rows), List.of(output))
                .output(0);
    }

    /** Runs the statements for each row, and gives nothing. */
    Step take(String name, Flow rows, String... statements) {
        String code = program(List.of(), CtlText.transform(String.join("\n", statements), "return SKIP;"));
        return steps.stock("REFORMAT", name, Map.of("transform", code), List.of(rows), List.of(QUERY));
    }

    private static String returning(List<String> statements) {
        return String.join("\n", statements) + "\nreturn OK;";
    }

    private static String program(List<String> declarations, String functions) {
        List<String> parts = new ArrayList<>(declarations);
        parts.add(functions);
        if (parts.stream().anyMatch(part -> part.contains("quote("))) {
            parts.add(0, Sql.QUOTE);
        }
        return CtlText.program(parts.toArray(String[]::new));
    }

    /** Runs scripts. In a shared session it leaves the commit to a later node. */
    Step run(String name, Session session, Flow scripts) {
        Map<String, String> attributes = new TreeMap<>(FROM_PORT);
        attributes.put("dbConnection", session.connection());
        attributes.put("inTransaction", session.shared() ? "never_commit" : "set");
        return steps.stock("DB_EXECUTE", name, attributes, List.of(scripts), List.of());
    }

    /** The user's DB_EXECUTE, with its script from a flow. */
    Step run(Node user, Flow scripts) {
        Node node = user.without("sqlQuery");
        for (Map.Entry<String, String> attribute : new TreeMap<>(FROM_PORT).entrySet()) {
            node = node.with(attribute.getKey(), attribute.getValue());
        }
        return steps.changed(node, List.of(scripts), new TreeMap<>());
    }

    Flow read(String name, Session session, Flow queries, Outlet result) {
        Map<String, String> attributes = new TreeMap<>(FROM_PORT);
        attributes.put("dbConnection", session.connection());
        attributes.put("autoCommit", String.valueOf(!session.shared()));
        attributes.put("fetchSize", "5000");
        return steps.stock("DB_INPUT_TABLE", name, attributes, List.of(queries), List.of(result))
                .output(0);
    }

    static String skipUnless(String condition) {
        return "if (!(" + condition + ")) {\n\treturn SKIP;\n}";
    }

    /** CTL for a short digest of a CTL text. */
    static String digest(String text) {
        return "left(byte2hex(sha256(str2byte(" + text + ", \"UTF-8\"))), 16)";
    }
}
