package org.trefoil.merge;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableConsumer;
import org.trefoil.merge.Drawing.Rows;

/** What the graphs of a random batch have around them: parameter files, computed values, linked files and tables. */
final class RandomSurroundings {
    /** Each is in some of the batches. */
    enum Feature {
        COMMON_PARAMETER_FILE,
        OWN_PARAMETER_FILES,
        COMPUTED_PARAMETERS,
        LINKED_FILES,
        TABLES,
        FAILING_GRAPH
    }

    /** Targets are named so by a value that each graph draws. */
    static final String DRAWN = "drawn";

    static final String TABLE = "loaded";

    private static final String CLEANSE = Drawing.transform("$out.0.s = nvl($in.0.s, \"\") + \"${MARK}\";");
    private static final String COLUMNS = " (k int, s varchar(4000), v int)";

    private final Batch batch;
    private final Random random;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<Runnable> edits = new ArrayList<>();
    private final boolean drawsInFile;
    private boolean tableMade;

    /** @param plain whether it has no feature */
    RandomSurroundings(Batch batch, Random random, boolean plain) {
        this.batch = batch;
        this.random = random;
        Stream.of(Feature.values())
                .filter(feature -> !plain && random.nextInt(4) == 0)
                .forEach(features::add);
        drawsInFile = random.nextInt(3) == 0;
        batch.parameterFile("run.prm", "RUN_ID", "=randomUUID()");
        batch.parameterFile("common.prm", "LIMIT", "6", "MARK", "c");
        if (has(Feature.COMMON_PARAMETER_FILE)) {
            edits.add(() -> batch.parameterFile("common.prm", "MARK", "edited", "LIMIT", "3"));
        }
    }

    Set<Feature> features() {
        return features;
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    private boolean sometimes(Feature feature, int oneIn) {
        return has(feature) && random.nextInt(oneIn) == 0;
    }

    /** @param limit the value of LIMIT, if nothing else defines it */
    void surround(Drawing graph, String limit) {
        String name = graph.name();
        boolean limitInFile = sometimes(Feature.OWN_PARAMETER_FILES, 4);
        if (limitInFile || sometimes(Feature.OWN_PARAMETER_FILES, 2)) {
            String defined = limitInFile ? "LIMIT" : name + "_UNUSED";
            batch.file(name + ".prm", defined + "=5\n");
            graph.parameterFile(name + ".prm");
            edits.add(() -> batch.file(name + ".prm", (random.nextBoolean() ? defined : "LIMIT") + "=2\n"));
        }
        if (sometimes(Feature.COMPUTED_PARAMETERS, 2)) {
            graph.parameter("LIMIT", "=toString(2 + " + random.nextInt(2) + ")");
        }
        if (has(Feature.COMMON_PARAMETER_FILE)) {
            graph.parameterFile("common.prm");
        } else {
            graph.parameter(
                    "MARK", has(Feature.COMPUTED_PARAMETERS) ? "=toString(length(date2str(today(), \"yyyy\")))" : "m");
        }
        if (!graph.xml().contains("'LIMIT'") && !has(Feature.COMMON_PARAMETER_FILE) && !limitInFile) {
            graph.parameter("LIMIT", limit);
        }
        if (has(Feature.COMPUTED_PARAMETERS) && drawsInFile) {
            graph.parameterFile("run.prm");
        } else if (has(Feature.COMPUTED_PARAMETERS)) {
            graph.parameter("RUN_ID", "=randomUUID()");
        }
        if (sometimes(Feature.LINKED_FILES, 2)) {
            batch.file(name + ".fmt", graph.rowRecord());
            graph.linkRow(name + ".fmt");
            edits.add(() -> batch.file(name + ".fmt", graph.rowRecord().replace("name='s'", "name='s' nullValue='x'")));
        }
        if (has(Feature.TABLES)) {
            batch.withDatabase(graph).metadata("columns", "columns", Drawing.FIELDS);
        }
    }

    Rows cleanse(Rows rows) {
        if (!has(Feature.LINKED_FILES)) {
            return features.isEmpty() ? rows.cleanse() : rows.then("REFORMAT", "transform", CLEANSE);
        }
        String file = rows.graph().name() + ".ctl";
        batch.file(file, CLEANSE);
        edits.add(() -> batch.file(file, CLEANSE.replace("${MARK}", "edited")));
        return rows.then("REFORMAT", "transformURL", file);
    }

    /** May prepare the database in a phase of its own. Returns whether the next rows are to be loaded into it. */
    boolean startChain(Drawing graph) {
        if (sometimes(Feature.TABLES, 6)) {
            graph.execute("drop table if exists made; create table made" + COLUMNS
                            + "; insert into made values (1, 'made', 1)")
                    .nextPhase();
        }
        boolean loads = sometimes(Feature.TABLES, 3);
        if (loads && random.nextBoolean()) {
            graph.execute("delete from " + TABLE).nextPhase();
        }
        return loads;
    }

    /** Called when a graph is complete. */
    void finish(Drawing graph) {
        tableMade |= graph.xml().contains("create table made");
    }

    Optional<Rows> tableSource(Drawing graph, boolean loads) {
        return sometimes(Feature.TABLES, 2)
                ? Optional.of(graph.query(loads || random.nextBoolean() ? "given" : TABLE)
                        .as("columns")
                        .map("")
                        .as("row"))
                : Optional.empty();
    }

    /** The engine asks for the columns of the table before the first phase. */
    Rows joinedWithTable(Rows rows) {
        return tableMade && random.nextBoolean()
                ? rows.then(
                        "DBJOIN",
                        "dbConnection",
                        "DB",
                        "joinKey",
                        "k",
                        "leftOuterJoin",
                        "true",
                        "sqlQuery",
                        "select * from made where k = ?",
                        "transform",
                        Drawing.transform("$out.0.s = $in.0.s + $in.1.S;"))
                : rows;
    }

    boolean drawsTargetName() {
        return sometimes(Feature.COMPUTED_PARAMETERS, 2);
    }

    /** Changes a linked file, if there is any. */
    boolean edit() {
        if (!edits.isEmpty()) {
            edits.get(random.nextInt(edits.size())).run();
        }
        return !edits.isEmpty();
    }

    void resetTables() {
        if (has(Feature.TABLES)) {
            inDatabase(statement -> statement.execute("drop all objects; create table given" + COLUMNS
                    + "; insert into given values (1, 'x', 3), (2, 'y', null), (2, null, 8), (3, 'z', 1), (1, 'x', 3);"
                    + " create table " + TABLE + COLUMNS + "; insert into " + TABLE + " values (0, 'old', 0)"));
        }
    }

    /** The rows of the table that graphs load. */
    String loaded() {
        StringBuilder lines = new StringBuilder();
        if (has(Feature.TABLES)) {
            inDatabase(statement -> {
                try (ResultSet rows = statement.executeQuery("select k, s, v from " + TABLE + " order by k, s, v")) {
                    while (rows.next()) {
                        lines.append(rows.getString(1) + "|" + rows.getString(2) + "|" + rows.getString(3) + "\n");
                    }
                }
            });
        }
        return lines.toString();
    }

    private void inDatabase(FailableConsumer<Statement, SQLException> work) {
        try (Connection connection = DriverManager.getConnection(batch.databaseUrl(), "sa", "");
                Statement statement = connection.createStatement()) {
            work.accept(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
