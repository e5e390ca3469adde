package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.incremental.database.Site.Kind;

/** Random jobs on tables with odd types and collations, outside writes and DDL. {@code -Dtrefoil.tableSeeds} sets how many. */
@Tag("slow")
class RandomTablesTest {
    private static final int FIRST = Integer.getInteger("trefoil.firstSeed", 0);
    private static final int NIGHTS = 4;

    @TempDir
    Path folder;

    @Test
    void equalTheirOriginals() throws SQLException, IOException {
        check(Integer.getInteger("trefoil.tableSeeds", 8), false);
    }

    @Test
    void equalTheirOriginalsOnTheRealEngine() throws SQLException, IOException {
        check(Integer.getInteger("trefoil.tableSeeds", 8), true);
    }

    private void check(int seeds, boolean clover) throws SQLException, IOException {
        Map<String, Integer> incrementalRuns = new TreeMap<>();
        SoftAssertions jobs = new SoftAssertions();
        for (int seed = FIRST; seed < FIRST + seeds; seed++) {
            Path project = Files.createDirectory(folder.resolve("seed" + seed));
            try (Site site = new Site(project, seed % 2 == 0 ? Kind.H2 : Kind.POSTGRESQL)) {
                if (clover) {
                    site.useClover();
                }
                RandomWarehouse job = new RandomWarehouse(site, new Random(new SplittableRandom(seed).nextLong()));
                String plan = job.derive();
                jobs.assertThatCode(() -> incrementalRuns.merge(plan, runNights(site, job), Integer::sum))
                        .as("seed %d, %s", seed, plan)
                        .doesNotThrowAnyException();
            }
        }
        System.out.println(seeds + " random table jobs. Incremental runs of each plan: " + incrementalRuns);
        jobs.assertAll();
        assertThat(incrementalRuns).containsOnlyKeys("magic", "table changes").doesNotContainValue(0);
    }

    /** Returns how many runs were no full load. */
    private static int runNights(Site site, RandomWarehouse job) throws SQLException {
        int incremental = 0;
        for (int night = 0; night < NIGHTS; night++) {
            incremental += site.check().contains("full load") ? 0 : 1;
            job.change();
        }
        return incremental;
    }
}
