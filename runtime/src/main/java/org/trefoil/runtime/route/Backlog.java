package org.trefoil.runtime.route;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** Rows on their way from one thread to another. The giver never waits: what does not fit in memory goes to disk. */
final class Backlog {
    private static final int BLOCK_BYTES = 1 << 15;
    private static final int BLOCKS_IN_MEMORY = 32;

    private final Queue<Row> blocks = new ArrayDeque<>();
    private final Rows spilled;
    private long unspilled;
    private boolean ended;
    private Row filling = new Row();
    private Row emptying = new Row();
    private int at;

    Backlog(Scratch scratch) {
        spilled = new Rows(scratch, Scratch.TEMPORARY);
    }

    void give(Row row) throws IOException {
        if (filling.addInt(row.length).add(row).length >= BLOCK_BYTES) {
            pass();
        }
    }

    synchronized void end() throws IOException {
        pass();
        ended = true;
    }

    /** Waits for the next row. Returns false after the last. */
    boolean take(Row row) throws IOException, InterruptedException {
        while (at == emptying.length) {
            if (!nextBlock()) {
                return false;
            }
        }
        int start = at + 4;
        at = start + emptying.intAt(at);
        row.clear().add(emptying.data, start, at);
        return true;
    }

    /** Blocks in memory are always older than those on disk. */
    private synchronized void pass() throws IOException {
        if (blocks.size() < BLOCKS_IN_MEMORY && unspilled == spilled.size()) {
            blocks.add(filling);
            filling = new Row();
        } else {
            spilled.add(filling);
            filling.clear();
        }
        notifyAll();
    }

    private synchronized boolean nextBlock() throws IOException, InterruptedException {
        while (blocks.isEmpty() && unspilled == spilled.size()) {
            if (ended) {
                return false;
            }
            wait();
        }
        emptying = blocks.isEmpty() ? spilled.get(unspilled++, emptying) : blocks.remove();
        at = 0;
        return true;
    }
}
