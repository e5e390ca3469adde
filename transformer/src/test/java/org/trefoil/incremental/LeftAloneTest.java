package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.graph;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.IncrementalResult;
import org.trefoil.document.Graph;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.testing.Jobs;

/** What is not known, or gains nothing, stays as it is. */
class LeftAloneTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "key='s'|key='s' ignoreCase='true'|ignoreCase",
                "type='string'|type='string' normalize='NFC'|normalize",
                "type='delimited'|type='delimited' masked='true'|masked",
                "</Global>|<Masking/></Global>|Masking",
                "</Global>|<ExecutionConfig><Property name='rounding' value='up'/></ExecutionConfig></Global>|rounding",
                "type='string'|type='date' format='yy' default='50'|century"
            })
    void anUnknownAttributeOfAGlobalElementKeepsItsUsers(String known, String unknown, String named) {
        String text = Jobs.around(Jobs.reformat(JobGraph.CLEAN, "$out.0.s = clean($in.1.s);")
                        .replace("type='REFORMAT'", "type='LOOKUP_JOIN' lookupTable='L' joinKey='s'"))
                .replace(
                        "</Global>",
                        "<LookupTable id='L' name='L' type='simpleLookup' metadata='m' key='s' initialSize='512' fileURL='l.txt'/></Global>");
        SmallJob job = new SmallJob(folder);
        assertThat(job.derive(text).gains()).isTrue();

        IncrementalResult result =
                job.derive(text.replace(known, unknown), request -> request.withStrategy(Strategy.MAGIC));
        assertThat(result.gains()).isFalse();
        assertThat(SmallJob.reasons(result)).contains(named);
    }

    @Test
    void aGraphThatGainsNothingComesOutAsItWentIn() {
        subgraph("", Jobs.reformat("", "$out.0.* = $in.0.*;"));
        SmallJob job = new SmallJob(folder);
        String text = caller().replace("</Phase>", node("OFF", "TRASH", "enabled='disabled'", "guiX='7'") + "</Phase>");
        IncrementalResult result = job.derive(text, request -> request.withStrategy(Strategy.CACHED));

        Graph original = GraphReader.read(folder.resolve("job.grf"));
        Graph derived = GraphReader.read(job.derived());
        assertThat(derived.writtenNodes())
                .extracting(node -> node.element().attributes())
                .isEqualTo(original.writtenNodes().stream()
                        .map(node -> node.element().attributes())
                        .toList());
        assertThat(Projects.links(derived)).isEqualTo(Projects.links(original));
        assertThat(result.report().after().get(0).nodes()).hasSize(3);

        subgraph("", Jobs.reformat("", "$out.0.s = \"edited\";"));
        write(folder, "in.txt", "a\n");
        job.run();
        assertThat(folder.resolve("out.txt")).hasContent("edited");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jobURL='${STEP}'", "jobURL='outer.sgrf' __INNER='${STEP}'"})
    void aSubgraphThatAParameterReplacesStopsTheRun(String call) throws IOException {
        String inner =
                "<GraphParameters><GraphParameter name='INNER' public='true' value='sub.sgrf'/></GraphParameters>";
        subgraph(inner, node("T", "SUBGRAPH", "jobURL='${INNER}'"));
        Files.move(folder.resolve("sub.sgrf"), folder.resolve("outer.sgrf"));
        subgraph("", Jobs.costlyStep(2));
        Files.move(folder.resolve("sub.sgrf"), folder.resolve("other.sgrf"));
        subgraph("", Jobs.costlyStep(100));
        SmallJob job = new SmallJob(folder);
        job.derive(Jobs.around(node("T", "SUBGRAPH", call))
                .replace("</Global>", Projects.parameters("STEP=sub.sgrf") + "</Global>"));
        write(folder, "in.txt", "a\n");
        job.run();

        assertThatThrownBy(() -> job.run(new BuiltinEngine(), Map.of("STEP", "other.sgrf")))
                .hasMessageContaining("sub.sgrf has changed");
    }

    @Test
    void aSubgraphWithItsOwnTimeZoneStaysWhole() {
        subgraph(
                "<ExecutionConfig><Property name='time_zone' value='Asia/Tokyo'/></ExecutionConfig>",
                Jobs.costlyStep(100));

        assertThat(SmallJob.reasons(new SmallJob(folder).derive(caller()))).contains("execution properties of its own");
    }

    /** The sort sees the null, and the writer the default. */
    @Test
    void aNullInAFieldThatIsNotNullableKeepsItsPlace() {
        String strict = metadata("strict", "s").replace("type='string'", "type='string' nullable='false' default='z'");
        String text = graph(
                metadata("m", "s") + strict,
                node("R", "FLAT_FILE_READER", "fileURL='in.txt'")
                        + node("C", "SIMPLE_COPY")
                        + node("S", "EXT_SORT", "sortKey='s(a)'")
                        + Jobs.costlyStep(100)
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out.txt'")
                        + edges("R:0>C:0 m", "C:0>S:0 strict", "S:0>T:0 strict", "T:0>W:0 m"));
        IncrementalResult result = new SmallJob(folder).derive(text, request -> request.withStrategy(Strategy.MAGIC));

        assertThat(result.decisions())
                .filteredOn(made -> made.reason().contains("may pass on nulls"))
                .flatExtracting(Decision::nodes)
                .containsExactly("C", "S");
    }

    private static String caller() {
        return Jobs.around(node("T", "SUBGRAPH", "jobURL='sub.sgrf'"));
    }

    private void subgraph(String global, String step) {
        write(
                folder,
                "sub.sgrf",
                graph(
                                metadata("m", "s")
                                        + "<inputPorts><singlePort name='0' connected='true'/></inputPorts><outputPorts><singlePort name='0' connected='true'/></outputPorts>"
                                        + global,
                                node("IN", "SUBGRAPH_INPUT")
                                        + step
                                        + node("OUT", "SUBGRAPH_OUTPUT")
                                        + edges("IN:0>T:0 m", "T:0>OUT:0 m"))
                        .replace("<Graph ", "<Graph nature='subgraph' "));
    }
}
