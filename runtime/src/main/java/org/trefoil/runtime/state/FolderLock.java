package org.trefoil.runtime.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;

/**
 * Keeps other runs out of a state folder. Other processes meet a file lock. Runs in this JVM must not even open that
 * file, since closing it would release the lock on POSIX. They meet a system property, which all class loaders share.
 */
final class FolderLock implements Closeable {
    private final String property;
    private @Nullable FileChannel channel;

    FolderLock(Path folder) throws IOException {
        property = "trefoil.lock." + folder.toRealPath();
        if (System.getProperties().putIfAbsent(property, "held") != null) {
            throw busy(folder);
        }
        try {
            channel = FileChannel.open(
                    folder.resolve("trefoil.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw busy(folder);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static TaskException busy(Path folder) {
        return new TaskException("Another run is using the state in " + folder + ". Run again when it has ended.");
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            System.clearProperty(property);
        }
    }
}
