package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.merge.MergeOptions.Mode;
import org.trefoil.merge.result.Match;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Cases;

/** The examples in graphs/, which are the figures of the paper on the Merge operator. */
class FiguresTest {
    @TempDir
    Path folder;

    private MergeResult check(String example, String output, UnaryOperator<MergeRequest> options, String... graphs)
            throws IOException {
        Path source = Cases.ROOT.resolve("graphs").resolve(example);
        Function<Path, MergeRequest> request = project -> options.apply(MergeRequest.of(Stream.of(graphs)
                        .map(name -> project.resolve("graph/" + name + ".grf"))
                        .toList())
                .withOutput(project.resolve("graph/" + output + ".merged.grf")));
        if (Boolean.getBoolean("refresh")) {
            Batch.merge(request.apply(source));
        }
        Path project = Cases.copy(source, folder);
        MergeResult result = Trefoil.merge(request.apply(project), Monitor.SILENT);
        assertThat(result.outputs().outOfDate())
                .as("run: mvn -pl transformer -am test -Dtest=FiguresTest -Drefresh")
                .isEmpty();
        assertThat(targets(result.toRun())).isEqualTo(targets(result.request().paths()));
        return result;
    }

    private Map<Path, String> targets(List<Path> graphs) throws IOException {
        PathUtils.cleanDirectory(folder.resolve("data-out"));
        graphs.forEach(graph -> new BuiltinEngine().run(new Job(graph, folder), line -> {}));
        Map<Path, String> targets = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve("data-out"))) {
            for (Path file : files.toList()) {
                targets.put(file, Files.readString(file));
            }
        }
        assertThat(targets.values()).isNotEmpty().noneMatch(String::isEmpty);
        return targets;
    }

    @Test
    void figures2And3ShareAJoinAfterReordering() throws IOException {
        MergeResult result = check("merge-premium-and-overdue", "both", request -> request, "premium", "overdue");
        assertThat(Batch.rules(result)).containsExactly("Reorder joins");
        assertThat(result.matches())
                .singleElement()
                .satisfies(match -> assertThat(match.stages()).hasSize(3));
    }

    @Test
    void figures4And5PoolAnEndIntoOneWriter() throws IOException {
        MergeResult result = check("merge-income-poll", "both", request -> request, "north", "south");
        assertThat(result.matches()).extracting(Match::kind).containsExactly(Match.Kind.END);
        assertThat(Batch.count(result, "FLAT_FILE_WRITER")).isEqualTo(1);
    }

    @Test
    void figures6And7PoolAMiddle() throws IOException {
        MergeResult result = check("merge-new-customers", "both", request -> request, "web", "shop");
        assertThat(Batch.pools(result)).extracting(Match::form).containsExactly(Match.Form.LINEAGE);
        assertThat(Batch.count(result, "EXT_HASH_JOIN")).isEqualTo(1);
    }

    @Test
    void figure8ProcessesCommonRowsOnce() throws IOException {
        Inputs inputs = Inputs.DEFAULT.withSettings(Cases.ROOT.resolve("graphs/merge-new-customers/semijoin.xml"));
        MergeResult result =
                check("merge-new-customers", "semijoin", request -> request.withInputs(inputs), "web", "shop");
        assertThat(Batch.pools(result)).extracting(Match::form).containsExactly(Match.Form.SEMIJOIN);
    }

    @Test
    void figure9MakesAComponent() throws IOException {
        MergeResult result = check(
                "merge-new-customers",
                "component",
                request -> request.withModes(Set.of(Mode.SUBGRAPHS)),
                "web",
                "shop");
        assertThat(Batch.count(result, "SUBGRAPH")).isEqualTo(1);
        assertThat(Batch.count(result, "EXT_HASH_JOIN")).isZero();
    }
}
