package org.trefoil.runner.database;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.AutoFill;
import org.trefoil.runner.file.SourceUrls;
import org.trefoil.runner.file.SourceUrls.Source;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Schema;
import org.trefoil.schema.SqlText;

/** DB_INPUT_TABLE and DB_EXECUTE. Their SQL is in an attribute, or in files, the dictionary or the input rows. */
public final class DatabaseQueries {
    /** When DB_EXECUTE commits: after each statement, each script, all scripts, or never. */
    private enum Commit {
        ONE,
        SET,
        FALSE,
        ALL,
        TRUE,
        NEVER_COMMIT
    }

    @FunctionalInterface
    private interface Scripts {
        List<String> get(Ports ports) throws IOException;
    }

    private DatabaseQueries() {}

    public static Component inputTable(Setup setup) {
        setup.ports(0, 1, 1, Setup.ANY);
        Attributes attributes = setup.attributes();
        attributes.ignore("fetchSize", "printStatements");
        Schema schema = setup.output(0);
        setup.outputs().forEach(other -> Setup.requireAlike(schema, other));
        AutoFill.refuse(schema);
        if (!attributes.text("dataPolicy").orElse("strict").equalsIgnoreCase("strict")) {
            throw new Refusal("the attribute dataPolicy");
        }
        Database database = Database.named(setup.run(), attributes);
        boolean commits = attributes.flag("autoCommit", true);
        boolean indirect = attributes.raw("url").isPresent();
        Scripts queries = scripts(setup, false);
        return ports -> {
            for (String text : queries.get(ports)) {
                SqlText query = SqlText.of(indirect ? Escapes.unescape(text) : text);
                Connection connection = database.connection(setup.node().id(), true);
                try (Statement statement = connection.createStatement()) {
                    ports.broadcast(
                            SqlValues.rows(statement.executeQuery(query.sql()), new RowType(schema), query.outputs()));
                }
                if (commits) {
                    connection.commit();
                }
            }
        };
    }

    public static Component execute(Setup setup) {
        setup.ports(0, 1, 0, 0);
        Attributes attributes = setup.attributes();
        attributes.ignore("printStatements");
        Database database = Database.named(setup.run(), attributes);
        Commit commit = attributes.choice("inTransaction", Commit.SET);
        String delimiter = attributes.text("sqlStatementDelimiter").orElse(";");
        Scripts scripts = scripts(setup, !setup.inputs().isEmpty());
        setup.atPhaseStart(() -> database.connection(setup.node().id(), false));
        return ports -> {
            Connection connection = database.connection(setup.node().id(), false);
            try (Statement statement = connection.createStatement()) {
                for (String script : scripts.get(ports)) {
                    for (String sql : SqlText.split(script, delimiter)) {
                        statement.execute(sql);
                        if (commit == Commit.ONE) {
                            connection.commit();
                        }
                    }
                    if (commit == Commit.SET || commit == Commit.FALSE) {
                        connection.commit();
                    }
                }
            }
            if (commit == Commit.ALL || commit == Commit.TRUE) {
                connection.commit();
            }
        };
    }

    /** @param perRow whether SQL in an attribute runs once for each input row */
    private static Scripts scripts(Setup setup, boolean perRow) {
        Attributes attributes = setup.attributes();
        Charset charset = attributes.charset();
        Optional<String> inline = Stream.of("sqlQuery", "dbSQL", "SQLCode")
                .map(attributes::text)
                .flatMap(Optional::stream)
                .reduce((first, later) -> first);
        Optional<String> url = attributes.raw("url");
        if (url.isEmpty()) {
            String sql = inline.orElseThrow(() -> Attributes.missing("sqlQuery"));
            return ports -> Collections.nCopies(perRow ? ports.input(0).size() : 1, sql);
        }
        SourceUrls sources = new SourceUrls(setup, url.get());
        return ports -> {
            List<String> scripts = new ArrayList<>();
            for (Source source : sources.resolve(ports)) {
                scripts.add(setup.run().graph().parameters().resolve(source.text(charset, CodingErrorAction.REPORT)));
            }
            scripts.removeIf(String::isEmpty);
            return scripts;
        };
    }
}
