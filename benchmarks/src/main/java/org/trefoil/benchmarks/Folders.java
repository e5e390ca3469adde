package org.trefoil.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.incremental.Strategy;

/** Measures and compares folders, with all that is below them. */
final class Folders {
    private Folders() {}

    /** The size of each file, by its path within the folder. A run may be changing the folder, or it may be missing. */
    static SortedMap<Path, Long> sizes(Path folder) {
        SortedMap<Path, Long> sizes = new TreeMap<>();
        collect(folder, folder.toFile(), sizes);
        return sizes;
    }

    static long size(Path folder) {
        return sizes(folder).values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether each file of {@code expected}, of which there must be one, agrees with its namesake in {@code folder}. */
    static boolean agree(Path folder, Path expected, Strategy strategy) throws IOException {
        Map<Path, Long> files = sizes(expected);
        for (Path name : files.keySet()) {
            Path file = folder.resolve(name);
            if (!Files.isRegularFile(file) || !Lines.agree(file, expected.resolve(name), strategy)) {
                return false;
            }
        }
        return !files.isEmpty();
    }

    private static void collect(Path top, File folder, Map<Path, Long> sizes) {
        File[] entries = folder.listFiles();
        if (entries == null) {
            return;
        }
        for (File entry : entries) {
            if (entry.isDirectory()) {
                collect(top, entry, sizes);
            } else {
                sizes.put(top.relativize(entry.toPath()), entry.length());
            }
        }
    }
}
