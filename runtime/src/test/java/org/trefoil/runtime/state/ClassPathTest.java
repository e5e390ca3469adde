package org.trefoil.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.runtime.JarName;

class ClassPathTest {
    @TempDir
    Path project;

    @Test
    void aJarCountsByItsContentAndNotByItsTimes() throws IOException {
        assertThat(jar(1, 0)).isEqualTo(jar(1, 1_000_000_000_000L)).isNotEqualTo(jar(2, 0));
    }

    @Test
    void theDataOfAProjectOnTheClassPathDoesNotCount() throws IOException {
        write(project, "trans/words.txt", "a");
        String ofProject = digest(project);
        String ofClasses = digest(project.resolve("trans"));

        write(project, "trans/words.txt", "b");
        assertThat(digest(project)).isEqualTo(ofProject);
        assertThat(digest(project.resolve("trans"))).isNotEqualTo(ofClasses);
        write(project, "org/Stage.class", "new");
        assertThat(digest(project)).isNotEqualTo(ofProject);
    }

    @Test
    void trefoilsOwnJarDoesNotCount() throws IOException {
        write(project, "lib/words.txt", "a");
        Path lib = project.resolve("lib");
        String before = digest(lib);

        jar(1, 0);
        Path own = Files.move(project.resolve("stage.jar"), lib.resolve(JarName.of("0123456789abcdef".repeat(4))));
        assertThat(ClassPath.digest(List.of(lib, own), project)).isEqualTo(before);
        Files.move(own, lib.resolve("trefoil-runtime-extras.jar"));
        assertThat(digest(lib)).isNotEqualTo(before);
    }

    private static void write(Path folder, String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String jar(int content, long time) throws IOException {
        Path jar = project.resolve("stage.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            ZipEntry entry = new ZipEntry("Stage.class");
            entry.setTime(time);
            zip.putNextEntry(entry);
            zip.write(content);
        }
        return digest(jar);
    }

    private String digest(Path entry) throws IOException {
        return ClassPath.digest(List.of(entry), project);
    }
}
