package org.trefoil.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.cli.Main;
import org.trefoil.document.Projects;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Clover;

class DemoTest {
    @TempDir
    Path folder;

    @Test
    void cleansesOnlyWhatHasChanged() {
        StringWriter text = new StringWriter();

        int exitCode =
                Main.run(new PrintWriter(text), new PrintWriter(text), "demo", "--engine", "builtin", "--rows", "900");

        assertThat(text.toString())
                .contains("45,000 sales", "changed rows: SALES", "Both files hold the same bytes")
                .containsPattern("Original graph +900 +900 ")
                .containsPattern("Derived graph +[1-6] +6 ")
                .contains("Both tables hold the same 900 rows", "common beginning", "The merged graph has");
        assertThat(exitCode).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6})
    void noticesATargetThatIsStale(int skippedRun) {
        AtomicInteger runs = new AtomicInteger();
        Engine skipping = (job, log) -> {
            if (runs.incrementAndGet() != skippedRun) {
                new BuiltinEngine().run(job, log);
            }
        };

        assertThatThrownBy(() -> new Demo(skipping, folder, line -> {}).run(300))
                .hasMessageContaining("results-differ");
    }

    @Test
    void cleansesOnTheBuiltInRunner() throws IOException {
        checkCleansing(new BuiltinEngine());
    }

    @Test
    void cleansesAlikeOnTheEngine() throws IOException {
        checkCleansing(new CloverEngine(Clover.home()));
    }

    private void checkCleansing(Engine engine) throws IOException {
        Path project = ExampleProjects.unpack(ExampleProjects.CUSTOMER_DIMENSION, folder);
        Projects.write(project, "data-in/states.txt", "1|Ohio\n");
        Projects.write(project, "data-in/customers.txt", """
                1|A|a|(212) 555-0100 ext. 12|1
                2|B|b|1-800-FLOWERS|2
                3|C|c|555-0100|3
                4|D|d||4
                """);
        Projects.write(project, "data-in/addresses.txt", """
                1|12b n. Main str, #4|ft. collins|2134|1
                2|7 ST CHARLES AVNEUE APARTMNET 3c|Colorado Spgs|21341000|1
                3|Cañada Pkwy sw|San José|12|1
                4||||1
                """);

        engine.run(new Job(project.resolve("graph/to-file.grf"), project), line -> {});

        assertThat(Files.readString(project.resolve("data-out/customer_dimension.txt")))
                .isEqualTo("""
                1|A|a|+1 212-555-0100 x12|1|12B|North Main Street|Apartment 4|Fort Collins|02134|Ohio
                2|B|b|+1 800-356-9377|2|7|Saint Charles Avenue|Apartment 3C|Colorado Springs|02134-1000|Ohio
                3|C|c||3||Canada Parkway Southwest||San Jose||Ohio
                4|D|d||4||||||Ohio
                """);
    }
}
