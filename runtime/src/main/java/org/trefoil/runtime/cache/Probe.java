package org.trefoil.runtime.cache;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.CacheSettings;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Bag;
import org.trefoil.runtime.store.Index;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** The entrance of a cache: sends the costly step one row for each key that the last run did not have. */
public final class Probe {
    private static final int BLOCK = 64;
    /** Computing one row costs as much as indexing so many stored ones. */
    private static final int WORTH_INDEX = 20;

    private static final int SMALL = 1 << 20;

    /**
     * What {@link Fill} needs. Keys are numbered in order of appearance, and so are the misses among them.
     *
     * @param keyOf the key of each row
     * @param oldKeyOf for each key, its number in the last run plus 1, or 0 for a miss
     */
    record Seen(Layout layout, Rows rows, Longs keyOf, Longs oldKeyOf, long keys, long misses, int lanes, Use use) {
        long missesOf(int lane) {
            long round = (long) BLOCK * lanes;
            return misses / round * BLOCK + Math.max(0, Math.min(BLOCK, misses % round - (long) lane * BLOCK));
        }
    }

    /** What a run does with the stored cache. One that gives few rows pays neither for its index nor for writing it. */
    enum Use {
        IGNORE,
        READ,
        /** A small cache keeps its keys and gains today's, so that rows which move later need no computing. */
        EXTEND,
        REPLACE;

        boolean writes() {
            return this == EXTEND || this == REPLACE;
        }
    }

    private final Host host;
    private final Layout input;
    private final Fields key;
    private final Fields[] lanes;
    private final @Nullable Fields number;
    private final Row sent = new Row();

    public Probe(Host host) {
        this.host = host;
        input = Config.input(host, 0);
        key = new Fields(input, Config.items(Config.required(host, Attributes.KEY)), Attributes.KEY);
        lanes = new Fields[CacheSettings.lanes(host)];
        Config.limitPorts(host, 1, lanes.length + 1);
        for (int lane = 0; lane < lanes.length; lane++) {
            Layout output = Config.output(host, lane);
            lanes[lane] = CacheSettings.isNumbered(host)
                    ? Fields.makingAllBut(host, Attributes.NUMBER, "long", input, output)
                    : Fields.making(input, output);
        }
        number = CacheSettings.isNumbered(host)
                ? Fields.named(host, Attributes.NUMBER, Config.output(host, 0), "long")
                : null;
    }

    static int laneOf(long miss, int lanes) {
        return (int) (miss / BLOCK % lanes);
    }

    public static void bypass(Host host, boolean gated) throws IOException, InterruptedException {
        boolean standby = CacheSettings.isNumbered(host) || host.outputs().containsKey(CacheSettings.lanes(host));
        Ports.forward(host, 0, standby ? CacheSettings.lanes(host) : 0, gated);
    }

    public void run(Unit unit) throws IOException, InterruptedException {
        Scratch scratch = unit.scratch;
        Rows rows = new Rows(scratch, Scratch.TEMPORARY);
        boolean partial = !Config.text(host, Attributes.CARRIED).isEmpty() && unit.oldBytes(host) > 0;
        Use use = partial ? weigh(rows, unit.oldBytes(host)) : Use.REPLACE;
        Bag old = new Bag(scratch, use == Use.IGNORE ? new Rows(scratch, Scratch.TEMPORARY) : unit.old(host));
        Host fill = unit.fillOf(host);
        Answers answers = fill == null || Config.text(fill, Attributes.STATUS).isBlank()
                ? null
                : new Answers(fill, unit.old(fill));
        Longs newKeyOf = new Longs(scratch);
        Rows keys = new Rows(scratch, use.writes() ? Scratch.KEPT : Scratch.TEMPORARY);
        Index missed = new Index(scratch, keys);
        Longs keyOf = new Longs(scratch);
        Longs oldKeyOf = new Longs(scratch);
        long misses = 0;
        Row row = new Row();
        Row bytes = new Row();
        for (long i = 0; partial ? i < rows.size() : host.read(0, row); i++) {
            if (partial) {
                rows.get(i, row);
            } else {
                rows.add(row);
            }
            long oldKey = old.kindOf(key.copy(row, bytes.clear()));
            if (oldKey >= 0 && answers != null && !answers.succeeded(oldKey)) {
                oldKey = -1;
            }
            long known = keys.size();
            long newKey = oldKey < 0 ? missed.intern(bytes) : newKeyOf.get(oldKey) - 1;
            if (newKey < 0) {
                newKey = keys.add(bytes);
                newKeyOf.set(oldKey, newKey + 1);
                oldKeyOf.set(newKey, oldKey + 1);
            } else if (newKey == known) {
                send(row, misses++);
            }
            keyOf.set(i, newKey);
        }
        if (use == Use.EXTEND) {
            Rows stored = unit.old(host);
            for (long oldKey = 0; oldKey < stored.size(); oldKey++) {
                if (newKeyOf.get(oldKey) == 0) {
                    oldKeyOf.set(keys.add(stored.get(oldKey, bytes)), oldKey + 1);
                }
            }
        }
        unit.handOver(host, new Seen(input, rows, keyOf, oldKeyOf, keys.size(), misses, lanes.length, use));
        for (int port : host.outputs().keySet()) {
            host.close(port);
        }
        if (use.writes()) {
            unit.keep(host, keys);
        } else {
            unit.keepOld(host);
        }
    }

    /** Reads all rows, and compares the room that their keys take with that of the stored ones. */
    private Use weigh(Rows rows, long stored) throws IOException, InterruptedException {
        Row row = new Row();
        Row bytes = new Row();
        long today = 0;
        while (host.read(0, row)) {
            rows.add(row);
            today += Integer.BYTES + key.copy(row, bytes.clear()).length;
        }
        if (2 * today >= stored) {
            return Use.REPLACE;
        }
        if (today > 0 && stored < SMALL) {
            return Use.EXTEND;
        }
        return WORTH_INDEX * today + SMALL >= stored ? Use.READ : Use.IGNORE;
    }

    private void send(Row row, long miss) throws IOException, InterruptedException {
        int lane = laneOf(miss, lanes.length);
        lanes[lane].copy(row, sent.clear());
        host.write(lane, number == null ? sent : number.encode(miss, sent));
    }
}
