package org.trefoil.runtime.layers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.store.Scratch;
import org.trefoil.runtime.store.StoredFile;

/** A file of {@link Block}s that only grows. Each stands between its length and the checksums of its pages. */
public final class Blocks {
    private static final int LEAST_MAPPED = 1 << 16;

    private final Shelf shelf;
    private final List<@Nullable Block> loaded = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();
    private final List<Integer> lengths = new ArrayList<>();
    private final CRC32C checksum = new CRC32C();
    private @Nullable FileChannel channel;
    private @Nullable StoredFile stored;
    private String name = "";
    private long size;

    Blocks(Shelf shelf) {
        this.shelf = shelf;
    }

    /** To be read only. */
    static Blocks stored(Shelf shelf, StoredFile file) throws IOException {
        Blocks blocks = new Blocks(shelf);
        blocks.stored = file;
        blocks.name = file.name();
        blocks.channel = shelf.scratch().open(shelf.scratch().resolve(file.name()));
        while (blocks.size < file.size()) {
            int length = blocks.read(blocks.size, Integer.BYTES).getInt(0);
            if (length < 0 || blocks.note(length) > file.size()) {
                throw shelf.damaged(file.name());
            }
        }
        return blocks;
    }

    int count() {
        return starts.size();
    }

    /** Appends the first {@code length} bytes of {@code data} as a block. */
    void add(byte[] data, int length) throws IOException {
        ByteBuffer sums = ByteBuffer.allocate(Integer.BYTES * Block.pages(length));
        CRC32C page = new CRC32C();
        for (long at = 0; at < length; at += 1 << Block.PAGE_BITS) {
            page.reset();
            page.update(data, (int) at, (int) Math.min(length - at, 1 << Block.PAGE_BITS));
            sums.putInt((int) page.getValue());
        }
        write(ByteBuffer.allocate(Integer.BYTES).putInt(length).array(), Integer.BYTES);
        write(data, length);
        write(sums.array(), sums.capacity());
        note(length);
    }

    Block get(int index) throws IOException {
        Block block = loaded.get(index);
        if (block == null) {
            int length = lengths.get(index);
            int all = length + Integer.BYTES * Block.pages(length);
            ByteBuffer bytes = all < LEAST_MAPPED
                    ? read(starts.get(index), all)
                    : channel().map(FileChannel.MapMode.READ_ONLY, starts.get(index), all);
            block = new Block(bytes, length, () -> shelf.damaged(name));
            loaded.set(index, block);
        }
        return block;
    }

    int length(int index) {
        return lengths.get(index);
    }

    /** Makes the file durable. No block may be added afterwards. */
    StoredFile seal() throws IOException {
        if (stored == null) {
            channel().force(true);
            stored = new StoredFile(name, size, checksum.getValue());
        }
        return stored;
    }

    /** Returns where the block ends. */
    private long note(int length) {
        starts.add(size + Integer.BYTES);
        lengths.add(length);
        loaded.add(null);
        size += Integer.BYTES + (long) length + (long) Integer.BYTES * Block.pages(length);
        return size;
    }

    private void write(byte[] data, int length) throws IOException {
        checksum.update(data, 0, length);
        Scratch.write(channel(), data, length);
    }

    private ByteBuffer read(long start, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (channel().read(bytes, start + bytes.position()) < 0) {
                throw shelf.damaged(name);
            }
        }
        return bytes.clear();
    }

    private FileChannel channel() throws IOException {
        if (channel == null) {
            Path file = shelf.scratch().create(Scratch.BLOCKS);
            name = file.getFileName().toString();
            channel = shelf.scratch().open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        }
        return channel;
    }
}
