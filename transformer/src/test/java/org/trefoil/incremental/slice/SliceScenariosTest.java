package org.trefoil.incremental.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.incremental.slice.Sketch.transform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.slice.Sketch.Port;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runtime.store.Scratch;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Settings;

/** What may happen to the targets and the state of a join with totals between its runs. */
class SliceScenariosTest {
    private static final String RECORD = "<Record name='row' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>"
            + "<Field name='k' type='integer'/><Field name='v' type='integer'/></Record>";
    private static final String FACTS = "in0.txt";
    private static final String JOINED = "out0.txt";
    private static final String FULL_LOAD = "full load";
    private static final String SEEN = "@seen";

    private final Sketch sketch = new Sketch();
    private final List<String> facts = new ArrayList<>(
            IntStream.range(0, 30).mapToObj(i -> i % 3 + "|" + i).toList());

    @TempDir
    Path folder;

    enum Damage {
        FLIPPED,
        FLIPPED_WITH_THE_OLD_TIME,
        CUT,
        DELETED;

        void to(Path file) throws IOException {
            byte[] bytes = Files.readAllBytes(file);
            FileTime time = Files.getLastModifiedTime(file);
            if (this == DELETED) {
                Files.delete(file);
            } else if (bytes.length > 0) {
                bytes[bytes.length / 2] ^= 1;
                Files.write(file, this == CUT ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
            }
            if (this == FLIPPED_WITH_THE_OLD_TIME) {
                Files.setLastModifiedTime(file, time);
            }
        }
    }

    /** A last phase fails if the file "check" holds no number. */
    private Twins afterTheFirstRun(boolean changeFiles) throws IOException {
        Port join = sketch.node(
                "EXT_HASH_JOIN",
                List.of(sketch.reader(sketch.file()), sketch.reader(sketch.file())),
                "joinKey",
                "$k=$k",
                "transform",
                transform("printErr(\"" + SEEN + "\"); $out.0.k = $in.1.v; $out.0.v = $in.0.v;"));
        sketch.target(sketch.node("EXT_SORT", List.of(join), "sortKey", "v(d)"));
        sketch.target(sketch.node(
                "AGGREGATE", List.of(join), "aggregateKey", "k", "sorted", "false", "mapping", "$k:=$k;$v:=sum($v);"));
        sketch.phase++;
        sketch.node("TRASH", List.of(sketch.reader("check")));
        Twins twins = new Twins(folder, sketch, RECORD, new BuiltinEngine(), Form.PLUGIN, graph -> {
            Settings settings = Settings.of(graph.project());
            return changeFiles ? settings.withChangeFiles(graph, "N4", new Changes.Files("plus", "minus")) : settings;
        });
        twins.write(FACTS, facts);
        twins.write("in1.txt", List.of("0|100", "1|101", "2|102"));
        twins.write("check", "");
        twins.runOriginal();
        assertThat(twins.runDerived()).contains(FULL_LOAD);
        return twins;
    }

    private static long rowsJoined(String log) {
        assertThat(log).doesNotContain(FULL_LOAD);
        return log.lines().filter(line -> line.contains(SEEN)).count();
    }

    private static Path state(Twins twins) {
        return twins.derived.resolve(twins.result.stateDirectory().orElseThrow());
    }

    private static List<Path> stateFiles(Twins twins) throws IOException {
        try (Stream<Path> files = Files.list(state(twins))) {
            return files.sorted().toList();
        }
    }

    @Test
    void onlyTheRowsThatAChangeReachesAreJoined() throws IOException {
        Twins twins = afterTheFirstRun(false);
        facts.set(7, "1|77");
        facts.remove(20);
        twins.write(FACTS, facts);
        assertThat(rowsJoined(twins.night())).isEqualTo(1);
        twins.write("in1.txt", List.of("0|200", "1|101", "2|102"));
        assertThat(rowsJoined(twins.night())).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedTargetIsWrittenAgainFromTheState(Damage damage) throws IOException {
        Twins twins = afterTheFirstRun(false);
        damage.to(twins.derived.resolve(JOINED));
        assertThat(rowsJoined(twins.night())).isZero();
    }

    @Test
    void aTargetThatNoChangeReachesIsLeftAlone() throws IOException {
        Twins twins = afterTheFirstRun(false);
        Path target = Files.setLastModifiedTime(twins.derived.resolve(JOINED), FileTime.fromMillis(0));
        twins.night();
        facts.add("9|9");
        twins.write(FACTS, facts);
        twins.night();
        assertThat(Files.getLastModifiedTime(target).toMillis()).isZero();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAndPermissionsSurvive() throws IOException {
        Twins twins = afterTheFirstRun(false);
        Path real = Files.move(twins.derived.resolve(JOINED), folder.resolve("real"));
        Path symbolic = Files.createSymbolicLink(twins.derived.resolve(JOINED), real);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path hard = Files.createLink(folder.resolve("hard"), twins.derived.resolve("out1.txt"));
        twins.write(FACTS, facts.subList(1, facts.size() - 1));
        twins.night();
        assertThat(symbolic).isSymbolicLink();
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        assertThat(hard).hasSameBinaryContentAs(twins.original.resolve("out1.txt"));

        Files.delete(real);
        twins.night();
        assertThat(symbolic).isSymbolicLink();
    }

    @Test
    void aFailedRunLeavesTheOldStateInForce() throws IOException {
        Twins twins = afterTheFirstRun(false);
        List<Path> files = stateFiles(twins);
        twins.write(FACTS, List.of("0|1"));
        twins.write("check", "no|number\n");
        assertThatThrownBy(twins::runDerived).isInstanceOf(TrefoilException.class);
        assertThat(stateFiles(twins)).isEqualTo(files);
        twins.write(FACTS, facts);
        twins.write("check", "");
        assertThat(rowsJoined(twins.night())).isZero();
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void damagedStateGivesNoWrongRow(Damage damage) throws IOException {
        Twins twins = afterTheFirstRun(false);
        facts.set(0, "1|50");
        twins.write(FACTS, facts);
        twins.night();
        facts.remove(1);
        twins.write(FACTS, facts);
        twins.write("in1.txt", List.of("0|100", "1|101", "2|202"));
        twins.runOriginal();
        Path saved = folder.resolve("saved");
        FileUtils.copyDirectory(twins.derived.toFile(), saved.toFile());
        for (Path file : stateFiles(twins)) {
            FileUtils.deleteDirectory(twins.derived.toFile());
            FileUtils.copyDirectory(saved.toFile(), twins.derived.toFile());
            damage.to(file);
            try {
                twins.runDerived();
            } catch (TrefoilException e) {
                assertThat(damage).as(e.getMessage()).isEqualTo(Damage.FLIPPED_WITH_THE_OLD_TIME);
                assertThat(e).hasMessageContaining("is damaged");
                assertThat(twins.runDerived()).contains(FULL_LOAD);
            }
            twins.compare(Set.of(), "after damage to " + file);
        }
    }

    @Test
    void changeFilesGetOnlyTheDifferenceAfterTheSlicesAreLost() throws IOException {
        Twins twins = afterTheFirstRun(true);
        for (Path file : stateFiles(twins)) {
            if (file.toString().endsWith(Scratch.BLOCKS)) {
                Files.delete(file);
            }
        }
        facts.set(7, "1|77");
        twins.write(FACTS, facts);
        assertThat(twins.runDerived()).contains(FULL_LOAD);
        assertThat(twins.derived.resolve("plus")).hasContent("101|77");
        assertThat(twins.derived.resolve("minus")).hasContent("101|7");
    }
}
