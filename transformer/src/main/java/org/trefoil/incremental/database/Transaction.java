package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.document.Parameters;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Digest;

/** The steps that change a replaced table and its marker. On an inline connection they are one transaction. */
final class Transaction {
    private static final Map<String, String> BATCHED = Map.of("batchMode", "true", "batchSize", "1000");

    private final TableSteps site;
    private final ReplacedTable table;
    private final Addresses addresses;
    private final Session session;
    private final Verdict verdict;
    private final Clearing clearing;
    private final Catalogue catalogue;
    private final Marker marker;
    private final String stamp;
    private final String rows;
    private final String positions;
    private final String definition;

    Transaction(TableSteps site, ReplacedTable table) {
        this.site = site;
        this.table = table;
        this.addresses = new Addresses(site);
        this.session = addresses.session(table.database(), table.sink().node().id());
        this.verdict = new Verdict(site.variable("full_load"));
        this.clearing = new Clearing(site, table, verdict);
        this.catalogue = new Catalogue(table.dialect(), table.name(), site.variable("columns"));
        this.marker = new Marker(site, table, catalogue);
        this.stamp = site.variable("stamp");
        this.rows = site.variable("rows");
        this.positions = site.variable("positions");
        this.definition = site.variable("definition");
    }

    Verdict verdict() {
        return verdict;
    }

    Addresses addresses() {
        return addresses;
    }

    Catalogue catalogue() {
        return catalogue;
    }

    ReplacedTable table() {
        return table;
    }

    /** CTL for whether the run keeps a marker. */
    String keepsMarker() {
        return catalogue.isKnown();
    }

    /** CTL for the rows that the table had after the last run. */
    String rowCount() {
        return "str2long(" + rows + ")";
    }

    /** CTL for the positions of the last run. */
    String positions() {
        return positions;
    }

    /** CTL for whether the marker is one of the {@link FirstMarkers}, or missing. */
    String isFirstMarker() {
        return "isnull(" + definition + ")";
    }

    /**
     * Locks the marker. To be called once the {@link #catalogue} has been asked for all facts.
     *
     * @param objections more WHEN clauses for the catalogue
     */
    Step open(String objections) {
        String lock = marker.lock();
        Flow query = site.query(
                "Columns query: " + name(),
                TableSteps.skipUnless("!" + clearing.isAsOriginal()),
                TableSteps.send(catalogue.query(clearing.objections(catalogue) + objections)));
        Flow answer = site.read("Columns: " + name(), session, query, Catalogue.ANSWER);
        List<String> code = List.of(catalogue.take(verdict), TableSteps.skipUnless(keepsMarker()), lock);
        return run("Lock: " + name(), site.query("Lock script: " + name(), answer, List.of(), code));
    }

    /**
     * Reads and judges the marker. A run that is a full load before that leaves no state to build on.
     *
     * @param design all fixed text that the table's rows depend on
     * @param parameters those whose values they depend on
     * @param refreshed whether the sources tell their changes
     * @param checks more CTL
     */
    Step check(String design, Set<String> parameters, boolean refreshed, String checks) {
        List<String> settings = new ArrayList<>(table.database().address());
        settings.add(new TreeMap<>(table.sink().node().settings()).toString());
        Set<String> names = new TreeSet<>(parameters);
        settings.forEach(raw -> names.addAll(Parameters.references(raw)));
        List<String> code = new ArrayList<>();
        code.add("string text = " + Ctl.quote(Digest.ofText(design + settings))
                + " + date2str(long2date(0L), \" zzzz MMMM\");");
        names.forEach(name -> code.add("text += \"|\" + " + CtlText.parameter(name) + ";"));
        code.add(
                stamp + " = " + verdict.isIncremental() + " ? byte2hex(sha256(str2byte(text, \"UTF-8\"))) : \"none\";");
        code.add(rows + " = nvl($in.0.rows, \"0\");");
        code.add(positions + " = $in.0.positions;");
        code.add(definition + " = $in.0.definition;");
        code.add(verdict.fullLoadIf("isnull($in.0.stamp)", "the table has no state yet"));
        code.add(verdict.fullLoadIf(marker.isUnfinished(), "the last run did not finish"));
        code.add(verdict.fullLoadIf(
                "!" + isFirstMarker() + " && " + definition + " != " + newDefinition(),
                "the definition of the table has changed"));
        code.add(verdict.fullLoadIf("isnull($in.0.intact)", "something else has changed the table"));
        code.add(verdict.fullLoadIf("$in.0.stamp != " + stamp, "the code, a parameter or a record has changed"));
        code.add(checks);
        Flow stored = ask("State: " + name(), keepsMarker(), marker.read(refreshed), Marker.STORED);
        return site.take("Check state: " + name(), stored, code.toArray(String[]::new));
    }

    private String newDefinition() {
        return TableSteps.digest(catalogue.definition());
    }

    /** Sends a query if a CTL condition holds. */
    Flow ask(String name, String condition, String sql, Outlet result) {
        Flow query = site.query("Query: " + name, TableSteps.skipUnless(condition), TableSteps.send(sql));
        return site.read(name, session, query, result);
    }

    Step run(String name, Flow scripts) {
        return site.run(name, session, scripts);
    }

    /**
     * Empties the table in a full load. The verdict is final by then.
     *
     * @param before more CTL, which may send other SQL in an incremental run and return
     */
    Step clear(String before) {
        String clear = Sql.either(
                session.isKnown(),
                table.dialect().clear(table.name(), table.isTruncated()),
                "DELETE FROM " + table.name());
        return run(
                "Clear: " + name(),
                site.query(
                        "If full load: " + name(),
                        before,
                        TableSteps.skipUnless(verdict.isFullLoad()),
                        "printLog(warn, resolveParams(\"full load: \" + " + verdict.reason() + ") + "
                                + Ctl.quote(" (" + name() + ")") + ");",
                        TableSteps.skipUnless("!(" + clearing.isDone() + ")"),
                        TableSteps.send(clear)));
    }

    /** The user's writer. Without batches, the engine would leave PostgreSQL a savepoint for each row. */
    Step insert(Flow rows) {
        Step sink = table.sink();
        Map<String, String> attributes = new LinkedHashMap<>(sink.node().attributes());
        if (!sink.node().flag("batchMode", false)) {
            attributes.putAll(new TreeMap<>(BATCHED));
        }
        // The largest number means never, and the other means once, at the end.
        attributes.put("commit", String.valueOf(session.shared() ? Integer.MAX_VALUE : 2_000_000_000));
        attributes.put("dbConnection", session.connection());
        attributes.put("errorAction", "ROLLBACK");
        return sink.reading(List.of(rows))
                .as(sink.node().withAttributes(attributes))
                .from(site.steps().provenance());
    }

    /**
     * A node commits, because the engine only warns when its own commit at the end of a graph fails. The variables are
     * emptied, since the engine logs them.
     */
    Step commit(String newPositions) {
        String write = Sql.script(marker.write(session, stamp, newPositions, newDefinition()));
        Flow script = site.query(
                "New state: " + name(), TableSteps.send(Sql.either(keepsMarker(), write, "") + "COMMIT"), site.reset());
        return run("Commit: " + name(), script);
    }

    /** Adds the run's first stage. To be called last. */
    Clearing start() {
        clearing.decide(addresses, session);
        return clearing;
    }

    private String name() {
        return table.sink().name();
    }
}
