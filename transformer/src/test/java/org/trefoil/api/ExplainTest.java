package org.trefoil.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.report.Format;
import org.trefoil.report.Report;
import org.trefoil.report.Survey;
import org.trefoil.report.Survey.Status;
import org.trefoil.testing.Cases;
import org.trefoil.testing.Golden;
import org.trefoil.testing.Jobs;

class ExplainTest {
    @TempDir
    Path project;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01-customer-dimension",
                "04-freight-billing",
                "07-shop-takings",
                "08-latest-contact",
                "09-stock-take",
                "11-claim-routing",
                "12-customs-tariffs",
                "13-vet-treatments"
            })
    void printsTheRules(String name) throws IOException {
        Report report = explain(Cases.named("incremental", name).resolve("graph/job.grf"));

        Golden.check(name + ".txt", Format.TEXT.render(report));
        assertThat(Format.TEXT.render(report, false)).matches("\\p{ASCII}+");
    }

    @Test
    void jsonIsStable() throws IOException {
        Golden.check("opaque.json", Format.JSON.render(explain(write(project, "job.grf", Jobs.unknown()))));
    }

    @Test
    void everyJsonKeyIsDocumented() throws IOException {
        Path graph = write(project, "a.grf", Jobs.costly());
        write(project, "b.grf", Jobs.costly().replace("out.txt", "b.txt"));
        Path flow = write(project, "flow.jbf", Jobs.cheap());
        String json = Format.JSON.render(explain(graph))
                + Format.JSON.render(explain(flow))
                + Format.JSON.render(explain(project));

        assertThat(Files.readString(Cases.ROOT.resolve("docs/reports.md")))
                .contains(Pattern.compile("\"(\\w+)\": ")
                        .matcher(json)
                        .results()
                        .map(key -> "`" + key.group(1) + "`")
                        .distinct()
                        .toList());
    }

    @Test
    void ranksAFolderWithoutItsDataAndPastBrokenGraphs() {
        write(project, "a.grf", Jobs.around(Jobs.costlyStep(50)));
        Path best = write(project, "deep/it's best.grf", Jobs.around(Jobs.costlyStep(500)));
        write(project, "cheap.grf", Jobs.gainless());
        write(project, "copy.grf", Jobs.cheap());
        write(project, "sort.grf", Jobs.around("<Node id='T' type='EXT_SORT' sortKey='s(a)'/>"));
        write(project, "broken.grf", "<Graph>");
        write(project, "dangling.grf", Jobs.cheap().replace("W:0", "X:0"));
        write(project, "flow.jbf", Jobs.cheap());
        write(project, ".history/old.grf", Jobs.cheap());
        Trefoil.incremental(IncrementalRequest.of(project.resolve("a.grf")), Monitor.SILENT)
                .outputs()
                .write();

        Survey survey = (Survey) explain(project);

        assertThat(survey.graphs())
                .extracting(entry -> String.valueOf(Path.of(entry.file()).getFileName()), Survey.Entry::status)
                .containsExactly(
                        tuple("it's best.grf", Status.GAINS),
                        tuple("a.grf", Status.GAINS),
                        tuple("sort.grf", Status.GAINS),
                        tuple("copy.grf", Status.GAINS),
                        tuple("cheap.grf", Status.NO_GAIN),
                        tuple("dangling.grf", Status.REFUSED),
                        tuple("broken.grf", Status.UNREADABLE),
                        tuple("flow.jbf", Status.JOBFLOW),
                        tuple("a.incremental.grf", Status.GENERATED));
        assertThat(Format.TEXT.render(survey))
                .contains("trefoil incremental '" + best.toString().replace("'", "'\\''") + "'", "[malformed-xml]");
    }

    @Test
    void groupsTheGraphsThatShareASubProcess() {
        write(project, "a.grf", Jobs.costly());
        write(project, "b.grf", Jobs.unknown().replace("in.txt", "b-in.txt").replace("out.txt", "b.txt"));
        write(project, "c.grf", Jobs.costly().replace("out.txt", "c.txt"));

        assertThat(((Survey) explain(project)).groups()).singleElement().satisfies(group -> {
            assertThat(group.graphs())
                    .containsExactly(
                            project.resolve("a.grf").toString(),
                            project.resolve("c.grf").toString());
            assertThat(group.command()).startsWith("trefoil merge ").endsWith("a.merged.grf");
        });
    }

    @Test
    void oneBrokenGraphIsBadInputButAJobflowWithALoopIsNamed() {
        String loop = Jobs.around(Jobs.costlyStep(1) + edges("W:0>R:0 m"));

        assertThat(refusal(() -> explain(write(project, "job.grf", loop))).code())
                .isEqualTo("cycle");
        assertThat(Format.TEXT.render(explain(write(project, "job.jbf", loop)))).contains("jobflow");
    }

    private static Report explain(Path path) {
        return Trefoil.explain(new ExplainRequest(List.of(path), Inputs.DEFAULT), Monitor.SILENT);
    }
}
