package org.trefoil.demo;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The projects of graphs/, which the build packs into the jar without their rewritten graphs. */
public final class ExampleProjects {
    public static final String SALES_TOTALS = "sales-totals";
    public static final String CUSTOMER_DIMENSION = "customer-dimension";
    public static final String PREMIUM_AND_OVERDUE = "merge-premium-and-overdue";

    private static final String FOLDER = "org/trefoil/demo/graphs/";

    private ExampleProjects() {}

    /** Copies a project to a new folder of its name in {@code parent}, and returns that. */
    public static Path unpack(String name, Path parent) throws IOException {
        Path project = Files.createDirectories(parent).resolve(name);
        Path classes = classes();
        if (Files.isDirectory(classes)) {
            copy(classes.resolve(FOLDER + name), project);
        } else {
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                copy(jar.getPath(FOLDER + name), project);
            }
        }
        return project;
    }

    private static Path classes() throws IOException {
        try {
            return Path.of(ExampleProjects.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> entries = Files.walk(from)) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, to.resolve(from.relativize(entry).toString()));
            }
        }
    }
}
