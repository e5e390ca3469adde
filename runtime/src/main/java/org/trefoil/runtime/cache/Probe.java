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

    /**
     * What {@link Fill} needs. Keys are numbered in order of appearance, and so are the misses among them.
     *
     * @param keyOf the key of each row
     * @param oldKeyOf for each key, its number in the last run plus 1, or 0 for a miss
     */
    record Seen(Layout layout, Rows rows, Longs keyOf, Longs oldKeyOf, long misses, int lanes) {
        long missesOf(int lane) {
            long round = (long) BLOCK * lanes;
            return misses / round * BLOCK + Math.max(0, Math.min(BLOCK, misses % round - (long) lane * BLOCK));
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
        Bag old = new Bag(scratch, unit.old(host));
        Host fill = unit.fillOf(host);
        Answers answers = fill == null || Config.text(fill, Attributes.STATUS).isBlank()
                ? null
                : new Answers(fill, unit.old(fill));
        Longs newKeyOf = new Longs(scratch);
        Rows keys = new Rows(scratch, Scratch.KEPT);
        Index missed = new Index(scratch, keys);
        Rows rows = new Rows(scratch, Scratch.TEMPORARY);
        Longs keyOf = new Longs(scratch);
        Longs oldKeyOf = new Longs(scratch);
        long misses = 0;
        Row row = new Row();
        Row bytes = new Row();
        while (host.read(0, row)) {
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
            keyOf.set(rows.add(row), newKey);
        }
        unit.handOver(host, new Seen(input, rows, keyOf, oldKeyOf, misses, lanes.length));
        for (int port : host.outputs().keySet()) {
            host.close(port);
        }
        unit.keep(host, keys);
    }

    private void send(Row row, long miss) throws IOException, InterruptedException {
        int lane = laneOf(miss, lanes.length);
        lanes[lane].copy(row, sent.clear());
        host.write(lane, number == null ? sent : number.encode(miss, sent));
    }
}
