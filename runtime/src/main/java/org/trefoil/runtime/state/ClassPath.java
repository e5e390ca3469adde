package org.trefoil.runtime.state;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.JarName;

/**
 * What jars and folders of classes hold, whatever their places and times. Java code may load any of it, except for
 * Trefoil's own jars.
 */
final class ClassPath {
    private final StringBuilder content = new StringBuilder();
    private final Set<Path> visited = new HashSet<>();

    private ClassPath() {}

    /** Of a folder that holds the project, and so its data, only classes and properties count. */
    static String digest(Collection<Path> entries, Path project) throws IOException {
        ClassPath all = new ClassPath();
        for (Path entry : entries) {
            if (Files.isDirectory(entry)) {
                all.addFolder(entry, "", project.toRealPath().startsWith(entry.toRealPath()));
            } else if (Files.exists(entry) && !JarName.matches(entry.toFile().getName())) {
                all.addJar(entry);
            }
        }
        return Digest.exact(all.content.toString());
    }

    /** A jar's directory has a checksum of each file, so none is read. */
    private void addJar(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                content.append(entry.getName())
                        .append(entry.getCrc())
                        .append(' ')
                        .append(entry.getSize());
            }
        } catch (IOException e) {
            // No class is loaded from it either.
            content.append("unreadable");
        }
    }

    private void addFolder(Path folder, String prefix, boolean hasData) throws IOException {
        File[] files = folder.toFile().listFiles();
        if (files == null || !visited.add(folder.toRealPath())) {
            return;
        }
        Arrays.sort(files);
        for (File file : files) {
            String name = prefix + file.getName();
            boolean counts =
                    hasData ? name.matches("(?s).*[.](class|properties)") : !name.matches("(?s).*[.](ctl|java)");
            if (file.isDirectory()) {
                addFolder(file.toPath(), name + "/", hasData);
            } else if (counts && !JarName.matches(file.getName()) && file.isFile() && file.canRead()) {
                content.append(name).append(Digest.exact(Files.readString(file.toPath(), StandardCharsets.ISO_8859_1)));
            }
        }
    }
}
