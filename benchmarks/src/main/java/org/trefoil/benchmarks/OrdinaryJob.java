package org.trefoil.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The graphs of benchmarks/jobs. */
enum OrdinaryJob {
    STAR,
    TOTALS,
    DAILY,
    LATEST,
    REPORT,
    SESSIONS,
    LEDGER,
    BASKETS;

    /** The others are held out: they show what a job gains that nothing was tuned to. */
    static final List<OrdinaryJob> USUAL = List.of(STAR, TOTALS, DAILY, LATEST, REPORT, SESSIONS);

    /** The sources of the first night, the facts first. */
    List<SourceFile> sources(int rows) {
        return switch (this) {
            case STAR ->
                List.of(
                        SourceFiles.sales(rows),
                        SourceFiles.customers(rows),
                        SourceFiles.products(),
                        SourceFiles.stores());
            case TOTALS -> List.of(SourceFiles.sales(rows), SourceFiles.customers(rows));
            case DAILY ->
                IntStream.range(0, SourceFiles.DAILY_FILES)
                        .mapToObj(day -> SourceFiles.requests(rows, day))
                        .toList();
            case LATEST -> List.of(SourceFiles.history(rows));
            case REPORT -> List.of(SourceFiles.invoices(rows), SourceFiles.customers(rows));
            case SESSIONS -> List.of(SourceFiles.events(rows, "web.tsv", 0), SourceFiles.events(rows, "app.tsv", 1));
            case LEDGER -> List.of(SourceFiles.postings(rows), SourceFiles.holders(rows));
            case BASKETS -> List.of(SourceFiles.baskets(rows));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
