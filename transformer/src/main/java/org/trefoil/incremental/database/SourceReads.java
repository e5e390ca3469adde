package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** The readers of one refresh. Those of an inline connection share a session, and so see one state of their database. */
final class SourceReads {
    /** A longer list of keys is left out of the query. All callers can do with more rows than they ask for. */
    private static final int MOST_CHARACTERS = 1_000_000;

    private final TableSteps site;
    private final Verdict verdict;
    private final Map<SourceTable, ChangeScan> scans = new LinkedHashMap<>();
    private final List<StaticRows> others = new ArrayList<>();
    private final Map<Database, Session> sessions = new LinkedHashMap<>();

    SourceReads(TableSteps site, Transaction transaction, RefreshPlan plan) {
        this.site = site;
        this.verdict = transaction.verdict();
        for (SourceTable source : plan.sources().values()) {
            Session session = sessions.computeIfAbsent(
                    source.database(), database -> transaction.addresses().session(database, "snapshot"));
            scans.put(source, new ChangeScan(site, transaction, session, source, scans.size()));
        }
        plan.part().stream()
                .filter(step -> step.inputs().isEmpty() && !plan.sources().containsKey(step))
                .forEach(reader -> others.add(new StaticRows(site, transaction, reader, count())));
    }

    int count() {
        return scans.size() + others.size();
    }

    List<Step> begin() {
        return inSharedSessions("Begin: ", database -> database.dialect().snapshot());
    }

    /** Frees the sources for later phases. */
    List<Step> end() {
        return inSharedSessions("End: ", database -> "COMMIT");
    }

    private List<Step> inSharedSessions(String purpose, Function<Database, String> statement) {
        List<Step> steps = new ArrayList<>();
        sessions.forEach((database, session) -> {
            if (session.shared()) {
                String name = purpose + database.connection().name();
                Flow script = site.query(
                        "Script: " + name,
                        TableSteps.skipUnless(session.isKnown()),
                        TableSteps.send(statement.apply(database)));
                steps.add(site.run(name, session, script));
            }
        });
        return steps;
    }

    /** Digests the static sources that are no plain tables. */
    List<Step> digests() {
        return others.stream().map(StaticRows::scan).toList();
    }

    /** CTL for after the {@link #digests}. */
    String checkDigests() {
        return others.stream().map(StaticRows::check).collect(Collectors.joining("\n"));
    }

    /** To be called once all readers are made. */
    List<Step> scan() {
        return scans.values().stream().map(ChangeScan::scan).toList();
    }

    /** CTL for the marker's new positions, each with a bar behind it. */
    String positions() {
        return Stream.concat(
                        scans.values().stream().map(ChangeScan::position),
                        others.stream().map(StaticRows::position))
                .map(position -> position + " + \"|\"")
                .collect(Collectors.joining(" + "));
    }

    /** A flow with the one field c1, which is empty in a full load. */
    Flow values(List<AffectedKeys.Values> all, Field type) {
        Outlet outlet = valuesOf(type);
        List<Flow> flows = new ArrayList<>();
        for (AffectedKeys.Values values : all) {
            flows.add(
                    values instanceof AffectedKeys.Related related
                            ? related(related, outlet)
                            : changed((AffectedKeys.Changed) values, outlet));
        }
        return flows.isEmpty()
                ? site.blankRowIf("No changes", outlet, "false")
                : site.steps().gather("Affected " + type.name(), flows);
    }

    private static Outlet valuesOf(Field type) {
        return Outlet.of(Schema.of("trefoil_values", List.of(type.bare().renamed("c1"))));
    }

    /** The user's condition is left out, because a row that no longer meets it is a change. */
    private Flow changed(AffectedKeys.Changed changed, Outlet outlet) {
        SourceTable source = changed.source();
        String name = changed.field() + " of " + source.reader().name();
        String rows =
                " FROM " + source.changedRows() + " WHERE " + scanOf(source).since();
        Flow query = site.query(
                "Query: changed " + name,
                TableSteps.skipUnless(verdict.isIncremental()),
                TableSteps.send(distinct(source, changed.field(), rows)));
        return site.read("Changed " + name, scanOf(source).session(), query, outlet);
    }

    /** DISTINCT would keep one of the texts that a collation equates. */
    private String distinct(SourceTable source, String field, String rows) {
        String column = scanOf(source).searched(field);
        boolean text = source.field(field).type() == FieldType.STRING;
        return "SELECT " + column + rows + " GROUP BY " + column
                + (text ? ", " + source.database().dialect().line(List.of(column)) : "");
    }

    private Flow related(AffectedKeys.Related related, Outlet outlet) {
        SourceTable source = related.source();
        String name = related.field() + " of " + source.reader().name() + " at changed " + related.by();
        Flow among = values(related.among(), source.field(related.by()));
        UnaryOperator<String> sql =
                condition -> distinct(source, related.field(), source.query().restricted(condition));
        Flow query = query(name, source, related.by(), among, "c1", sql, "return SKIP;");
        return site.read("Related " + name, scanOf(source).session(), query, outlet);
    }

    /** At least the rows whose field has a value that {@code keys} brings. In a full load all, if any key comes. */
    Flow rows(SourceTable source, Outlet outlet, String field, Flow keys, String keyField) {
        String name = source.reader().name();
        String whole = TableSteps.send(source.query().written()) + "\n\treturn OK;";
        Flow query = query(name + " by " + field, source, field, keys, keyField, source.query()::rows, whole);
        Step reader = site.read(name, scanOf(source).session(), query, outlet).step();
        return reader.from(source.reader()
                        .provenance()
                        .derived(Provenance.Role.DELTA, "Magic Updates", "Only the needed rows leave the database."))
                .output(0);
    }

    Flow whole(SourceTable source, Outlet outlet) {
        String name = source.reader().name();
        Flow query = site.query("Query: " + name, TableSteps.send(source.query().written()));
        return site.read(name, scanOf(source).session(), query, outlet);
    }

    /** One query for all keys, so that a column without an index is scanned once, and no row comes twice. */
    private Flow query(
            String name,
            SourceTable source,
            String field,
            Flow keys,
            String keyField,
            UnaryOperator<String> sql,
            String inFullLoad) {
        String column = scanOf(source).searched(field);
        String value = "$in.0." + keyField;
        KeyType type = KeyType.of(keys.schema().field(keyField)).orElseThrow();
        // A UUID column refuses other texts, and holds none.
        String possible = type == KeyType.WHOLE
                ? ""
                : "\n\t&& (%s != \"uuid\" || matches(%s, \"%s\"))"
                        .formatted(scanOf(source).kind(field), value, KeyType.UUID);
        String append = """
                if (isnull(%s)) {
                \twantsNull = true;
                } else if (%s && characters <= %d%s) {
                \tstring literal = %s;
                \tif (!containsKey(wanted, literal)) {
                \t\twanted[literal] = true;
                \t\tcharacters += length(literal) + 1;
                \t}
                }""".formatted(value, verdict.isIncremental(), MOST_CHARACTERS, possible, type.literal(value));
        String send = """
                if (%s) {
                \t%s
                }
                string condition = "1 = 0";
                if (characters > %d) {
                \tcondition = "1 = 1";
                } else if (length(wanted) > 0) {
                \tcondition = %s;
                }
                if (wantsNull) {
                \tcondition = %s;
                }
                %s""".formatted(
                        verdict.isFullLoad(),
                        inFullLoad,
                        MOST_CHARACTERS,
                        Sql.ctl(column + " IN (" + Sql.hole("join(\",\", getKeys(wanted))") + ")"),
                        Sql.ctl("(" + Sql.hole("condition") + " OR " + readsAsNull(column, source.field(field)) + ")"),
                        TableSteps.send(sql.apply(Sql.hole("condition"))));
        return site.queryOfGroups(
                "Query: " + name,
                keys,
                "",
                "map[string, boolean] wanted;\nboolean wantsNull;\ninteger characters;\n",
                append,
                send,
                "clear(wanted);\nwantsNull = false;\ncharacters = 0;");
    }

    /** The smallest whole number is null in a field. */
    private static String readsAsNull(String column, Field field) {
        return column + " IS NULL"
                + switch (field.type()) {
                    case INTEGER -> " OR " + column + " = " + Integer.MIN_VALUE;
                    case LONG -> " OR " + column + " = " + Long.MIN_VALUE;
                    default -> "";
                };
    }

    private ChangeScan scanOf(SourceTable source) {
        return Objects.requireNonNull(scans.get(source));
    }
}
