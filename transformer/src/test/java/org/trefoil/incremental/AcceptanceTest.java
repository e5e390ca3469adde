package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.Node;
import org.trefoil.document.read.GraphReader;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Cases;

/** The cases in test-graphs/incremental, whose answers are the real engine's. */
class AcceptanceTest {
    @TempDir
    Path project;

    static Stream<Arguments> cases() {
        return Cases.of("incremental").stream()
                .flatMap(folder -> Stream.of(Strategy.values())
                        .map(strategy -> Arguments.of(folder.getFileName().toString(), strategy)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void targetsAreRightAndFewRowsAreCleansed(String name, Strategy strategy) throws IOException {
        Cases.copy(Cases.named("incremental", name), project);
        String spec = Files.readString(project.resolve("case.json")).replaceAll("\\s", "");
        Path graph = project.resolve("graph/job.incremental.grf");
        Trefoil.incremental(
                        IncrementalRequest.of(project.resolve("graph/job.grf")).withStrategy(strategy), Monitor.SILENT)
                .outputs()
                .write();
        for (int step = 0; Files.exists(project.resolve("steps/" + step)); step++) {
            if (step > 0) {
                PathUtils.deleteDirectory(project.resolve("data-in"));
            }
            PathUtils.copyDirectory(project.resolve("steps/" + step + "/data-in"), project.resolve("data-in"));
            List<String> log = new ArrayList<>();
            new BuiltinEngine().run(new Job(graph, project), log::add);
            compare(project.resolve("steps/" + step + "/expected"), strategy, entry(spec, "ordered"));
            Matcher limit = Pattern.compile("\"" + step + "\":(\\d+)").matcher(entry(spec, "maxCleansed"));
            if (strategy.caches() && limit.find()) {
                assertThat(log)
                        .filteredOn(line -> line.contains(JobGraph.MARKER))
                        .hasSizeLessThanOrEqualTo(Integer.parseInt(limit.group(1)));
            }
        }
    }

    static Stream<Path> folders() {
        return Cases.of("incremental").stream();
    }

    /** Every source of the cases has one header line. */
    @ParameterizedTest
    @MethodSource("folders")
    void givenChangesAddUpToTheTargets(Path folder) throws IOException {
        Cases.copy(folder, project);
        String headed = entry(Files.readString(project.resolve("case.json")).replaceAll("\\s", ""), "header");
        Path original = project.resolve("graph/job.grf");
        IncrementalRequest request = IncrementalRequest.of(original);
        Map<String, List<String>> sources = new HashMap<>();
        Map<String, List<String>> targets = new HashMap<>();
        for (Node node : GraphReader.read(original).nodes()) {
            String url = node.raw("fileURL").orElse("");
            // The first price of an article wins, which change files cannot tell.
            if (url.matches(".*DATA(IN|OUT)_DIR.*") && !node.id().equals("PRICES")) {
                request = request.withChanges(node.id(), url + ".plus", url + ".minus");
                (url.contains("DATAIN") ? sources : targets)
                        .put(url.substring(url.indexOf('/') + 1), new ArrayList<>());
            }
        }
        Trefoil.incremental(request, Monitor.SILENT).outputs().write();
        for (int step = 0; Files.exists(project.resolve("steps/" + step)); step++) {
            PathUtils.copyDirectory(
                    project.resolve("steps/" + step + "/data-in"),
                    project.resolve("data-in"),
                    StandardCopyOption.REPLACE_EXISTING);
            for (Map.Entry<String, List<String>> source : sources.entrySet()) {
                String file = "data-in/" + source.getKey();
                List<String> before = source.setValue(lines(file, 1));
                writeDifference(file, ".plus", source.getValue(), before);
                writeDifference(file, ".minus", before, source.getValue());
            }
            new BuiltinEngine().run(new Job(project.resolve("graph/job.incremental.grf"), project), line -> {});
            for (Map.Entry<String, List<String>> target : targets.entrySet()) {
                String file = target.getKey();
                int header = headed.contains("\"" + file + "\"") ? 1 : 0;
                assertThat(lines("data-out/" + file + ".minus", header)).allMatch(target.getValue()::remove);
                target.getValue().addAll(lines("data-out/" + file + ".plus", header));
                assertThat(target.getValue())
                        .containsExactlyInAnyOrderElementsOf(lines("steps/" + step + "/expected/" + file, header));
            }
        }
    }

    private void writeDifference(String file, String suffix, List<String> rows, List<String> without)
            throws IOException {
        List<String> difference = new ArrayList<>(rows);
        without.forEach(difference::remove);
        difference.add(0, lines(file, 0).get(0));
        Files.writeString(project.resolve(file + suffix), String.join("", difference));
    }

    /** With their line ends. */
    private List<String> lines(String file, int skipped) throws IOException {
        return Stream.of(Files.readString(project.resolve(file)).split("(?<=\n)"))
                .filter(line -> !line.isEmpty())
                .skip(skipped)
                .toList();
    }

    private void compare(Path expected, Strategy strategy, String ordered) throws IOException {
        try (Stream<Path> files = Files.list(expected)) {
            for (Path file : files.toList()) {
                List<String> wanted = Files.readAllLines(file, StandardCharsets.ISO_8859_1);
                Path target = project.resolve("data-out").resolve(file.getFileName());
                if (!strategy.derivesEverywhere() || ordered.contains("\"" + file.getFileName() + "\"")) {
                    assertThat(target).hasSameBinaryContentAs(file);
                }
                assertThat(Files.readAllLines(target, StandardCharsets.ISO_8859_1))
                        .containsExactlyInAnyOrderElementsOf(wanted);
            }
        }
    }

    /** The list or map under a key of case.json. */
    private static String entry(String spec, String key) {
        Matcher value = Pattern.compile("\"" + key + "\":[\\[{]([^\\]}]*)").matcher(spec);
        assertThat(value.find()).isTrue();
        return value.group(1);
    }
}
