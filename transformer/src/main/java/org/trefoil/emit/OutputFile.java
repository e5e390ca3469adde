package org.trefoil.emit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.xml.InputFiles;

/** A file that Trefoil writes. It never replaces an input, or a file that Trefoil did not write. */
public final class OutputFile {
    /** Marks a file as Trefoil's, wherever it stands in it. Graphs have it in a note, which the Designer keeps. */
    public static final String MARKER = "trefoil-generated-file";

    private final Path file;

    private OutputFile(Path file) {
        this.file = file;
    }

    /** Refuses {@code file} at once if it is one of {@code inputs}, under any name. */
    public static OutputFile of(Path file, Collection<Path> inputs) {
        OutputFile output = new OutputFile(file.toAbsolutePath());
        for (Path input : inputs) {
            if (output.isSameAs(input)) {
                throw output.refuse("output-is-input", "The output is also an input", "Name another output");
            }
        }
        return output;
    }

    /** Whether {@code input} names this file, directly or through links. */
    public boolean isSameAs(Path input) {
        try {
            return (Files.exists(file) && Files.exists(input))
                    ? Files.isSameFile(file, input)
                    : file.normalize().equals(input.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw failed(e);
        }
    }

    public Path path() {
        return file;
    }

    /** Whether Trefoil wrote the file, which must exist. */
    public static boolean isGenerated(Path file) {
        return Files.isRegularFile(file) && isMarked(InputFiles.bytes(file));
    }

    private static boolean isMarked(byte[] content) {
        return new String(content, StandardCharsets.ISO_8859_1).contains(MARKER);
    }

    /** Refuses now what {@link #write} would refuse, so that several outputs can be checked before any is written. */
    public void checkReplaceable() {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isGenerated(file)) {
            throw refuse(
                    "output-not-generated",
                    "It exists, and Trefoil did not write it",
                    "Name another file, or delete this one");
        }
    }

    /** Whether the file holds {@code content}, apart from line ends that a checkout on Windows may have changed. */
    public boolean isUpToDate(byte[] content) {
        return Files.isRegularFile(file) && unixLines(InputFiles.bytes(file)).equals(unixLines(content));
    }

    private static String unixLines(byte[] content) {
        return new String(content, StandardCharsets.ISO_8859_1).replace("\r\n", "\n");
    }

    /** Replaces the file in one step, creating its folder. {@code content} must hold {@link #MARKER}. */
    public void write(byte[] content) {
        writeAll(Map.of(this, content));
    }

    /** Replaces no file before all have passed their checks and are on the disk as drafts. */
    public static void writeAll(Map<OutputFile, byte[]> files) {
        files.forEach((output, content) -> {
            if (!isMarked(content)) {
                throw new IllegalArgumentException("The content of " + output.file + " lacks OutputFile.MARKER");
            }
            output.checkReplaceable();
        });
        Map<OutputFile, Path> drafts = new LinkedHashMap<>();
        try {
            files.forEach((output, content) -> output.attempt(target -> {
                Path draft = target.resolveSibling(".trefoil-" + UUID.randomUUID() + ".tmp");
                drafts.put(output, draft);
                draft(draft, content, target);
            }));
            // What a graph needs is listed after it, and must be in place before it.
            List<Map.Entry<OutputFile, Path>> due = new ArrayList<>(drafts.entrySet());
            Collections.reverse(due);
            due.forEach(draft -> draft.getKey()
                    .attempt(target -> Files.move(draft.getValue(), target, StandardCopyOption.ATOMIC_MOVE)));
        } finally {
            drafts.values().forEach(draft -> draft.toFile().delete());
        }
    }

    private static void draft(Path draft, byte[] content, Path target) throws IOException {
        Path folder = requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.write(draft, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
        if (Files.exists(target)
                && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
    }

    private interface Action {
        void on(Path target) throws IOException;
    }

    /** On the file itself, or on what it links to. */
    private void attempt(Action action) {
        try {
            action.on(Files.exists(file) ? file.toRealPath() : file);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private TrefoilException failed(IOException cause) {
        return refuse(
                "output-unwritable",
                "It cannot be written (" + cause.getClass().getSimpleName() + ": " + cause.getMessage() + ")",
                "Check the folder's permissions and free space");
    }

    private TrefoilException refuse(String code, String cause, String remedy) {
        return TrefoilException.badInput(Diagnostic.of(code, cause, remedy).in(file));
    }
}
