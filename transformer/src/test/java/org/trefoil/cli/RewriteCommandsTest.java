package org.trefoil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.testing.Jobs;

class RewriteCommandsTest {
    @TempDir
    Path project;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeEach
    void writeGraphs() {
        write(project, "costly.grf", Jobs.costly());
        write(project, "cheap.grf", Jobs.gainless());
        write(project, "unknown.grf", Jobs.unknown());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            incremental @costly.grf                                  | cached: T
            incremental @costly.grf                                  | State is kept in data-state/costly.incremental
            incremental @cheap.grf --strict                          | Nothing can be gained
            incremental @unknown.grf                                 | FALLBACK unchanged: T
            incremental @costly.grf --changes R=i,d --changes W=j,e  | keeps no state
            incremental @costly.grf --format JSON                    | "command": "incremental"
            explain @costly.grf --format html                        | <!DOCTYPE html>
            explain @                                                | trefoil incremental
            incremental --help                                       | Examples
            completion                                               | --strategy
            """)
    void saysWhatItDid(String command, String said) {
        assertThat(run(command)).isZero();

        assertThat(out.toString()).contains(said);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            incremental @unknown.grf --strict                        | 3 | node T: A fallback is needed
            incremental @costly.grf --check                          | 1 | [out-of-date]
            incremental @costly.grf --changes w=a,b                  | 2 | Did you mean W?
            incremental @costly.grf --changes R=a                    | 2 | two files
            incremental @costly.grf --changes R=a,b --changes R=c,d  | 2 | once
            incremental @costly.grf --stratgy magic                  | 2 | Did you mean --strategy?
            incremental @costly.grf --strategy magik                 | 2 | Did you mean magic?
            incremental @costly.grf -p PASSWORD=hush                 | 2 | Unknown option -p.
            incremntal @costly.grf                                   | 2 | Did you mean incremental?
            incremental @costly.grf -o @cheap.grf                    | 2 | [output-not-generated]
            incremental @costly.grf -o @x --report @x                | 2 | [output-twice]
            incremental @costly.grf --settings @absent.xml           | 2 | absent.xml
            explain @ --settings @absent.xml                         | 2 | absent.xml
            explain @ @absent                                        | 2 | [missing-file]
            """)
    void refusesInOneLineAndWritesNothing(String command, int exitCode, String said) {
        assertThat(run(command)).isEqualTo(exitCode);

        assertThat(err.toString()).hasLineCount(1).contains(said).doesNotContain("hush");
        assertThat(project.toFile().list()).containsExactlyInAnyOrder("costly.grf", "cheap.grf", "unknown.grf");
    }

    @Test
    void checkFollowsTheOriginal() {
        assertThat(run("incremental @costly.grf")).isZero();
        assertThat(run("incremental @costly.grf --check")).isZero();

        write(project, "costly.grf", Jobs.around(Jobs.costlyStep(99)));

        assertThat(run("incremental @costly.grf --check")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"r.html, <!DOCTYPE", "r.json, {", "r.txt, Decisions"})
    void replacesItsOwnReport(String name, String start) {
        assertThat(run("incremental @costly.grf --report @" + name)).isZero();
        assertThat(run("incremental @costly.grf --report @" + name)).isZero();

        assertThat(project.resolve(name)).content().startsWith(start);
    }

    @Test
    void everyRehearsedCommandSucceeds(@TempDir Path empty) throws IOException {
        assertThat(Rehearsal.run(empty)).containsOnly(0);
    }

    @Test
    void onlyLongWorkShowsProgress() {
        assertThat(progress(false, Duration.ofMillis(100))).isEmpty();
        assertThat(progress(true, Duration.ofMillis(100))).isEmpty();
        assertThat(progress(false, Duration.ofSeconds(3))).isEqualToNormalizingNewlines("[2/2] b\n");
        assertThat(progress(true, Duration.ofSeconds(3))).isEqualTo("[1/2] a\r       \r[2/2] b\r       \r");
    }

    private static String progress(boolean terminal, Duration step) {
        StringWriter shown = new StringWriter();
        AtomicLong clock = new AtomicLong();
        try (Progress progress =
                new Progress(new PrintWriter(shown), terminal, () -> clock.addAndGet(step.toNanos()))) {
            progress.begin("a", 0, 2);
            progress.begin("b", 1, 2);
        }
        return shown.toString();
    }

    private int run(String command) {
        String[] words = Stream.of(command.split(" ", -1))
                .map(word -> word.startsWith("@")
                        ? project.resolve(word.substring(1)).toString()
                        : word)
                .toArray(String[]::new);
        return Main.run(new PrintWriter(out), new PrintWriter(err), words);
    }
}
