package org.trefoil.incremental.database;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A source table as a {@link Scan} sees it.
 *
 * @param log the catalogue of the table that holds the changed rows, which may be the source's own
 */
record ScannedTable(SourceTable source, Catalogue catalogue, Catalogue log, Verdict verdict) {
    Dialect dialect() {
        return source.database().dialect();
    }

    String name() {
        return source.query().table();
    }

    String reader() {
        return source.reader().name();
    }

    String column(String field) {
        return catalogue.name(source.query().column(field));
    }

    /** A number that tells rows apart by what the reader sees of them, and by some more columns. */
    String contentHash(List<Column> more) {
        TableQuery query = source.query();
        return query.namesColumns()
                ? dialect()
                        .hash(Stream.concat(query.columns().values().stream(), more.stream())
                                .map(catalogue::name)
                                .distinct()
                                .toList())
                : catalogue.hashOfRow();
    }

    String contentHash() {
        return contentHash(source.query().tested());
    }

    /** SQL that uses the rows' versions in a run that finds the table to have them. */
    String byVersions(Function<Dialect.RowVersions, String> with, String without) {
        return dialect()
                .rowVersions()
                .map(versions -> Sql.either(hasVersions(), with.apply(versions), without))
                .orElse(without);
    }

    /** CTL. */
    String hasVersions() {
        return dialect()
                .rowVersions()
                .map(versions -> catalogue.holds(versions.existFor(name())))
                .orElse("false");
    }
}
