package org.trefoil.incremental.database;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** The steps that run a source's {@link Scan}. A source that the catalogue objects to gets no position. */
final class ChangeScan {
    private final TableSteps site;
    private final Transaction transaction;
    private final Session session;
    private final ScannedTable table;
    private final int index;
    private final String since;
    private final String position;
    private final Set<String> searched = new TreeSet<>();

    /** @param index the source's place in the marker's positions */
    ChangeScan(TableSteps site, Transaction transaction, Session session, SourceTable source, int index) {
        this.site = site;
        this.transaction = transaction;
        this.session = session;
        this.index = index;
        this.since = site.variable("since" + index);
        this.position = site.variable("position" + index);
        Dialect dialect = source.database().dialect();
        Catalogue catalogue = new Catalogue(dialect, source.query().table(), site.variable("columns" + index));
        Catalogue log = source.changes() instanceof Changes.ChangeTable
                ? new Catalogue(dialect, source.changedRows(), site.variable("log" + index))
                : catalogue;
        this.table = new ScannedTable(source, catalogue, log, transaction.verdict());
    }

    Session session() {
        return session;
    }

    /** The SQL condition that the changed rows meet. */
    String since() {
        return Sql.hole(since);
    }

    /** CTL for the new position. Its last part is a digest of the table's definition and address. */
    String position() {
        return "nvl(" + position + ", \"-\")";
    }

    /** The column of a field, whose type must then compare as the field does. */
    String searched(String field) {
        searched.add(field);
        return table.column(field);
    }

    /** CTL for the kind of a field's column. */
    String kind(String field) {
        return table.catalogue().of(table.source().query().column(field), "kind");
    }

    /** To be called once all queries are made. */
    Step scan() {
        Scan scan = Scans.of(table);
        Verdict verdict = table.verdict();
        String name = table.reader();
        boolean hasLog = !table.log().equals(table.catalogue());
        String definition =
                TableSteps.digest(session.place() + " + " + table.catalogue().definition() + " + " + table.hasVersions()
                        + (hasLog ? " + " + table.log().definition() : ""));
        String old = old(definition);
        String values = scan.values().values().stream()
                .map(value -> "CAST(" + value + " AS VARCHAR)")
                .collect(Collectors.joining(",\n"));
        String send = TableSteps.send("SELECT " + values + "\nFROM " + scan.from());
        String judgement = String.join(
                "\n",
                old,
                verdict.fullLoadIf(
                        "!checked && !" + transaction.isFirstMarker(), "the definition of " + name + " has changed"),
                scan.judgement(),
                position + " = " + String.join(" + \";\" + ", scan.position()) + " + \";\" + definition;",
                "if (" + verdict.isIncremental() + ") {",
                "\tif (!checked) {\n\t\told = stored;\n\t}",
                "\t" + since + " = checked ? " + scan.since() + "\n\t\t: " + FirstMarkers.since(table.source())
                        + ";\n}");

        Flow query = site.query(
                "Columns query: " + name,
                TableSteps.skipUnless(transaction.keepsMarker()),
                verdict.fullLoadIf(
                        "!" + session.isKnown(), "the connection of " + name + " now names another kind of database"),
                TableSteps.skipUnless(session.isKnown()),
                TableSteps.send(table.catalogue().query(objections())));
        Catalogue last = table.catalogue();
        if (hasLog) {
            String unreadable = Sql.when(
                    "NOT " + table.dialect().may(table.source().changedRows(), "SELECT"),
                    "the account may not read the change table of " + name);
            query = next(
                    "Log query: " + name,
                    query,
                    last,
                    TableSteps.send(table.log().query(unreadable)));
            last = table.log();
        }
        query = next("Scan query: " + name, query, last, old + "\n" + send);
        Outlet findings =
                TableSteps.texts("trefoil_scan", scan.values().keySet().toArray(String[]::new));
        return site.take("Position: " + name, site.read("Scan: " + name, session, query, findings), judgement);
    }

    /** Sends a catalogue's query, and goes on if it has no objection. */
    private Flow next(String name, Flow query, Catalogue catalogue, String statements) {
        Flow answer = site.read("Columns: " + table.reader(), session, query, Catalogue.ANSWER);
        return site.query(
                name,
                answer,
                List.of(),
                List.of(catalogue.take(table.verdict()), TableSteps.skipUnless(catalogue.isKnown()), statements));
    }

    /** CTL that declares {@code old}, and whether the run is {@code checked} against it. It asks no verdict, which may change. */
    private String old(String definition) {
        return """
                string definition = %s;
                string[] all = split(nvl(%s, "-"), "[|]");
                string[] stored = split(length(all) > %d ? all[%3$d] + ";-" : "-;-", ";");
                boolean checked = stored[length(stored) - 2] == definition;
                string[] old = checked ? stored : split(%s, ";");""".formatted(definition, transaction.positions(), index, Ctl.quote("-;".repeat(Scan.MOST_PARTS)));
    }

    private String objections() {
        return searched.stream()
                .map(field -> Sql.when(
                        KeyType.of(table.source().field(field))
                                .orElseThrow()
                                .isMisread(table.catalogue()
                                        .attribute(table.source().query().column(field), "kind")),
                        field + " in " + table.reader() + " has a column type that compares otherwise than its field"))
                .collect(Collectors.joining());
    }
}
