package org.trefoil.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;

class JudgingTest {
    @TempDir
    Path folder;

    @Test
    void orderCountsWhereItIsPromisedAndDuplicatesAlways() throws IOException {
        Path expected = Files.writeString(folder.resolve("expected"), "a\nb\nb\n");
        Path reordered = Files.writeString(folder.resolve("reordered"), "b\na\nb\n");
        Path otherCounts = Files.writeString(folder.resolve("other"), "a\na\nb\n");

        assertThat(Lines.agree(reordered, expected, Strategy.MAGIC)).isTrue();
        assertThat(Lines.agree(reordered, expected, Strategy.AUTO)).isFalse();
        assertThat(Lines.agree(otherCounts, expected, Strategy.MAGIC)).isFalse();
    }

    @Test
    void goalsJudgeTheRatioInTheirOwnDirection() {
        assertThat(Goal.faster(6).verdict(10, 61)).endsWith(": met");
        assertThat(Goal.faster(6).verdict(10, 59)).contains("missed");
        assertThat(Goal.atMost(1.25).verdict(12, 10)).endsWith(": met");
        assertThat(Goal.atMost(1.25).verdict(13, 10)).contains("missed");
    }

    @Test
    void anOrdinaryNightMayMeetItsGoalByBeingShort() {
        OrdinaryGoals goals = new OrdinaryGoals(10_000_000, 1.2);

        assertThat(goals.verdict(Work.USUAL, Form.PLUGIN, 2.9, 20)).endsWith(": met");
        assertThat(goals.verdict(Work.USUAL, Form.PLUGIN, 3.1, 20)).contains("missed");
        assertThat(goals.verdict(Work.USUAL, Form.STOCK, 3.1, 20)).endsWith(": met");
        assertThat(goals.verdict(Work.UNCHANGED, Form.PLUGIN, 2.3, 20)).contains("missed");
    }

    @Test
    void theMedianIsAWholeRun() {
        Timing middle = new Timing(2, 50, 7);

        assertThat(Timing.median(List.of(new Timing(9, 1, 7), middle, new Timing(1, 99, 7))))
                .isEqualTo(middle);
    }
}
