package org.trefoil.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.trefoil.emit.RuntimeJar;

/** For tests that write a stock graph without the API, which would write its jar too. */
public final class Lib {
    private Lib() {}

    /** Returns the jar. */
    public static Path install(Path project) {
        try {
            Path jar = RuntimeJar.in(project);
            Files.createDirectories(jar.getParent());
            return Files.write(jar, RuntimeJar.content());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
