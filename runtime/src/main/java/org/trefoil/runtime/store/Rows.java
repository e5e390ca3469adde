package org.trefoil.runtime.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Row;

/** A growing list of rows in a file, each after its length. Only the newest rows are on the heap. */
public final class Rows {
    private static final int MOST_ROWS = 2_000_000_000;
    private static final int BUFFER = 1 << 18;
    private static final int SEGMENT = 1 << 25;

    private final Scratch scratch;
    private final String suffix;
    private final Longs starts;
    private final CRC32C checksum = new CRC32C();
    private final Row tail = new Row();
    private @Nullable FileChannel channel;
    private String name = "";
    private @Nullable StoredFile stored;
    private ByteBuffer[] segments = {};
    private long written;
    private long size;

    /** An empty list, whose file is {@link Scratch#KEPT} or {@link Scratch#TEMPORARY}. */
    public Rows(Scratch scratch, String suffix) {
        this.scratch = scratch;
        this.suffix = suffix;
        starts = new Longs(scratch);
    }

    /** The rows of an intact file, to be read only. */
    public static Rows stored(Scratch scratch, Path folder, StoredFile file) throws IOException {
        Rows rows = new Rows(scratch, Scratch.KEPT);
        rows.channel = scratch.open(folder.resolve(file.name()));
        rows.stored = file;
        rows.written = file.size();
        Row length = new Row();
        for (long at = 0; at < file.size(); ) {
            rows.read(at, 4, length);
            at += 4L + length.intAt(0);
            rows.starts.set(++rows.size, at);
        }
        return rows;
    }

    public long size() {
        return size;
    }

    /** Appends a row and returns its position. */
    public long add(Row row) throws IOException {
        if (size == MOST_ROWS) {
            throw new TaskException("A stream has over " + MOST_ROWS + " rows. Run the original graph.");
        }
        tail.addInt(row.length).add(row);
        starts.set(size + 1, written + tail.length);
        if (tail.length >= BUFFER) {
            flush();
        }
        return size++;
    }

    public Row get(long position, Row into) throws IOException {
        long start = starts.get(position) + 4;
        read(start, (int) (starts.get(position + 1) - start), into);
        return into;
    }

    /** Touches the rows at those of the positions that are not negative. Overwrites the positions. */
    public void prefetch(long[] positions, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            positions[i] = positions[i] < 0 ? written : starts.get(positions[i]);
        }
        for (int i = 0; i < count; i++) {
            if (positions[i] < written) {
                int offset = (int) (positions[i] % SEGMENT);
                positions[i] =
                        segment((int) (positions[i] / SEGMENT), offset + 1).get(offset);
            }
        }
    }

    /** Makes the file durable. No row may be added afterwards. */
    public StoredFile seal() throws IOException {
        if (stored == null) {
            flush().force(true);
            stored = new StoredFile(name, written, checksum.getValue());
        }
        return stored;
    }

    private void read(long start, int length, Row into) throws IOException {
        into.clear();
        if (start >= written) {
            into.add(tail.data, (int) (start - written), (int) (start - written) + length);
            return;
        }
        into.extend(length);
        for (int done = 0; done < length; ) {
            long at = start + done;
            int offset = (int) (at % SEGMENT);
            int count = Math.min(length - done, SEGMENT - offset);
            segment((int) (at / SEGMENT), offset + count).get(offset, into.data, done, count);
            done += count;
        }
    }

    private ByteBuffer segment(int index, int needed) throws IOException {
        if (index >= segments.length) {
            segments = Arrays.copyOf(segments, index + 1);
        }
        if (segments[index] == null || segments[index].capacity() < needed) {
            long start = (long) index * SEGMENT;
            segments[index] = Objects.requireNonNull(channel)
                    .map(FileChannel.MapMode.READ_ONLY, start, Math.min(SEGMENT, written - start));
        }
        return segments[index];
    }

    private FileChannel flush() throws IOException {
        if (channel == null && suffix.equals(Scratch.KEPT)) {
            Path file = scratch.create(suffix);
            name = file.getFileName().toString();
            channel = scratch.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } else if (channel == null) {
            channel = scratch.temporary();
        }
        checksum.update(tail.data, 0, tail.length);
        Scratch.write(channel, tail.data, tail.length);
        written += tail.length;
        tail.clear();
        return channel;
    }
}
