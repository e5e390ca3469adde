package org.trefoil.runtime.change;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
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

/** Compares today's stream with the last run's, and tags each row as preserved, inserted or deleted. */
public final class Capture {
    private static final int INSERTS = 1;
    private static final int DELETES = 2;
    private static final int ALL = 0;
    private static final int CHANGES = 1;
    private static final int BYPASS = 2;

    private final Host host;
    private final Layout input;
    private final @Nullable Fields group;
    private final Row row = new Row();

    /** In the order in which they are written. */
    private final List<TaggedOutput> outputs = new ArrayList<>();

    public Capture(Host host) {
        this.host = host;
        Config.limitPorts(host, DELETES + 1, BYPASS + 1);
        input = Config.input(host, 0);
        String within = host.attribute(Attributes.ORDER_WITHIN);
        group = within == null ? null : new Fields(input, Config.items(within), Attributes.ORDER_WITHIN);
        for (int port = CHANGES; port >= ALL; port--) {
            if (host.outputs().containsKey(port)) {
                outputs.add(new TaggedOutput(host, port, port == CHANGES));
            }
        }
    }

    public static void bypass(Host host, boolean gated) throws IOException, InterruptedException {
        Ports.forward(host, 0, BYPASS, gated);
        Ports.drain(host, INSERTS, DELETES + 1);
    }

    public void run(Unit unit) throws IOException, InterruptedException {
        Rows old = unit.old(host);
        Bag bag = new Bag(unit.scratch, old);
        Rows today = new Rows(unit.scratch, Scratch.KEPT);
        if (group == null || old.size() == 0) {
            compareBags(unit, old, bag, today);
        } else {
            compareSequences(unit, old, bag, today, group);
        }
        unit.keep(host, today);
    }

    /** A row's tag is known as soon as it is read, so the first output is written meanwhile. */
    private void compareBags(Unit unit, Rows old, Bag bag, Rows today) throws IOException, InterruptedException {
        Longs preserved = new Longs(unit.scratch);
        while (host.read(0, row)) {
            long position = today.add(row);
            boolean found = bag.take(bag.kindOf(row));
            if (found && outputs.size() > 1) {
                preserved.set(position, 1);
            }
            if (!outputs.isEmpty()) {
                outputs.get(0).current(row, found);
            }
        }
        checkFeed(unit, bag, today);
        Longs deleted = new Longs(unit.scratch);
        long deletions = 0;
        for (long i = 0; bag.left() > 0; i++) {
            if (bag.take(bag.kindAt(i))) {
                deleted.set(deletions++, i);
            }
        }
        for (int n = 0; n < outputs.size(); n++) {
            TaggedOutput output = outputs.get(n);
            for (long i = 0; n > 0 && i < today.size(); i++) {
                output.current(today.get(i, row), preserved.get(i) != 0);
            }
            for (long i = 0; i < deletions; i++) {
                output.deleted(old.get(deleted.get(i), row));
            }
            output.close();
        }
    }

    private void compareSequences(Unit unit, Rows old, Bag bag, Rows today, Fields within)
            throws IOException, InterruptedException {
        Longs groupOf = new Longs(unit.scratch);
        Index groups = new Index(unit.scratch, new Rows(unit.scratch, Scratch.TEMPORARY));
        Row key = new Row();
        for (long i = 0; !within.isEmpty() && i < old.size(); i++) {
            groupOf.set(i, groups.intern(within.key(old.get(i, row), key)));
        }
        Longs kinds = new Longs(unit.scratch);
        while (host.read(0, row)) {
            long kind = bag.kindOf(row);
            bag.take(kind);
            kinds.set(today.add(row), kind);
        }
        checkFeed(unit, bag, today);
        Alignment alignment = new Alignment(unit.scratch, bag, groupOf, kinds, today.size());
        for (TaggedOutput output : outputs) {
            writeAligned(output, alignment, old, today, new Longs(unit.scratch));
        }
    }

    /** {@code passed} counts the old rows of each group that have been dealt with. */
    private void writeAligned(TaggedOutput output, Alignment alignment, Rows old, Rows today, Longs passed)
            throws IOException, InterruptedException {
        for (long i = 0; i < today.size(); i++) {
            long partner = alignment.partners.get(i) - 1;
            if (partner >= 0) {
                long its = alignment.groupOf.get(partner);
                long gone = alignment.groups.get(its, passed.increment(its));
                for (; gone != partner; gone = alignment.groups.get(its, passed.increment(its))) {
                    output.deleted(old.get(gone, row));
                }
            }
            if (output.wants(partner >= 0)) {
                output.current(today.get(i, row), partner >= 0);
            }
        }
        for (long its = 0; its < old.size(); its++) {
            for (long rank = passed.get(its); rank < alignment.groups.size(its); rank++) {
                output.deleted(old.get(alignment.groups.get(its, rank), row));
            }
        }
        output.close();
    }

    /** Today's rows have been taken from the bag. A feed that was applied already is no error. */
    private void checkFeed(Unit unit, Bag bag, Rows today) throws IOException, InterruptedException {
        boolean unchanged = bag.left() == 0 && today.size() == bag.size();
        if (unit.isFullLoad() || unchanged || !host.inputs().containsKey(DELETES)) {
            Ports.drain(host, INSERTS, DELETES + 1);
            return;
        }
        Index inserts = new Index(unit.scratch, new Rows(unit.scratch, Scratch.TEMPORARY));
        Row change = new Row();
        if (host.inputs().containsKey(INSERTS)) {
            Fields fields = Fields.making(Config.input(host, INSERTS), input);
            while (host.read(INSERTS, row)) {
                inserts.intern(fields.copy(row, change.clear()));
            }
        }
        Fields fields = Fields.making(Config.input(host, DELETES), input);
        for (long number = 1; host.read(DELETES, row); number++) {
            fields.copy(row, change.clear());
            if (bag.kindOf(change) < 0 && inserts.find(change) < 0) {
                throw new TaskException("The change feed deletes a row that is not there: deleted row " + number
                        + " is neither in the last run's source nor among the inserted rows."
                        + " Correct the feed, or delete the state folder for a full load.");
            }
        }
    }
}
