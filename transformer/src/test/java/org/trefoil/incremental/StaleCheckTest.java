package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.write;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.document.Projects;
import org.trefoil.emit.TaskNodes;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.CloverEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Clover;

class StaleCheckTest {
    private static final String CODE =
            "//#CTL2\nimport \"z.ctl\"; function integer transform() { $out.0.* = $in.0.*; return OK; }";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "'// a', '// b', false, STOCK",
        "'// a', '', false, STOCK",
        "'', '// b', false, STOCK",
        "'// a', '', true, STOCK",
        "'// a', '// b', false, PLUGIN"
    })
    void namesTheFileThatHasChanged(String before, String after, boolean clover, TaskNodes.Form form) {
        Engine engine = clover ? new CloverEngine(Clover.home()) : new BuiltinEngine();
        write(folder, "a.ctl", CODE);
        write(folder, "z.ctl", before);
        write(folder, "row.fmt", Projects.record("row", "text"));
        List.of("in.txt", "plus.txt", "minus.txt").forEach(name -> write(folder, name, ""));
        Path graph = write(
                folder,
                "job.grf",
                Projects.graph(
                        "<Metadata id='row' fileURL='row.fmt'/>",
                        node("IN", "FLAT_FILE_READER", "fileURL='in.txt'")
                                + node("COPY", "REFORMAT", "transformURL='a.ctl'")
                                + node("OUT", "FLAT_FILE_WRITER", "fileURL='out.txt'")
                                + edges("IN:0>COPY:0 row", "COPY:0>OUT:0 row")));
        Job job = new Job(folder.resolve("derived.grf"), folder);
        IncrementalRequest request = IncrementalRequest.of(graph)
                .withOutput(job.graph())
                .withComponents(form)
                .withChanges("IN", "plus.txt", "minus.txt")
                .withChanges("OUT", "added.txt", "removed.txt");
        Trefoil.incremental(request, Monitor.SILENT).outputs().write();
        new BuiltinEngine().run(job, line -> {});

        write(folder, "z.ctl", after);
        write(folder, "added.txt", "untouched");
        StringBuilder log = new StringBuilder();
        assertThatThrownBy(() -> engine.run(job, log::append))
                .satisfies(failure -> assertThat(failure.getMessage() + log).contains("z.ctl has changed"));
        assertThat(folder.resolve("added.txt")).hasContent("untouched");
    }
}
