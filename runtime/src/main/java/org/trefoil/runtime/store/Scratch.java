package org.trefoil.runtime.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.ArrayList;
import java.util.List;

/** Makes the files of one run, readable by their owner only, and closes them all at its end. */
public final class Scratch implements Closeable {
    public static final String KEPT = ".trefoil-rows";
    public static final String BLOCKS = ".trefoil-blocks";
    public static final String TEMPORARY = ".trefoil-temp";

    private final Path folder;
    private final List<Closeable> opened = new ArrayList<>();
    private boolean closed;

    public Scratch(Path folder) {
        this.folder = folder;
    }

    public Path resolve(String fileName) {
        return folder.resolve(fileName);
    }

    public synchronized Path create(String suffix) throws IOException {
        if (closed) {
            throw new IOException("The run has ended.");
        }
        return restrict(Files.createTempFile(folder, "", suffix));
    }

    /** Without POSIX permissions, as on Windows, a new file inherits its folder's access list. */
    public static Path restrict(Path file) throws IOException {
        AclFileAttributeView access = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (access != null
                && !file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            access.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(access.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .build()));
        }
        return file;
    }

    public synchronized FileChannel open(Path file, OpenOption... options) throws IOException {
        return closing(FileChannel.open(file, options));
    }

    /** Closes it at the run's end. */
    public synchronized <T extends Closeable> T closing(T open) {
        opened.add(open);
        return open;
    }

    /** For files that are done with sooner. */
    public Scratch another() {
        return new Scratch(folder);
    }

    FileChannel temporary() throws IOException {
        return open(
                create(TEMPORARY),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public static void write(FileChannel channel, byte[] data, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(data, 0, length);
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (Closeable open : opened) {
            open.close();
        }
    }
}
