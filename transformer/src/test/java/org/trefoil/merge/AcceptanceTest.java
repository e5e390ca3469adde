package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.api.MergeRequest;
import org.trefoil.document.Node;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Cases;

/** The cases under test-graphs/merge, on the built-in runner. */
class AcceptanceTest {
    @TempDir
    Path folder;

    static List<Path> cases() {
        return Cases.of("merge");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void writesTheExpectedTargetsWithinTheLimits(Path source) throws IOException {
        String spec = Files.readString(source.resolve("case.json"));
        for (Form form : Form.values()) {
            Path project = Cases.copy(source, folder.resolve(form.name()));
            List<Path> graphs =
                    strings(spec, "graphs").stream().map(project::resolve).toList();
            Path merged = Batch.merge(MergeRequest.of(graphs).withComponents(form))
                    .toRun()
                    .get(0);
            List<String> log = new ArrayList<>();
            new BuiltinEngine().run(new Job(merged, project), log::add);

            try (Stream<Path> targets = Files.list(source.resolve("expected"))) {
                for (Path target : targets.toList()) {
                    String name = String.valueOf(target.getFileName());
                    String expected = Files.readString(target, StandardCharsets.ISO_8859_1);
                    String actual =
                            Files.readString(project.resolve("data-out").resolve(name), StandardCharsets.ISO_8859_1);
                    assertThat(Batch.bag(actual)).as(name).isEqualTo(Batch.bag(expected));
                    if (strings(spec, "ordered").contains(name)) {
                        assertThat(actual).isEqualTo(expected);
                    }
                }
            }
            List<Node> nodes = GraphReader.read(merged).nodes().stream()
                    .filter(node -> !Batch.isGuard(node))
                    .toList();
            Pattern.compile("\"(\\w+)\": (\\d+)")
                    .matcher(spec)
                    .results()
                    .forEach(limit -> assertThat(
                                    limit.group(1).equals("maxCleansed")
                                            ? log.stream()
                                                    .filter(line -> line.contains("@cleansed"))
                                                    .count()
                                            : nodes.stream()
                                                    .filter(node -> node.hasType(limit.group(1)))
                                                    .count())
                            .as(limit.group(1))
                            .isLessThanOrEqualTo(Long.parseLong(limit.group(2))));
            for (String fragment : strings(spec, "once")) {
                assertThat(Files.readString(merged)).containsOnlyOnce(fragment);
            }
        }
    }

    private static List<String> strings(String json, String key) {
        String list = StringUtils.substringBetween(json, "\"" + key + "\": [", "]");
        return list == null
                ? List.of()
                : Pattern.compile("\"([^\"]*)\"")
                        .matcher(list)
                        .results()
                        .map(match -> match.group(1))
                        .toList();
    }
}
