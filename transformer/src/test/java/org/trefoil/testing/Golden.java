package org.trefoil.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Expected texts, kept as files. */
public final class Golden {
    private static final Path FOLDER = Cases.ROOT.resolve("transformer/src/test/resources/explained");

    private Golden() {}

    public static void check(String name, String actual) throws IOException {
        if (Boolean.getBoolean("refresh")) {
            Files.writeString(Files.createDirectories(FOLDER).resolve(name), actual);
        }
        assertThat(actual)
                .as(
                        "%s; if the change is right, run: mvn -pl transformer -am test -Dtest=ExplainTest,*PassesTest -Drefresh",
                        name)
                .isEqualTo(Files.readString(FOLDER.resolve(name)));
    }
}
