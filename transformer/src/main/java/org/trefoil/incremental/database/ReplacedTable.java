package org.trefoil.incremental.database;

import java.util.List;
import org.trefoil.plan.Step;
import org.trefoil.schema.Schema;
import org.trefoil.sql.SqlStatement;

/** A table that holds just what one writer gave it in the last run. */
public final class ReplacedTable {
    private final Step sink;
    private final Database database;
    private final Insert insert;
    private final List<String> key;
    private final List<Script> clearing;
    private final Neighbours neighbours;

    /** @param clearing the scripts that empty it, of which there is none if it is only declared to be replaced */
    ReplacedTable(
            Step sink,
            Database database,
            Insert insert,
            List<String> key,
            List<Script> clearing,
            Neighbours neighbours) {
        this.sink = sink;
        this.database = database;
        this.insert = insert;
        this.key = key;
        this.clearing = clearing;
        this.neighbours = neighbours;
    }

    public Step sink() {
        return sink;
    }

    /** The fields of the declared natural key, if all of them are stored. */
    public List<String> key() {
        return insert.fields().containsAll(key) ? key : List.of();
    }

    public boolean isClearedBy(Step step) {
        return clearing.stream().anyMatch(script -> script.step().equals(step));
    }

    List<Script> clearing() {
        return clearing;
    }

    /** The phase from which the original's table is empty. */
    int firstPhase() {
        return firstPhase(sink, clearing);
    }

    static int firstPhase(Step sink, List<Script> clearing) {
        return clearing.stream()
                .mapToInt(script -> script.step().node().phase())
                .min()
                .orElse(sink.node().phase());
    }

    Database database() {
        return database;
    }

    Dialect dialect() {
        return database.dialect();
    }

    Insert insert() {
        return insert;
    }

    Neighbours neighbours() {
        return neighbours;
    }

    /** As the user wrote it. */
    String name() {
        return insert.table();
    }

    Schema schema() {
        return sink.input(0).schema();
    }

    boolean isTruncated() {
        return clearing.stream()
                .flatMap(script -> script.statements().stream())
                .map(SqlStatement::of)
                .anyMatch(statement -> statement.clears(name()) && statement.truncates());
    }
}
