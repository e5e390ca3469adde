package org.trefoil.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Lib;

/** What {@link TaskGraphs} must do on every engine. */
public record TaskScenarios(Engine engine, Path project) {
    private static final String LONG = "\u017e".repeat(300);

    /** A full load, a failed run, an incremental run, and a run with a changed parameter and a broken pin. */
    public void keepState(TaskNodes.Form form) throws IOException {
        byte[] graph = TaskGraphs.stateful(form);
        Lib.install(project);
        write("in", "1|1.5|a", "2|2|skip", "3||a", "4|4|" + LONG);
        assertThat(run(graph, Map.of()))
                .filteredOn(line -> line.contains("full load: there is no earlier state"))
                .hasSize(2);
        assertThat(read("missed")).containsExactly("1|1.50|a|0", "2|2.00|skip|1", "4|4.00|" + LONG + "|2");

        write("in", "4|4|" + LONG, "1|1.5|a", "3||a", "5|4|c");
        assertThatThrownBy(() -> run(graph, Map.of("FAIL", "true"))).hasMessageContaining("run-failed");
        assertThat(run(graph, Map.of())).noneMatch(line -> line.contains("full load"));
        String moved = "4|4.00|" + LONG;
        assertThat(read("all"))
                .containsExactly(moved + "|+", "1|1.50|a|=", "2|2.00|skip|-", "3||a|=", "5|4.00|c|+", moved + "|-");
        assertThat(read("kept")).containsExactly("1|1.50|a", "3||a", moved, "5|4.00|c");
        assertThat(read("missed")).containsExactly("5|4.00|c|0");
        assertThat(read("cached"))
                .containsExactly("4|4.00|" + "\u017d".repeat(300) + "!", "1|1.50|A!", "3||A!", "5|4.00|C!");

        assertThat(String.join("\n", run(graph, Map.of("SUFFIX", "-secret", "PINNED", "secret"))))
                .contains("a parameter", "Derive the graph again")
                .doesNotContain("secret");
        assertThat(read("cached")).contains("3||A-secret");
        assertThat(read("changes")).isEmpty();
        assertThat(read("kept")).containsExactly(moved, "1|1.50|a", "3||a", "5|4.00|c");
    }

    public void routeRows() throws IOException {
        write("in", "1|1.5|a", "2||b", "3|7|c", "4|1.50|d");
        write("keys", "8|1.500|x", "9||y");
        run(TaskGraphs.stateless("$amount=$amount"), Map.of());
        assertThat(read("yes")).containsExactly("1|1.50|a", "4|1.50|d");
        assertThat(read("no")).containsExactly("2||b", "3|7.00|c");
        assertThat(read("copy")).hasSize(4);
    }

    /** Returns the log. */
    private List<String> run(byte[] graph, Map<String, String> parameters) throws IOException {
        List<String> log = new ArrayList<>();
        engine.run(new Job(Files.write(project.resolve("job.grf"), graph), project, parameters), log::add);
        return log;
    }

    private void write(String file, String... lines) throws IOException {
        Files.writeString(project.resolve(file + ".txt"), String.join("\n", lines) + "\n");
    }

    private List<String> read(String file) throws IOException {
        return Files.readAllLines(project.resolve(file + ".txt"));
    }
}
