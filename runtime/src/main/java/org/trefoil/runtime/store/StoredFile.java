package org.trefoil.runtime.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.CRC32C;

/** A file as the manifest lists it. */
public record StoredFile(String name, long size, long checksum) {
    /** A file of blocks is checked as it is read, so here only if it was touched after the state was committed. */
    public boolean isIntactIn(Path folder, FileTime committed) {
        Path file = folder.resolve(name);
        try (FileChannel channel = FileChannel.open(file)) {
            if (name.endsWith(Scratch.BLOCKS) && Files.getLastModifiedTime(file).compareTo(committed) < 0) {
                return channel.size() == size;
            }
            CRC32C crc = new CRC32C();
            ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
            while (channel.read(buffer.clear()) >= 0) {
                crc.update(buffer.flip());
            }
            return channel.size() == size && crc.getValue() == checksum;
        } catch (IOException e) {
            return false;
        }
    }
}
