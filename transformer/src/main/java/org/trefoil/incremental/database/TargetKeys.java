package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;

/**
 * Deletes the rows of a refreshed table that have an affected key, and no others. A column may alter a text: it pads or
 * cuts blanks, or folds a UUID. That does no harm while no two keys become one, so the marker notes the shape of all
 * keys: either none is altered, or all have one length (and, in a UUID column, are in upper case).
 */
final class TargetKeys {
    private final TableSteps site;
    private final Transaction transaction;
    private final Verdict verdict;
    private final Catalogue catalogue;
    private final Field field;
    private final KeyType type;
    private final Column column;
    private final String nullAffected;
    private final String altered;
    private final String width;

    TargetKeys(TableSteps site, Transaction transaction, Field field) {
        this.site = site;
        this.transaction = transaction;
        this.verdict = transaction.verdict();
        this.catalogue = transaction.catalogue();
        this.field = field;
        this.type = KeyType.of(field).orElseThrow();
        this.column = transaction.table().insert().column(field.name());
        this.nullAffected = site.variable("null_affected");
        this.altered = site.variable("keys_altered");
        this.width = site.variable("keys_width");
    }

    /** A WHEN clause for the catalogue. */
    String objection() {
        return Sql.when(type.isMisstored(catalogue.attribute(column, "kind")), ambiguity());
    }

    private String ambiguity() {
        return "the column of " + field.name() + " may store different values as one";
    }

    /** CTL for whether the rows without a key are affected. */
    String isNullAffected() {
        return "!isnull(" + nullAffected + ")";
    }

    /** CTL for the shape, as the marker keeps it. */
    String shape() {
        return "nvl(" + altered + ", \"-\") + \";\" + nvl(" + width + ", \"-\")";
    }

    /** CTL that takes the shape from a text. The {@link FirstMarkers} have none. */
    String restore(String shape) {
        return """
                if (%s) {
                \tstring[] shape = split(%s ? "-;mixed" : %s, ";");
                \t%s = shape[0] == "-" ? null : shape[0];
                \t%s = shape[1] == "-" ? null : shape[1];
                }
                %s""".formatted(
                        verdict.isIncremental(), transaction.isFirstMarker(), shape, altered, width, requireDistinct());
    }

    private String requireDistinct() {
        return verdict.fullLoadIf("!isnull(" + altered + ") && " + width + " == \"mixed\"", ambiguity());
    }

    private String noting() {
        if (type == KeyType.WHOLE) {
            return "";
        }
        return "string kind;\ninteger longest;\nstring columns;\n\n"
                + CtlText.function("void note(string key)", """
                        if (columns != %s) {
                        \tcolumns = %1$s;
                        \tkind = %s;
                        \tlongest = str2integer(%s);
                        }
                        if (kind == "uuid" ? !matches(key, "%s") : endsWith(key, " ") && (kind == "char" || length(key) > longest)) {
                        \t%s = "altered";
                        }
                        if (%s != "mixed") {
                        \tstring size = kind == "uuid" && !matches(key, "%s") ? "mixed" : toString(length(key));
                        \t%6$s = nvl(%6$s, size) == size ? size : "mixed";
                        }""".formatted(
                                catalogue.all(),
                                catalogue.of(column, "kind"),
                                catalogue.of(column, "longest"),
                                KeyType.UUID,
                                altered,
                                width,
                                KeyType.UUID.toUpperCase(Locale.ROOT)));
    }

    /** @param keys in the field c1 */
    Step delete(Flow keys) {
        List<String> code = new ArrayList<>();
        code.add("if (isnull($in.0.c1)) {\n\t" + nullAffected + " = \"yes\";\n\treturn SKIP;\n}");
        if (type == KeyType.TEXT) {
            code.addAll(List.of("note($in.0.c1);", requireDistinct()));
        }
        code.add("row = " + type.literal("$in.0.c1") + ";");
        return Deletes.of(site, transaction, keys, noting(), String.join("\n", code), statement());
    }

    /** The column's own comparison finds its index, and the exact one leaves keys alone that only its collation equates. */
    private String statement() {
        Dialect dialect = transaction.table().dialect();
        String name = catalogue.name(column);
        String listed = Deletes.fromListed(dialect, 1);
        if (type == KeyType.WHOLE) {
            return deleteWhere(name + " IN (SELECT c1" + listed + ")");
        }
        String stored = "CAST(c1 AS " + catalogue.type(column) + ")";
        String fitting = listed + " WHERE CHAR_LENGTH(RTRIM(c1)) <= " + Sql.hole(catalogue.of(column, "longest"));
        return deleteWhere("%s IN (SELECT %s%s) AND %s IN (SELECT %s%3$s)"
                .formatted(name, stored, fitting, dialect.line(List.of(name)), dialect.line(List.of(stored))));
    }

    private String deleteWhere(String condition) {
        return "DELETE FROM " + transaction.table().name() + " WHERE " + condition;
    }

    /** CTL for {@link Transaction#clear}. It deletes the rows without a key, or forgets the shape in a full load. */
    String beforeClear() {
        return """
                if (%s) {
                \t%s = null;
                \t%s = null;
                } else if (%s) {
                \t%s
                \treturn OK;
                }""".formatted(
                        verdict.isFullLoad(),
                        altered,
                        width,
                        isNullAffected(),
                        TableSteps.send(deleteWhere(catalogue.name(column) + " IS NULL")));
    }

    /** The rows to insert. The keys of an incremental run have been noted as affected. */
    Flow noted(Flow rows) {
        if (type == KeyType.WHOLE) {
            return rows;
        }
        String key = "$in.0." + field.name();
        String note = "if (%s && %s && !isnull(%s)) {\n\tnote(%3$s);\n}"
                .formatted(verdict.isFullLoad(), transaction.keepsMarker(), key);
        return site.transform(
                "Note keys: " + field.name(), rows, rows.outlet(), List.of(noting()), List.of(note, CtlText.COPY));
    }
}
