package org.trefoil.runtime.cache;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.CacheSettings;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Longs;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** What one port of one copy of the costly step gave, to be taken in the order of the misses. */
final class StepResults implements Callable<Long> {
    private final Host host;
    private final int input;
    private final int output;
    private final Splice splice;
    private final Fields cached;
    private final @Nullable Fields number;
    private final Rows results;
    private final Longs misses;
    private final Row row = new Row();
    private long taken;

    StepResults(Host host, int input, int output, Splice splice, Scratch scratch) {
        this.host = host;
        this.input = input;
        this.output = output;
        this.splice = splice;
        Layout layout = Config.input(host, input);
        cached = splice.cachedFields(layout);
        number = CacheSettings.isNumbered(host) ? Fields.named(host, Attributes.NUMBER, layout, "long") : null;
        results = new Rows(scratch, Scratch.TEMPORARY);
        misses = new Longs(scratch);
    }

    /** Reads the whole input. */
    @Override
    public Long call() throws IOException, InterruptedException {
        Row part = new Row();
        Row result = new Row();
        while (host.read(input, row)) {
            if (number != null) {
                number.locate(row);
                misses.set(results.size(), number.value(0, row, part) instanceof Long miss ? miss : -1);
            }
            splice.cut(cached, row, part, result.clear().addInt(output));
            results.add(result);
        }
        return results.size();
    }

    /** Makes sure, before any row is given out, that every result belongs to a miss of this lane. */
    void check(Probe.Seen seen, int lane) {
        if (number == null && results.size() != seen.missesOf(lane)) {
            throw new TaskException("The cached step got " + seen.missesOf(lane) + " row(s) but gave " + results.size()
                    + " on input " + input + ". It must give one for each: correct its declaration and derive again.");
        }
        for (long i = 0, last = 0; number != null && i < results.size(); i++) {
            long miss = misses.get(i);
            if (miss < last || miss >= seen.misses() || Probe.laneOf(miss, seen.lanes()) != lane) {
                throw new TaskException(
                        Attributes.NUMBER, "the cached step must pass this field on unchanged and in order.");
            }
            last = miss;
        }
    }

    /** Appends the results of this lane's next miss, each after its output port. */
    void take(long miss, Row entry) throws IOException {
        if (number == null) {
            entry.add(results.get(taken++, row));
            return;
        }
        while (taken < results.size() && misses.get(taken) == miss) {
            entry.add(results.get(taken++, row));
        }
    }
}
