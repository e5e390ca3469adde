package org.trefoil.incremental.database;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.UntouchableNodes;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Configured;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.plan.Step;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.SqlText;
import org.trefoil.sql.SqlStatement;

/**
 * Checks the rest of a graph against one replaced table. While the original's table is cleared and not yet full, only
 * steps may run that are known not to reach it. Before and after, the derived table equals the original's, and the
 * marker shows what a step has changed in it.
 */
final class Bystanders {
    private static final Set<String> QUERY_NODES = Set.of("DB_INPUT_TABLE", "DBJOIN");

    private final Graph graph;
    private final Step sink;
    private final Database database;
    private final String table;
    private final List<Script> clearing;
    private final int firstPhase;
    private final EffectFinder effects;
    private final Set<String> read = new TreeSet<>();
    private final Set<String> written = new TreeSet<>();

    /** @throws NotUnderstood if a lookup table or a switched node may reach the table */
    Bystanders(Graph graph, Step sink, Database database, String table, List<Script> clearing) {
        this.graph = graph;
        this.sink = sink;
        this.database = database;
        this.table = table;
        this.clearing = clearing;
        this.firstPhase = ReplacedTable.firstPhase(sink, clearing);
        this.effects = new EffectFinder(graph);
        Set<String> switched = UntouchableNodes.switched(graph);
        for (Node node : graph.writtenNodes()) {
            if (switched.contains(node.id()) && isMeanwhile(node) && !isHarmless(node, () -> effects.of(node))) {
                throw new NotUnderstood("writes a table that " + node.name() + " uses if a parameter says so");
            }
        }
        for (Resource lookup : graph.resources(Resource.Kind.LOOKUP_TABLE)) {
            if (mayUse(lookup) && !admitsAll(lookup, statements(lookup), false)) {
                throw new NotUnderstood("writes a table that the lookup " + lookup.name() + " may read");
            }
        }
    }

    /** @throws NotUnderstood if the step may see or change the table when the two graphs differ in it */
    void admit(Step step, Optional<Script> script) {
        Node node = step.node();
        if (step.equals(sink) || (node.raw("dbConnection").isPresent() && !mayUse(node))) {
            return;
        }
        boolean harmless;
        if (!isMeanwhile(node)) {
            harmless = !changesTable(node, script);
        } else if (script.isPresent()) {
            harmless = admitsAll(node, ownStatements(script.get()), true);
        } else {
            harmless = isHarmless(node, () -> effects.of(step));
        }
        if (!harmless) {
            throw new NotUnderstood("writes a table that " + step.name() + " may use too");
        }
    }

    Neighbours neighbours(boolean writeOthers) {
        return new Neighbours(read, written, writeOthers);
    }

    boolean mayUse(Configured user) {
        return user.raw("dbConnection").isPresent()
                && Database.connectionOf(graph, user).map(database::mayBe).orElse(true);
    }

    private boolean isMeanwhile(Node node) {
        return node.phase() >= firstPhase && node.phase() <= sink.node().phase();
    }

    /** The marker would find such a change too, but every run would be a full load. */
    private boolean changesTable(Node node, Optional<Script> script) {
        return mayUse(node)
                && script.map(Script::statements).orElse(statements(node)).stream()
                        .map(raw -> SqlNode.resolved(node, raw))
                        .anyMatch(statement -> statement.changesWhatItNames()
                                && !statement.onlyDeclares()
                                && statement.changedTable().isPresent()
                                && namesTable(statement)
                                && statement
                                        .changedTable()
                                        .get()
                                        .equalsIgnoreCase(nameParts().get(0)));
    }

    private List<String> ownStatements(Script script) {
        boolean earlier = script.step().node().phase() < sink.node().phase();
        return script.statements().stream()
                .filter(raw -> !(clearing.contains(script) && Script.clears(raw, table)))
                .filter(raw -> !(earlier && SqlNode.resolved(sink.node(), raw).onlyDeclares()))
                .toList();
    }

    private boolean isHarmless(Node node, Supplier<Effects> found) {
        if (node.raw("dbConnection").isEmpty()) {
            return found.get().unknown().isEmpty();
        }
        boolean writer = node.type().equals("DB_OUTPUT_TABLE");
        return !mayUse(node)
                || ((writer || QUERY_NODES.contains(node.type()))
                        && node.raw("url").isEmpty()
                        && admitsAll(node, statements(node), writer)
                        && (writer || found.get().unknown().isEmpty()));
    }

    /** Raw. One that is empty stands for SQL that is not known. */
    private static List<String> statements(Configured user) {
        return user.raw("sqlQuery")
                .map(script -> SqlText.split(Escapes.unescape(script), ";"))
                .orElseGet(() -> List.of(
                        user.raw("dbTable").map(name -> "INSERT INTO " + name).orElse("")));
    }

    private boolean admitsAll(Configured owner, List<String> statements, boolean mayWrite) {
        for (String raw : statements) {
            SqlStatement statement = SqlStatement.of(owner.parameters().resolve(raw));
            boolean writes = mayWrite && statement.changesWhatItNames();
            if (!owner.parameters().isResolved(raw)
                    || namesTable(statement)
                    || !(writes || statement.onlyReads() || statement.onlyAnalyzes())) {
                return false;
            }
            Stream.of(statement, SqlStatement.of(raw))
                    .flatMap(form -> form.names().stream())
                    .forEach(name -> (writes ? written : read).add(name.get(0)));
        }
        return true;
    }

    /** The table's name, and then its schema. */
    private List<String> nameParts() {
        List<List<String>> names =
                SqlStatement.of(graph.parameters().resolve(table)).names();
        return names.get(names.size() - 1);
    }

    /** A namesake in another schema is another table. */
    private boolean namesTable(SqlStatement statement) {
        List<String> own = nameParts();
        return statement.names().stream()
                .anyMatch(name -> IntStream.range(0, Math.min(2, Math.min(name.size(), own.size())))
                        .allMatch(part -> name.get(part).equalsIgnoreCase(own.get(part))));
    }
}
