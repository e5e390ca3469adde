package org.trefoil.runtime.change;

import java.io.IOException;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Ports;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.host.Signs;
import org.trefoil.runtime.state.Unit;
import org.trefoil.runtime.store.Bag;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;

/** Applies a stream of changes to the stored rows, and gives them all. */
public final class Maintain {
    private static final int BYPASS = 1;

    private final Host host;
    private final Signs signs;
    private final Fields fields;
    private final Row row = new Row();

    public Maintain(Host host) {
        this.host = host;
        Config.limitPorts(host, BYPASS + 1, 1);
        signs = new Signs(host, Config.input(host, 0));
        fields = Fields.making(Config.input(host, 0), Config.output(host, 0));
    }

    public static void bypass(Host host, boolean gated) throws IOException, InterruptedException {
        Ports.forward(host, BYPASS, 0, gated);
        Ports.drain(host, 0, BYPASS);
    }

    public void run(Unit unit) throws IOException, InterruptedException {
        Rows old = unit.old(host);
        Rows inserted = new Rows(unit.scratch, Scratch.KEPT);
        Rows deleted = new Rows(unit.scratch, Scratch.TEMPORARY);
        readChanges(inserted, deleted);
        Ports.drain(host, BYPASS, BYPASS + 1);
        Rows result;
        if (deleted.size() == 0 && (old.size() == 0 || inserted.size() == 0)) {
            result = old.size() == 0 ? inserted : old;
        } else {
            result = new Rows(unit.scratch, Scratch.KEPT);
            Bag deletions = new Bag(unit.scratch, deleted);
            addSurvivors(old, deletions, result);
            addSurvivors(inserted, deletions, result);
            if (deletions.left() > 0) {
                unit.discredit();
                throw new TaskException("The changes delete " + deletions.left() + " row(s) that the stored result"
                        + " lacks. Either a change feed is wrong, or a step does not always give the same result"
                        + " for the same row. The state has been dropped: run the graph again for a full load.");
            }
        }
        for (long i = 0; i < result.size(); i++) {
            host.write(0, result.get(i, row));
        }
        host.close(0);
        unit.keep(host, result);
    }

    private void readChanges(Rows inserted, Rows deleted) throws IOException, InterruptedException {
        Row part = new Row();
        while (host.read(0, row)) {
            int sign = signs.of(row);
            if (sign != Signs.PRESERVED) {
                (sign == Signs.INSERTED ? inserted : deleted).add(fields.copy(row, part.clear()));
            }
        }
    }

    private void addSurvivors(Rows rows, Bag deletions, Rows result) throws IOException {
        for (long i = 0; i < rows.size(); i++) {
            rows.get(i, row);
            if (deletions.left() == 0 || !deletions.take(deletions.kindOf(row))) {
                result.add(row);
            }
        }
    }
}
