package org.trefoil.runtime.cache;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;

/**
 * One output record of {@link Fill}, as fields copied from the current row with runs of cached fields around them. A
 * cached result is those runs, each after its length.
 */
final class Splice {
    private final Layout output;
    private final List<String> targets = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();
    private final List<String> cached = new ArrayList<>();

    /** For each run, where it ends among the cached fields. There is one before each copy, and one at the end. */
    private final int[] runEnds;

    Splice(Layout output, String copies) {
        this.output = output;
        Map<String, String> sourceOf = new HashMap<>();
        for (String pair : Config.items(copies)) {
            String[] sides = pair.split("=", -1);
            if (sides.length != 2 || !output.names().contains(sides[0].strip())) {
                throw new TaskException(Attributes.COPIES, "write " + pair + " as outputField=inputField.");
            }
            sourceOf.put(sides[0].strip(), sides[1].strip());
        }
        runEnds = new int[sourceOf.size() + 1];
        for (String name : output.names()) {
            if (sourceOf.containsKey(name)) {
                runEnds[targets.size()] = cached.size();
                targets.add(name);
                sources.add(sourceOf.get(name));
            } else {
                cached.add(name);
            }
        }
        runEnds[targets.size()] = cached.size();
    }

    Fields cachedFields(Layout result) {
        return new Fields(result, cached, null).typedAs(new Fields(output, cached, null), null);
    }

    Fields copiedFields(Layout input) {
        return new Fields(input, sources, Attributes.COPIES)
                .typedAs(new Fields(output, targets, null), Attributes.COPIES);
    }

    /** Appends the runs of one of the step's results. */
    void cut(Fields cachedFields, Row result, Row run, Row to) {
        cachedFields.locate(result);
        int field = 0;
        for (int end : runEnds) {
            cachedFields.copy(field, end, result, run.clear());
            field = end;
            to.addInt(run.length).add(run);
        }
    }

    /** Appends one field of the output from the runs at {@code start}, unless it is a copy. */
    void cached(int wanted, Row entry, int start, Row to) {
        int at = start;
        int next = 0;
        for (int end : runEnds) {
            at += Integer.BYTES;
            for (; next < end; next++) {
                int field = output.names().indexOf(cached.get(next));
                int after = output.end(field, entry, at);
                if (field == wanted) {
                    to.add(entry.data, at, after);
                }
                at = after;
            }
        }
    }

    /** Appends the row made of {@code current} and the runs at {@code start}, and returns where those end. */
    int join(Fields copiedFields, Row current, Row entry, int start, Row to) {
        copiedFields.locate(current);
        int at = start;
        for (int i = 0; i < runEnds.length; i++) {
            int end = at + 4 + entry.intAt(at);
            to.add(entry.data, at + 4, end);
            at = end;
            if (i < targets.size()) {
                copiedFields.copy(i, current, to);
            }
        }
        return at;
    }
}
