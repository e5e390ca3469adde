package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/**
 * Decides before the user's script whether a table may keep its rows. If not, the script empties it in its own phase and
 * order, and the run does what the original does.
 */
final class Clearing {
    private final TableSteps site;
    private final ReplacedTable table;
    private final Verdict verdict;
    private final String asOriginal;

    Clearing(TableSteps site, ReplacedTable table, Verdict verdict) {
        this.site = site;
        this.table = table;
        this.verdict = verdict;
        this.asOriginal = site.variable("as_original");
    }

    /** CTL for whether the run keeps no marker. */
    String isAsOriginal() {
        return "!isnull(" + asOriginal + ")";
    }

    /** CTL for whether the user's script has emptied the table. */
    String isDone() {
        return table.clearing().isEmpty() ? "false" : isAsOriginal();
    }

    /** WHEN clauses with the reasons to do as the original does. */
    String objections(Catalogue catalogue) {
        Dialect dialect = table.dialect();
        String filled = table.insert().filled().stream().map(catalogue::is).collect(Collectors.joining(" OR "));
        return dialect.objections(table.name(), table.neighbours())
                + Sql.when(
                        "NOT " + dialect.may(table.name(), "SELECT", "DELETE"),
                        "the account may not read and delete the table's rows")
                + Sql.when(
                        "NOT COALESCE(" + dialect.mayCreate(Marker.TABLE) + ", FALSE) AND NOT "
                                + dialect.may(Marker.TABLE, "SELECT", "INSERT", "UPDATE"),
                        "the account may neither create nor write the table " + Marker.TABLE)
                + Sql.when(
                        "COUNT(CASE WHEN varies AND NOT (" + filled + ") THEN 1 END) > 0",
                        "a column that the insert leaves out has a default which may differ in each load");
    }

    /** Adds the first stage of a run. To be called once all variables are declared. */
    void decide(Addresses addresses, Session session) {
        TableSteps before = site.inPhase(table.firstPhase() - 1);
        String name = table.sink().name();
        Catalogue catalogue = new Catalogue(table.dialect(), table.name(), "");
        Flow query = addresses.then(
                before,
                "Start: " + name,
                site.reset(),
                "if (!" + session.isKnown() + ") {",
                "\t" + object(Ctl.quote("the connection now names another kind of database")),
                "\treturn SKIP;\n}",
                TableSteps.send(catalogue.query(objections(catalogue))));
        // The user's connection commits, so that this reader holds no lock while the script runs.
        Session own = new Session(table.database().connection().id(), false, session.place());
        Flow answer = before.read("Inspect: " + name, own, query, Catalogue.ANSWER);
        before.stage(before.take("May keep rows: " + name, answer, object("$in.0.objection")));
    }

    private String object(String reason) {
        return asOriginal + " = " + reason + "; " + verdict.fullLoad(asOriginal);
    }

    boolean concerns(Step script) {
        return table.isClearedBy(script);
    }

    /** The user's script, which empties each of the tables only if that may not keep its rows. */
    static Step script(Step step, List<Clearing> tables) {
        Script script = Script.of(step).orElseThrow();
        List<String> code = new ArrayList<>(List.of("string script;"));
        for (String statement : script.statements()) {
            String add = "script += " + Ctl.quote(statement + "\n" + script.delimiter() + "\n") + ";";
            code.add(tables.stream()
                    .filter(clearing -> Script.clears(statement, clearing.table.name()))
                    .map(clearing -> "if (" + clearing.isAsOriginal() + ") {\n\t" + add + "\n}")
                    .findFirst()
                    .orElse(add));
        }
        code.add(TableSteps.skipUnless("script != \"\""));
        code.add("$out.0.sql = script;");
        TableSteps site = tables.get(0).site.inPhase(step.node().phase());
        return site.run(step.node(), site.query("Script: " + step.name(), List.of(), code));
    }
}
