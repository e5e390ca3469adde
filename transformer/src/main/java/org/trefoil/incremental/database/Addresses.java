package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.emit.CtlText;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Finds out at run time where each connection leads, since a parameter or a linked file may name another database by
 * then. The engine cannot add a setting to a linked connection, and a copy would miss its edits, so only the nodes of an
 * inline connection share a session.
 */
final class Addresses {
    private static final String URL_IN_FILE = "(?sm).*^[ \\t]*dbURL[ \\t]*[=:][ \\t]*([^\\r\\n]*).*";
    private static final Outlet FILE = Outlet.of(new Schema(
            "trefoil_connection",
            List.of(Field.of("text", FieldType.STRING).with("eofAsDelimiter", "true")),
            Map.of("type", "delimited")));

    private final TableSteps site;
    private final Map<Database, String> places = new LinkedHashMap<>();

    Addresses(TableSteps site) {
        this.site = site;
    }

    Session session(Database database, String purpose) {
        String place =
                places.computeIfAbsent(database, unused -> "dictionary." + site.entry("place" + (places.size() + 1)));
        return database.link().isPresent()
                ? new Session(database.connection().id(), false, place)
                : new Session(database.copy(site.builder(), purpose), true, place);
    }

    /** One query, which the statements make once all places are known. */
    Flow then(TableSteps at, String name, String... statements) {
        List<String> code = new ArrayList<>();
        List<String> files = new ArrayList<>();
        places.forEach((database, place) -> {
            if (database.link().isPresent()) {
                String url =
                        "replace(replace($in.0.text, " + Ctl.quote(URL_IN_FILE) + ", \"$1\"), \"[\\\\\\\\]\", \"\")";
                files.add(database.link().get());
                code.add(0, "if (seen == " + files.size() + ") {\n\t" + locate(database, place, url) + "\n}");
            } else {
                code.add(locate(
                        database,
                        place,
                        Ctl.quote(cut(database.connection().raw("dbURL").orElseThrow()))));
            }
        });
        String function = CtlText.function(
                "string placeOf(string url, string start)",
                "string place = replace(resolveParams(replace(url, \"[?;].*\", \"\")), \"[?;].*|//.*@\", \"\");",
                "return startsWith(place, start) ? " + TableSteps.digest("place") + " : null;");
        if (files.isEmpty()) {
            code.addAll(List.of(statements));
            return at.query(name, List.of(function), code);
        }
        code.add(0, "seen = seen % " + files.size() + " + 1;");
        code.add(TableSteps.skipUnless("seen == " + files.size()));
        code.addAll(List.of(statements));
        Map<String, String> attributes =
                Map.of("fileURL", String.join(";", files), "charset", "ISO-8859-1", "trim", "false");
        Flow texts = at.steps()
                .stock("FLAT_FILE_READER", "Read linked connections", attributes, List.of(), List.of(FILE))
                .output(0);
        return at.query(name, texts, List.of("integer seen;\n", function), code);
    }

    /** Without the options, which may hold a password. */
    private static String cut(String url) {
        return url.replaceFirst("[?;].*", "");
    }

    private static String locate(Database database, String place, String url) {
        return place + " = placeOf(" + url + ", " + Ctl.quote(database.dialect().urlStart()) + ");";
    }
}
