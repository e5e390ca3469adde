package org.trefoil.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Inputs;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.incremental.Strategy;
import org.trefoil.testing.Cases;

class DerivedExamplesTest {
    private static final Path PROJECT = Cases.ROOT.resolve("graphs").resolve(ExampleProjects.CUSTOMER_DIMENSION);

    @ParameterizedTest
    @CsvSource({"to-file,to-file,''", "to-file,change-files,change-files.xml", "to-warehouse,to-warehouse,warehouse.xml"
    })
    void theCommittedGraphIsCurrent(String original, String derived, String settings) throws IOException {
        IncrementalRequest request = IncrementalRequest.of(PROJECT.resolve("graph/" + original + ".grf"))
                .withOutput(PROJECT.resolve("graph/" + derived + ".incremental.grf"))
                .withInputs(
                        settings.isEmpty() ? Inputs.DEFAULT : Inputs.DEFAULT.withSettings(PROJECT.resolve(settings)));

        checkCurrent(request);
    }

    @Test
    void theCommittedOrdinaryJobIsCurrent() throws IOException {
        checkCurrent(IncrementalRequest.of(
                PROJECT.resolveSibling(ExampleProjects.SALES_TOTALS).resolve("graph/totals.grf")));
    }

    private static void checkCurrent(IncrementalRequest request) throws IOException {
        byte[] graph = Trefoil.incremental(request, Monitor.SILENT).outputs().content(request.output());
        if (Boolean.getBoolean("refresh")) {
            Files.write(request.output(), graph);
        }

        assertThat(comparable(Files.readAllBytes(request.output())))
                .as("if the change is right, run: mvn -pl transformer -am test -Dtest=DerivedExamplesTest -Drefresh")
                .isEqualTo(comparable(graph));
    }

    @Test
    void theDerivedFileJobIsSmallEnoughToReview() throws IOException {
        assertThat(Files.size(PROJECT.resolve("graph/to-file.incremental.grf"))).isLessThan(30_000);

        IncrementalRequest cached =
                IncrementalRequest.of(PROJECT.resolve("graph/to-file.grf")).withStrategy(Strategy.CACHED);
        assertThat(Trefoil.incremental(cached, Monitor.SILENT).outputs().content(cached.output()))
                .hasSizeLessThan(20_000);
    }

    /** The jar is not committed, and its digest depends on the JDK that built it. */
    private static String comparable(byte[] graph) {
        return new String(graph, StandardCharsets.UTF_8)
                .replace("\r\n", "\n")
                .replaceAll(" runtime(Jar|Digest)=\"[^\"]*\"", "");
    }
}
