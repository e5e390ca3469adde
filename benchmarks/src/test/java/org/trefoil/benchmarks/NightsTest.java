package org.trefoil.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.incremental.Strategy;

class NightsTest {
    @TempDir
    Path folder;

    @Test
    void mixedChangesAreUpdatesInsertsAndDeletesInEqualParts() throws IOException {
        Nights nights = new Nights(OrdinaryJob.TOTALS, 3000, 1, folder);
        Set<String> before = new HashSet<>(sales());

        nights.mixed(0.01);

        List<String> fresh =
                sales().stream().filter(line -> !before.contains(line)).toList();
        assertThat(sales()).hasSameSizeAs(before);
        assertThat(fresh).hasSize(20);
        assertThat(fresh)
                .filteredOn(line -> before.stream().anyMatch(old -> id(old).equals(id(line))))
                .hasSize(10);
    }

    @Test
    void updatingAllLeavesOnlyTheHeader() throws IOException {
        Nights nights = new Nights(OrdinaryJob.TOTALS, 3000, 1, folder);
        Set<String> before = new HashSet<>(sales());

        nights.updateAll();

        assertThat(sales()).hasSameSizeAs(before).filteredOn(before::contains).hasSize(1);
    }

    @Test
    void theSeedFixesTheFilesAndADailyNightOnlyAddsOne() throws IOException {
        Path first = new Nights(OrdinaryJob.DAILY, 300, 1, folder.resolve("first")).folder();
        Path other = new Nights(OrdinaryJob.DAILY, 300, 2, folder.resolve("other")).folder();
        Nights later = new Nights(OrdinaryJob.DAILY, 300, 1, folder.resolve("later"));

        later.usual();

        assertThat(Folders.sizes(later.folder())).hasSize(101);
        assertThat(Folders.agree(later.folder(), first, Strategy.AUTO)).isTrue();
        assertThat(Folders.agree(first, later.folder(), Strategy.AUTO)).isFalse();
        assertThat(Folders.agree(other, first, Strategy.AUTO)).isFalse();
    }

    private List<String> sales() throws IOException {
        return Files.readAllLines(folder.resolve("sales.txt"));
    }

    private static String id(String line) {
        return line.substring(0, line.indexOf('|'));
    }
}
