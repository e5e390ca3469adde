package org.trefoil.runtime.slice;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Scratch;

/**
 * A file that is written beside its place and then renamed, so that no reader sees half of it. Where a new file could not
 * be what the old one is, as with a hard link, a device or another owner, it is written in place.
 */
final class TargetFile implements Closeable {
    private static final int BUFFER = 1 << 18;

    private final Host host;
    private final String url;
    /** Null if the URL has a protocol. */
    private final @Nullable Path path;

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER);
    private final CRC32C checksum = new CRC32C();
    private @Nullable WritableByteChannel channel;
    private boolean beside;
    private long size;

    TargetFile(Host host) throws IOException {
        this.host = host;
        url = Config.required(host, Attributes.FILE);
        Path named = url.matches("-|\\w\\w+:.*") ? null : host.path(url).toAbsolutePath();
        path = named != null && Files.isRegularFile(named) ? named.toRealPath() : named;
    }

    /** Whether the file has that size and checksum. */
    boolean holds(long length, long sum) throws IOException {
        if (path == null || !Files.isRegularFile(path) || !Files.isReadable(path) || Files.size(path) != length) {
            return false;
        }
        try (FileChannel old = FileChannel.open(path)) {
            CRC32C found = new CRC32C();
            while (old.read(buffer.clear()) >= 0) {
                found.update(buffer.flip());
            }
            buffer.clear();
            return found.getValue() == sum;
        }
    }

    void write(Row bytes) throws IOException {
        write(ByteBuffer.wrap(bytes.data, 0, bytes.length));
    }

    void write(ByteBuffer bytes) throws IOException {
        while (bytes.remaining() > buffer.remaining()) {
            int end = bytes.limit();
            buffer.put(bytes.limit(bytes.position() + buffer.remaining()));
            bytes.limit(end);
            flush();
        }
        buffer.put(bytes);
    }

    /** It is not synced: the next run sees what a crash has done to it. */
    void finish() throws IOException {
        flush().close();
        if (beside && path != null) {
            Files.move(draft(path), path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    long size() {
        return size;
    }

    long checksum() {
        return checksum.getValue();
    }

    /** Also removes the draft that a killed run has left. */
    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
        if (path != null) {
            draft(path).toFile().delete();
        }
    }

    private WritableByteChannel flush() throws IOException {
        if (channel == null) {
            channel = path == null ? Channels.newChannel(host.create(url)) : open(path);
        }
        size += buffer.flip().remaining();
        checksum.update(buffer);
        for (buffer.rewind(); buffer.hasRemaining(); ) {
            channel.write(buffer);
        }
        buffer.clear();
        return channel;
    }

    private FileChannel open(Path file) throws IOException {
        if (Config.text(host, Attributes.MAKE_DIRS).strip().equalsIgnoreCase("true")) {
            file.toAbsolutePath().resolveSibling("").toFile().mkdirs();
        }
        beside = hasDraftLike(file);
        try {
            return FileChannel.open(
                    beside ? draft(file) : file,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.TRUNCATE_EXISTING);
        } catch (FileSystemException e) {
            throw new TaskException(Attributes.FILE, "cannot write " + file + " (" + e + "). Check its folder.");
        }
    }

    private static Path draft(Path file) {
        return file.resolveSibling("." + file.getFileName() + Scratch.TEMPORARY);
    }

    /** Makes an empty draft that differs from the file in nothing but its content, if that can be done. */
    private static boolean hasDraftLike(Path file) {
        try {
            Path draft = draft(file);
            Files.deleteIfExists(draft);
            Files.createFile(draft);
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return true;
            }
            if (!Files.isRegularFile(file) || !Files.isWritable(file)) {
                return false;
            }
            AclFileAttributeView access = Files.getFileAttributeView(file, AclFileAttributeView.class);
            if (access != null) {
                Files.setAttribute(draft, "acl:acl", access.getAcl());
            }
            if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                return true;
            }
            for (String attribute : List.of("unix:uid", "unix:gid", "unix:mode")) {
                Files.setAttribute(draft, attribute, Files.getAttribute(file, attribute));
            }
            return Files.getAttribute(file, "unix:nlink").equals(1);
        } catch (IOException e) {
            return false;
        }
    }
}
