package org.trefoil.incremental.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.incremental.operator.Net;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Settings;
import org.trefoil.settings.Target;

/** Proves that a writer replaces its table: the table is cleared first, and nothing else in the graph depends on that. */
public final class ReplacedTables {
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
                .filter(Net::compares)
                .orElseThrow(() -> new NotUnderstood("has a record that is unknown, or holds lists, maps or variants"));
        Insert insert = Insert.of(sink.node(), schema);
        List<Script> clearing = scripts.values().stream()
                .filter(script -> clears(script, sink, insert.table()))
                .toList();
        if (clearing.isEmpty() && mode.isEmpty()) {
            throw new NotUnderstood("adds to a table that no earlier phase clears with a plain DELETE or TRUNCATE");
        }
        Bystanders bystanders = new Bystanders(graph, sink, database, insert.table(), clearing);
        plan.steps().forEach(step -> bystanders.admit(step, Optional.ofNullable(scripts.get(step))));
        boolean writeOthers = plan.steps().stream()
                .anyMatch(step -> !step.equals(sink) && bystanders.mayUse(step.node()) && writesBeside(step, insert));
        return new ReplacedTable(
                sink,
                database,
                insert,
                declared.map(Target::key).orElse(List.of()),
                clearing,
                bystanders.neighbours(writeOthers));
    }

    private static boolean clears(Script script, Step sink, String table) {
        Node node = script.step().node();
        return node.phase() < sink.node().phase()
                && node.raw("dbConnection").equals(sink.node().raw("dbConnection"))
                && script.statements().stream().anyMatch(statement -> Script.clears(statement, table));
    }

    /** Whether the step is a script that at most creates what is missing, so that nothing is to be gained from it. */
    public static boolean onlyDeclares(Step step) {
        return Script.of(step)
                .filter(script -> script.onlyDeclaresBeside(statement -> false))
                .isPresent();
    }

    /** Whether the step may change anything outside the graph, besides clearing or declaring the table. */
    static boolean writesBeside(Step step, Insert insert) {
        Script script = Script.of(step).orElse(null);
        if (script != null) {
            return !script.onlyDeclaresBeside(statement -> Script.clears(statement, insert.table()));
        }
        return step.node().type().equals("DB_EXECUTE")
                || step.operator() instanceof Operator.Sink
                || (step.operator() instanceof Operator.Opaque
                        && !step.node().type().equals("DBJOIN"));
    }
}
