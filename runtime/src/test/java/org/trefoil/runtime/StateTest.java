package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.runtime.state.State;

class StateTest {
    private static final List<String> ROWS = List.of("0|a", "1|b", "1|b");

    @TempDir
    Path folder;

    /** A capture that feeds a maintain, so the result is today's rows only if both reach the same verdict. */
    private final class Run {
        final MemoryGraph graph = new MemoryGraph(folder);
        final MemoryNode capture = graph.node(Task.CAPTURE, "unit", "a unit", "slot", "in", "tag", "t");
        final MemoryNode maintain = graph.node(Task.MAINTAIN, "unit", "a unit", "slot", "out", "tag", "t");
        final List<String> today;
        final List<String> changes = capture.out(1, "g v t");
        final List<String> bypass = capture.out(2, "g v");
        final List<String> result = maintain.out(0, "g v");

        Run(List<String> today) {
            this.today = today;
            capture.in(0, "g v", today);
            maintain.in(0, "g v t", changes).in(1, "g v", bypass);
        }

        Run with(String attribute, String value) {
            maintain.attributes.put(attribute, value);
            return this;
        }

        List<String> warnings() throws IOException, InterruptedException {
            graph.run(capture, maintain);
            assertThat(result).containsExactlyInAnyOrderElementsOf(today);
            return graph.warnings;
        }

        void loadsInFull(String reason) throws IOException, InterruptedException {
            assertThat(warnings())
                    .singleElement()
                    .asString()
                    .startsWith("full load: ")
                    .contains(reason);
        }
    }

    @Test
    void anyDamageLeadsToOneLoggedFullLoad() throws Exception {
        Random random = new Random(4);
        List<String> today = ROWS;
        new Run(today).loadsInFull("no earlier state");
        for (int round = 0; round < 100; round++) {
            today = Histories.next(today, random, 9);
            List<Path> files = files().stream()
                    .filter(file -> !file.endsWith("trefoil.lock"))
                    .toList();
            assertThat(files).hasSize(3);
            Path file = files.get(random.nextInt(3));
            byte[] bytes = Files.readAllBytes(file);
            switch (bytes.length == 0 ? 0 : random.nextInt(4)) {
                case 0 -> Files.delete(file);
                case 1 -> Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
                case 2 -> Files.write(file, Arrays.copyOf(bytes, bytes.length + 1));
                default -> {
                    bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                    Files.write(file, bytes);
                }
            }
            new Run(today).loadsInFull("");
            today = Histories.next(today, random, 9);
            assertThat(new Run(today).warnings()).isEmpty();
        }
    }

    @Test
    void aChangeAtAnyTaskOfTheUnitMakesAllStartEmpty() throws Exception {
        new Run(ROWS).warnings();
        new Run(ROWS).with("stamp", "hunter2").loadsInFull("changed");
        assertThat(folder.resolve("state/trefoil.manifest")).content().doesNotContain("hunter2");
        new Run(ROWS).warnings();
        Run otherRecord = new Run(ROWS);
        otherRecord.maintain.in(1, "g v w", List.of());
        otherRecord.loadsInFull("changed");
        new Run(ROWS).warnings();
        Run otherEngine = new Run(ROWS);
        otherEngine.graph.environment = "another";
        otherEngine.loadsInFull("changed");
    }

    @Test
    void noStateIsTrustedWhereTheEngineHidesItsSettings() throws Exception {
        new Run(ROWS).warnings();
        for (int night = 0; night < 2; night++) {
            Run run = new Run(ROWS);
            run.graph.doubt = "no settings";
            run.loadsInFull("no settings");
        }
        new Run(ROWS).loadsInFull("changed");
    }

    @Test
    void aRunThatDoesNotCommitChangesNothing() throws Exception {
        new Run(ROWS).warnings();
        List<Path> before = files();
        Run failing = new Run(List.of("2|c"));
        try (State state = failing.graph.open()) {
            Tasks.run(failing.capture, state);
            assertThatThrownBy(state::commit).hasMessageContaining("has not finished");
        }
        assertThat(files()).isEqualTo(before);
        Run next = new Run(ROWS);
        assertThat(next.warnings()).isEmpty();
        assertThat(next.changes).isEmpty();
    }

    @Test
    void removesLeftoversAndUnusedUnitsButNoStrangersFiles() throws Exception {
        new Run(ROWS).warnings();
        Files.writeString(folder.resolve("state/1.trefoil-rows"), "of a killed run");
        Files.writeString(folder.resolve("state/notes.rows"), "the user's");
        new MemoryGraph(folder).run();
        assertThat(files())
                .map(file -> file.getFileName().toString())
                .containsExactly("notes.rows", "trefoil.lock", "trefoil.manifest");
    }

    @Test
    void aSecondRunIsKeptOutAndTheLockSurvivesItsAttempt() throws Exception {
        try (State first = new MemoryGraph(folder).open()) {
            assertThatThrownBy(() -> new Run(ROWS).warnings()).hasMessageContaining("Another run");
            assertThat(inAnotherProcess()).contains("Another run");
            first.commit();
        }
        assertThat(inAnotherProcess()).isEmpty();
    }

    @Test
    void aBrokenPinBypassesTheUnitWhateverTheLineEnds() throws Exception {
        Files.writeString(folder.resolve("code.ctl"), "a\r\nb\r\n");
        Map<String, String> pin = Map.of("pinFile1", "code.ctl", "pinDigest1", Digest.ofText("a\nb\n"));
        Run holding = new Run(ROWS);
        holding.capture.attributes.putAll(pin);
        holding.loadsInFull("no earlier state");
        Files.writeString(folder.resolve("code.ctl"), "edited");
        Run stale = new Run(ROWS);
        stale.maintain.attributes.putAll(pin);
        stale.loadsInFull("Derive the graph again");
        assertThat(stale.bypass).isEqualTo(ROWS);
        assertThat(files()).hasSize(2);
    }

    @Test
    void aGateRoutesByThePinsAndSparesTheTasksBehindItTheirBypass() throws Exception {
        for (String value : List.of("as derived", "changed")) {
            MemoryGraph graph = new MemoryGraph(folder);
            MemoryNode gate =
                    graph.node(Task.GATE, "unit", "u", "pinText1", value, "pinDigest1", Digest.ofText("as derived"));
            List<String> passed = gate.in(0, "g v", ROWS).out(0, "g v");
            List<String> bypassed = gate.out(1, "g v");
            graph.run(gate, graph.node(Task.CAPTURE, "unit", "u", "slot", "s").in(0, "g v", passed));
            assertThat(passed).isEqualTo(value.equals("changed") ? List.of() : ROWS);
            assertThat(bypassed).isEqualTo(value.equals("changed") ? ROWS : List.of());
        }
    }

    @Test
    void aBypassWithoutItsEdgeFailsInsteadOfGivingNoRows() {
        Run run = new Run(ROWS).with("pinDigest1", "other");
        run.maintain.inputs().remove(1);
        assertThatThrownBy(run::warnings).hasMessageContaining("derive the graph again");
    }

    @Test
    void eachRunPublishesTheLastGenerationAndANewOne() throws Exception {
        List<String> generations = new ArrayList<>(List.of(""));
        for (int round = 0; round < 3; round++) {
            Run run = new Run(ROWS).with("oldGenerationEntry", "old").with("newGenerationEntry", "new");
            assertThat(run.warnings()).hasSize(round == 0 ? 1 : 0);
            assertThat(run.graph.dictionary).containsEntry("old", generations.get(round));
            generations.add(run.graph.dictionary.getOrDefault("new", ""));
        }
        assertThat(generations).doesNotHaveDuplicates();

        Run changed = new Run(ROWS).with("oldGenerationEntry", "old").with("stamp", "other");
        changed.loadsInFull("changed");
        assertThat(changed.graph.dictionary).containsEntry("old", "");
    }

    @Test
    void opensAStateOfVersion1() throws Exception {
        PathUtils.copyDirectory(Path.of("src/test/resources/state-version-1"), folder.resolve("state"));
        Run run = new Run(List.of("1|b", "2|c", "0|a"));
        assertThat(run.warnings()).isEmpty();
        assertThat(run.changes).containsExactly("2|c|+", "1|b|-");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("state"))) {
            return files.sorted().toList();
        }
    }

    private String inAnotherProcess() throws Exception {
        Path output = folder.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Rival.class.getName(), "" + folder)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        return Files.readString(output);
    }

    static final class Rival {
        private Rival() {}

        public static void main(String[] arguments) throws Exception {
            try {
                new MemoryGraph(Path.of(arguments[0])).run();
            } catch (TaskException e) {
                System.out.print(e.getMessage());
            }
        }
    }
}
