package org.trefoil.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Uses the archive as its user would: unpacked elsewhere, through a link, in a bare POSIX environment. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It drives the Unix launcher")
@Tag("slow")
class ArchiveTest {
    private static final Path CASE =
            Path.of(System.getProperty("trefoil.root"), "test-graphs/incremental/01-customer-dimension");

    @TempDir
    static Path folder;

    private static Path home() {
        return folder.resolve("my tools");
    }

    @BeforeAll
    static void unpack() throws IOException {
        Path archive = Path.of(System.getProperty("trefoil.archive"));
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("enablePosixFileAttributes", true));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path copy =
                        home().resolve(entry.subpath(1, entry.getNameCount()).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(entry, copy);
                Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(entry));
            }
        }
        Files.createSymbolicLink(folder.resolve("trefoil"), home().resolve("bin/trefoil"));
    }

    @Test
    void derivesAndRunsAGraphWithSpacesAndAccentsInItsName() throws Exception {
        String said = shell("""
                project=$(printf 'caf\\303\\251 sales')
                graph=$(printf 'graph/d\\303\\251j\\303\\240 vu')
                cp -R "$CASE" "$project" && cd "$project" && mkdir -p data-out && cp -R steps/0/data-in .
                mv graph/job.grf "$graph.grf"
                trefoil incremental "$graph.grf"
                trefoil run "$graph.incremental.grf" >log
                sort data-out/customer_dim.txt >got && sort steps/0/expected/customer_dim.txt | cmp - got
                trefoil explain "$graph.grf"
                rm -r "$PWD"
                """);

        assertThat(said)
                .contains("Wrote graph/déjà vu.incremental.grf", "<- source[")
                .doesNotContain("←");
    }

    @Test
    void launchersThatStartAtOnceLeaveOneClassArchive() throws Exception {
        String said = shell("""
                rm -rf "my tools/cache"
                trefoil explain "$CASE/graph/job.grf" >one & first=$!
                trefoil explain "$CASE/graph/job.grf" >two
                wait $first && cmp one two
                TREFOIL_OPTS=-Xlog:class+load trefoil explain "$CASE/graph/job.grf" | grep -c '(top)'
                ls "my tools/cache"
                """);

        assertThat(said)
                .containsPattern("^\\d{3,}\n")
                .containsOnlyOnce(".jsa\n")
                .doesNotContain("draft");
    }

    @Test
    void refusesAGraphOfTooManyPartsInLittleMemory() throws Exception {
        Files.writeString(folder.resolve("many.grf"), "<Graph>" + "<a/>".repeat(5_000_000) + "</Graph>");

        assertThat(shell("TREFOIL_OPTS=-Xmx64m trefoil explain many.grf || echo exit $?"))
                .contains("[limit-exceeded]", "exit 2");
    }

    @Test
    void runsTheDemo() throws Exception {
        assertThat(shell("trefoil demo --rows 200")).contains("built-in runner", "hold the same");
    }

    @Test
    void saysWhenThereIsNoJava() throws Exception {
        assertThat(shell("JAVA_HOME=absent trefoil --version || echo exit $?")).contains("[no-java]", "exit 2");
    }

    @Test
    void holdsTheLaunchersThePluginsAndANoticeForEachLibrary() throws IOException {
        assertThat(home().resolve("LICENSE")).content().contains("Apache License");
        assertThat(home().resolve("bin/trefoil.cmd")).content().contains("\r\n");
        assertThat(Files.exists(home().resolve("plugins/trefoil-engine-plugin.zip")))
                .isEqualTo(Boolean.getBoolean("trefoil.hasEngine"));
        assertThat(home().resolve("plugins")).isDirectoryContaining("glob:**designer*.zip");
        try (Stream<Path> jars = Files.list(home().resolve("lib"))) {
            List<String> libraries = jars.map(
                            jar -> "  " + jar.getFileName().toString().replaceFirst("-\\d.*", " "))
                    .toList();
            assertThat(home().resolve("NOTICE")).content().contains(libraries);
        }
    }

    /** What a script that must succeed prints. */
    private static String shell(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH", folder + ":/usr/bin:/bin",
                        "JAVA_HOME", System.getProperty("java.home"),
                        "CASE", CASE.toString()));
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }
}
