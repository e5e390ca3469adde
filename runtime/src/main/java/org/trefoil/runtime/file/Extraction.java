package org.trefoil.runtime.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.BitSet;
import org.trefoil.runtime.store.Hash;

/** Copies chosen records. It hashes their blocks again, to be sure that they are what they were. */
final class Extraction {
    private final Grammar grammar;
    private final Splitter splitter;
    private final Blocks blocks;
    private final BitSet chosen;
    private final int last;
    private final OutputStream out;
    private final Window window = new Window();

    /** @param count the records of all files */
    Extraction(Grammar grammar, Splitter splitter, Blocks blocks, BitSet chosen, int count, OutputStream out) {
        this.grammar = grammar;
        this.splitter = splitter;
        this.blocks = blocks;
        this.chosen = chosen;
        this.out = out;
        last = chosen.previousSetBit(count - 1);
    }

    /**
     * Returns false if a chosen record is irregular, or the file has changed.
     *
     * @param end the ordinal behind the file's last record
     */
    boolean copy(SourceFile file, int end, long seed) throws IOException {
        int next = chosen.nextSetBit(file.first());
        if (next < 0 || next >= end) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file.path())) {
            while (next >= 0 && next < end) {
                int first = blocks.holding(next);
                int block = first;
                int length = 0;
                do {
                    length += blocks.length(block);
                    next = chosen.nextSetBit(blocks.end(block++));
                } while (next >= 0 && next < end && next < blocks.end(block) && length < Window.USUAL / 2);
                if (!window.load(channel, blocks.offset(first), length)) {
                    return false;
                }
                for (int i = first; i < block; i++) {
                    if (!copy(i, seed)) {
                        return false;
                    }
                }
            }
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private boolean copy(int block, long seed) throws IOException {
        byte[] data = window.data;
        int at = window.at;
        int limit = at + blocks.length(block);
        int unwritten = at;
        long check = 0;
        for (int ordinal = blocks.first(block); ordinal < blocks.end(block); ordinal++) {
            int found = at < limit ? splitter.end(data, at, limit, true) : Grammar.IRREGULAR;
            if (found == Grammar.IRREGULAR) {
                return false;
            }
            int end = found == Grammar.OPEN ? limit : found;
            check = Blocks.check(check, Hash.of(seed, data, at, end));
            boolean wanted = chosen.get(ordinal);
            if (wanted && !splitter.confirms(data, at, limit, found)) {
                return false;
            }
            if (!wanted || (found == Grammar.OPEN && ordinal != last)) {
                if (unwritten < at) {
                    out.write(data, unwritten, at - unwritten);
                }
                unwritten = end;
                if (wanted && !writeClosed(data, at, end)) {
                    return false;
                }
            }
            at = end;
        }
        out.write(data, unwritten, at - unwritten);
        window.at = limit;
        return check == blocks.check(block);
    }

    /** The last record of a file needs a delimiter if others follow it. */
    private boolean writeClosed(byte[] data, int from, int to) throws IOException {
        byte[] closed = grammar.closed(data, from, to);
        if (closed != null) {
            out.write(closed);
        }
        return closed != null;
    }
}
