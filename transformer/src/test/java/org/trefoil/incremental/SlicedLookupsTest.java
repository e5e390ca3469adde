package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.Clover;

/** A change in a lookup table reaches the rows whose code asks for it. */
class SlicedLookupsTest {
    private static final List<String> DRIVERS =
            List.of("1|a|1|p|0", "2|b|2|q|0", "NULL|c|3|r|0", "4|d|4|s|0", "2|e|5|t|0");
    private static final List<List<String>> TABLES = List.of(
            List.of("1|a|1|one|0", "2|a|1|two|0"),
            List.of("1|a|1|one|0", "2|a|1|TWO|0"),
            List.of("1|a|1|one|0", "2|a|1|TWO|0", "NULL|a|1|none|0"),
            List.of("2|a|1|TWO|0", "4|a|1|four|0", "4|a|1|vier|0"),
            List.of("2|a|1|TWO|0", "4|a|1|vier|0", "4|a|1|four|0"),
            List.of());

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"$in.0.k", "nvl($in.0.k, 0) + 1"})
    void eachNightEqualsTheOriginal(String key) {
        check(new BuiltinEngine(), key);
    }

    @Test
    @Tag("slow")
    void soItDoesOnTheRealEngine() {
        check(new CloverEngine(Clover.home()), "$in.0.k");
    }

    @Test
    void onlyTheRowsOfAChangedKeyAreComputed() {
        JobGraph job = new JobGraph();
        job.table("names", true);
        job.target("result", job.map(job.source("a"), find("$in.0.k") + "printLog(warn, \"row \" + $in.0.j);"));
        Trial trial = new Trial(job, folder, new BuiltinEngine());
        RunConstantsTest.sliced(trial);
        trial.set("a", DRIVERS);
        trial.set("names", TABLES.get(0));
        trial.run("derived");
        trial.set("names", TABLES.get(1));

        trial.run("derived");

        assertThat(trial.log().lines())
                .filteredOn(line -> line.contains("row "))
                .hasSize(2);
    }

    private void check(Engine engine, String key) {
        JobGraph job = new JobGraph();
        job.table("names", true);
        JobGraph.Port rare = job.filter(job.source("a"), "lookup(names).count($in.0.v) < 2");
        job.target("result", job.map(rare, find(key)));
        Trial trial = new Trial(job, folder, engine);
        assertThat(RunConstantsTest.sliced(trial)).contains("a", "result");
        trial.set("a", DRIVERS);
        for (List<String> table : TABLES) {
            trial.set("names", table);
            assertThat(trial.run("derived")).isEqualTo(trial.full());
        }
    }

    private static String find(String key) {
        return "$out.0.* = $in.0.*; row found = lookup(names).get(" + key
                + "); $out.0.t = found == null ? \"?\" : found.t;";
    }
}
