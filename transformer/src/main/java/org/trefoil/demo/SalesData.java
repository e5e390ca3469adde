package org.trefoil.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up sales, in no order of their customers. */
record SalesData(int sales, int customers) {
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final List<String> SEGMENTS = List.of("consumer", "trade", "industry", "public");

    /** Writes both sources as they were before a change. */
    void write(Path folder, Change change) throws IOException {
        new Table("sales", sales, 1, this::sale).writeYesterday(folder, change);
        new Table("customers", customers, 2, SalesData::customer).writeYesterday(folder, change);
    }

    private String sale(int id, SplittableRandom random, String padding) {
        return id + "|" + FIRST_DAY.plusDays(random.nextInt(730)) + "|" + random.nextInt(1, customers + 1) + "|"
                + random.nextInt(1, 5000) + "|" + random.nextInt(1, 200) + "|" + random.nextInt(1, 10) + "|"
                + random.nextInt(1, 500) + "." + random.nextInt(10, 100) + "|"
                + (random.nextBoolean() ? "web" : "shop") + "|R" + random.nextInt(1_000_000_000);
    }

    private static String customer(int id, SplittableRandom random, String padding) {
        return id + "|Customer " + id + "|c" + random.nextInt(1_000_000) + "@example.org|Region "
                + random.nextInt(1, 51) + "|" + SEGMENTS.get(random.nextInt(SEGMENTS.size()));
    }
}
