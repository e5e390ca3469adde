package org.trefoil.incremental.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.component.Untouchable;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Configured;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.incremental.feed.NetChanges;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Target;

/** Proves that a writer replaces its table: the table is cleared first, and nothing else in the graph touches it. */
public final class ReplacedTables {
    private static final Set<String> RUN_OTHER_CODE = Set.of(
            "RUN_GRAPH",
            "EXECUTE_GRAPH",
            "EXECUTE_JOBFLOW",
            "EXECUTE_SCRIPT",
            "SYS_EXECUTE",
            "SUBGRAPH",
            "JAVA_EXECUTE");

    private final Graph graph;
    private final Settings settings;
    private final Plan plan;
    private final Map<Step, Script> scripts = new LinkedHashMap<>();

    public ReplacedTables(Graph graph, Settings settings, Plan plan) {
        this.graph = graph;
        this.settings = settings;
        this.plan = plan;
        plan.steps().forEach(step -> Script.of(step).ifPresent(script -> scripts.put(step, script)));
    }

    public static boolean isTableWriter(Step step) {
        return step.node().type().equals("DB_OUTPUT_TABLE") && step.operator() instanceof Operator.Sink;
    }

    /** @throws NotUnderstood if there is no proof */
    public ReplacedTable of(Step sink) {
        Optional<Target> declared = settings.target(graph, sink.node().id());
        Optional<Target.Mode> mode = declared.flatMap(Target::mode);
        if (mode.equals(Optional.of(Target.Mode.APPEND))) {
            throw new NotUnderstood("is declared to append");
        }
        Database database = Database.of(graph, sink.node());
        Schema schema = sink.input(0)
                .outlet()
                .schema()
                .filter(NetChanges::compares)
                .orElseThrow(() -> new NotUnderstood("has a record that is unknown, or holds lists, maps or variants"));
        Insert insert = Insert.of(sink.node(), schema);
        Optional<Script> clearing = scripts.values().stream()
                .filter(script -> clears(script, sink, insert.table()))
                .findFirst();
        if (clearing.isEmpty() && mode.isEmpty()) {
            throw new NotUnderstood("adds to a table that no earlier phase clears with a plain DELETE or TRUNCATE");
        }
        int from = clearing.map(Script::step).orElse(sink).node().phase();
        requireAlone(sink, database, insert.table(), from);
        boolean truncates = clearing.stream()
                .flatMap(script -> script.statements().stream())
                .anyMatch(statement -> Script.clears(statement, insert.table())
                        && statement.toLowerCase(Locale.ROOT).startsWith("truncate"));
        boolean neighbours = plan.steps().stream()
                .anyMatch(step -> !step.equals(sink) && mayUse(step.node(), database) && writesBeside(step, insert));
        return new ReplacedTable(
                sink, database, insert, declared.map(Target::key).orElse(List.of()), truncates, neighbours);
    }

    private static boolean clears(Script script, Step sink, String table) {
        Node node = script.step().node();
        return node.phase() < sink.node().phase()
                && node.raw("dbConnection").equals(sink.node().raw("dbConnection"))
                && script.statements().stream().anyMatch(statement -> Script.clears(statement, table));
    }

    /** Whether the step is a script that clears the table. */
    public boolean clears(Step step, ReplacedTable table) {
        Script script = scripts.get(step);
        return script != null && clears(script, table.sink(), table.name());
    }

    /** Whether the step is a script that at most creates what is missing, so that nothing is to be gained from it. */
    public boolean onlyDeclares(Step step) {
        Script script = scripts.get(step);
        return script != null && script.statements().stream().allMatch(Script::onlyDeclares);
    }

    /** A script that clears some of the tables, which now does so only where they cannot take changes. */
    public Step sparing(Step step, List<ReplacedTable> tables) {
        return Objects.requireNonNull(scripts.get(step))
                .rewritten(statement -> tables.stream()
                        .filter(table -> clears(step, table) && Script.clears(statement, table.name()))
                        .map(ReplacedTable::clearIfEntangled)
                        .findFirst()
                        .orElse(statement));
    }

    /** Whether the step may change anything outside the graph, besides clearing or declaring the table. */
    boolean writesBeside(Step step, Insert insert) {
        Script script = scripts.get(step);
        if (script != null) {
            return !script.statements().stream()
                    .allMatch(statement -> Script.onlyDeclares(statement) || Script.clears(statement, insert.table()));
        }
        return step.node().type().equals("DB_EXECUTE")
                || step.operator() instanceof Operator.Sink
                || (step.operator() instanceof Operator.Opaque
                        && !step.node().type().equals("DBJOIN"));
    }

    Plan plan() {
        return plan;
    }

    private boolean mayUse(Configured user, Database database) {
        return user.raw("dbConnection").isPresent()
                && Database.connectionOf(graph, user).map(database::mayBe).orElse(true);
    }

    private void requireAlone(Step sink, Database database, String table, int from) {
        String name = graph.parameters().resolve(table);
        for (Step step : plan.steps()) {
            int phase = step.node().phase();
            boolean meanwhile = phase >= from && phase <= sink.node().phase();
            if (!step.equals(sink) && touches(step, sink, database, table, meanwhile)) {
                throw new NotUnderstood("writes a table that " + step.name() + " may use too");
            }
        }
        Set<String> switched = Untouchable.switched(graph);
        for (Node node : graph.writtenNodes()) {
            if (switched.contains(node.id())
                    && mayUse(node, database)
                    && (node.raw("url").isPresent() || mentions(node, name))) {
                throw new NotUnderstood("writes a table that " + node.name() + " uses if a parameter says so");
            }
        }
        for (Resource lookup : graph.resources(Resource.Kind.LOOKUP_TABLE)) {
            if (mayUse(lookup, database) && mentions(lookup, name)) {
                throw new NotUnderstood("writes a table that the lookup " + lookup.name() + " may read");
            }
        }
    }

    /** @param meanwhile whether the step runs while the original's table is cleared and not yet full */
    private boolean touches(Step step, Step sink, Database database, String table, boolean meanwhile) {
        Node node = step.node();
        String name = graph.parameters().resolve(table);
        if (node.raw("dbConnection").isEmpty()) {
            boolean unknown = step.operator() instanceof Operator.Opaque;
            boolean bulk = node.type().endsWith("_DATA_WRITER");
            boolean runsCode = RUN_OTHER_CODE.contains(node.type())
                    || (step.inputs().isEmpty() && step.outputs().isEmpty());
            return (meanwhile && runsCode) || ((unknown || bulk) && mentions(node, name));
        }
        if (!mayUse(node, database)) {
            return false;
        }
        Script script = scripts.get(step);
        if (script == null) {
            return node.type().equals("DB_EXECUTE") || node.raw("url").isPresent() || mentions(node, name);
        }
        boolean earlier = node.phase() < sink.node().phase();
        return script.statements().stream()
                .filter(statement -> !(clears(script, sink, table) && Script.clears(statement, table)))
                .map(graph.parameters()::resolve)
                .filter(statement -> !(earlier && Script.onlyDeclares(statement)))
                .anyMatch(statement -> mentions(statement, name) || (meanwhile && !Script.isDirect(statement)));
    }

    private boolean mentions(Configured user, String table) {
        return user.attributes().keySet().stream()
                .filter(key -> !key.startsWith("gui")
                        && !List.of("id", "name", "dbConnection").contains(key))
                .flatMap(key -> user.unescaped(key).stream())
                .anyMatch(text -> mentions(text, table));
    }

    /** A namesake in another schema is another table. */
    private boolean mentions(String text, String table) {
        String plain = table.replace("\"", "");
        String schema = Sql.lastPart(StringUtils.substringBeforeLast("." + plain, "."));
        Matcher found = Sql.pattern("(?<![\\w$])(?:(\\w++)\\.)?" + Pattern.quote(Sql.lastPart(plain)) + "(?!\\w)")
                .matcher(text.replace("\"", ""));
        return !graph.parameters().isResolved(text)
                || found.results()
                        .anyMatch(hit -> hit.group(1) == null
                                || schema.isEmpty()
                                || hit.group(1).equalsIgnoreCase(schema));
    }
}
