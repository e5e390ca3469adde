package org.trefoil.runtime.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** A file of rows as the manifest lists it. */
public record StoredFile(String name, long size, long checksum) {
    public boolean isIntactIn(Path folder) {
        try (FileChannel channel = FileChannel.open(folder.resolve(name))) {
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
