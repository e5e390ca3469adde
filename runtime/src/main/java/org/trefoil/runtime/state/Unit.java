package org.trefoil.runtime.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.store.Rows;
import org.trefoil.runtime.store.Scratch;
import org.trefoil.runtime.store.StoredFile;

/**
 * State that is valid or lost as a whole. It knows all its tasks before any runs, and the first of them to start
 * settles the verdict for all.
 */
public final class Unit {
    final String name;
    public final Scratch scratch;

    private final Path folder;
    private final Map<String, Host> tasks = new TreeMap<>();
    private final Map<String, StoredFile> kept = new TreeMap<>();
    private final Set<String> finished = new HashSet<>();
    private final Map<String, Object> seen = new HashMap<>();
    private final String generation = UUID.randomUUID().toString();
    private @Nullable StoredUnit old;
    private String stamp = "";
    private int gates;
    private boolean settled;
    private boolean bypassed;
    private boolean discredited;

    Unit(String name, Path folder, Scratch scratch) {
        this.name = name;
        this.folder = folder;
        this.scratch = scratch;
    }

    void enrol(Host task) {
        if (task.task() == Task.GATE) {
            tasks.put("gate." + gates++, task);
        } else if (tasks.put(slotOf(task), task) != null) {
            throw new TaskException(
                    Attributes.SLOT, "two nodes use " + slotOf(task) + " in unit " + name + ". Rename one.");
        }
    }

    private static String slotOf(Host task) {
        return task.task().text() + "." + Config.required(task, Attributes.SLOT);
    }

    synchronized void settle(Host host, Manifest manifest) throws IOException {
        if (settled) {
            return;
        }
        String pin = Stamp.brokenPin(host, tasks.values());
        bypassed = pin != null;
        if (bypassed) {
            host.warn("full load: what " + pin + " of unit " + name + " names has changed since the graph was derived,"
                    + " so the original steps run and no state is kept. Derive the graph again.");
        } else {
            String doubt = host.doubt();
            // No later run may take state for which there is no true stamp.
            stamp = doubt == null
                    ? Stamp.of(host, tasks.values())
                    : UUID.randomUUID().toString();
            StoredUnit entry = manifest.units.get(name);
            String objection = doubt != null ? doubt : entry == null ? manifest.absence : objection(entry, manifest);
            if (objection == null) {
                old = entry;
            } else if (tasks.size() > gates) {
                host.warn("full load: " + objection + " (unit " + name + ")");
            }
        }
        publish(host, Attributes.OLD_GENERATION_ENTRY, old == null ? "" : old.generation());
        publish(host, Attributes.NEW_GENERATION_ENTRY, generation);
        settled = true;
    }

    public synchronized boolean isBypassed() {
        return bypassed;
    }

    private @Nullable String objection(StoredUnit entry, Manifest manifest) {
        if (!entry.stamp().equals(Digest.exact(entry.generation() + stamp))) {
            return "the code, a parameter, a record or the engine's settings changed";
        }
        for (StoredFile file : entry.files().values()) {
            if (!file.isIntactIn(folder, manifest.written)) {
                return "state file " + file.name() + " is missing or damaged";
            }
        }
        return null;
    }

    private void publish(Host host, String attribute, String value) {
        for (Host task : tasks.values()) {
            if (!Config.text(task, attribute).isEmpty()) {
                host.setEntry(Config.text(task, attribute), value);
            }
        }
    }

    public boolean isGated() {
        return gates > 0;
    }

    public boolean isFullLoad() {
        return old == null;
    }

    /** What the task kept in the last run. */
    public Rows old(Host task) throws IOException {
        StoredFile file = old == null ? null : old.files().get(slotOf(task));
        return file == null ? new Rows(scratch, Scratch.KEPT) : Rows.stored(scratch, folder, file);
    }

    public long oldBytes(Host task) {
        StoredFile file = old == null ? null : old.files().get(slotOf(task));
        return file == null ? 0 : file.size();
    }

    /** Hands on what the task kept in the last run, as it is. */
    public synchronized void keepOld(Host task) {
        kept.put(slotOf(task), requireNonNull(requireNonNull(old).files().get(slotOf(task))));
    }

    public void keep(Host task, Rows rows) throws IOException {
        StoredFile file = rows.seal();
        synchronized (this) {
            kept.put(slotOf(task), file);
        }
    }

    /** One of several files that the task kept in the last run. */
    public synchronized @Nullable StoredFile oldFile(Host task, String part) {
        return old == null ? null : old.files().get(slotOf(task) + "/" + part);
    }

    public synchronized void keep(Host task, String part, StoredFile file) {
        kept.put(slotOf(task) + "/" + part, file);
    }

    public synchronized void finish(Host task) {
        if (task.task() != Task.GATE) {
            finished.add(slotOf(task));
        }
    }

    /** Says that the old state has proved wrong, so that the next run must not use it. */
    public synchronized void discredit() {
        discredited = true;
    }

    public synchronized boolean isDiscredited() {
        return discredited;
    }

    public Host task(Task kind, String slot) {
        Host task = tasks.get(kind.text() + "." + slot);
        if (task == null) {
            throw new TaskException(Attributes.SLOT, "no " + kind.text() + " has this slot. Derive the graph again.");
        }
        return task;
    }

    /** The other end of a cache, or null. */
    public @Nullable Host fillOf(Host probe) {
        return tasks.get(Task.FILL.text() + "." + Config.required(probe, Attributes.SLOT));
    }

    public synchronized void handOver(Host probe, Object rows) {
        seen.put(Config.required(probe, Attributes.SLOT), rows);
    }

    public synchronized <T> T takeOver(Host fill, Class<T> type) {
        Object rows = seen.remove(Config.required(fill, Attributes.SLOT));
        if (rows == null) {
            throw new TaskException(Attributes.SLOT, "no probe with this slot feeds the node. Derive the graph again.");
        }
        return type.cast(rows);
    }

    /** Leaves something for tasks that the edges make wait for this one. */
    public synchronized void publish(String slot, Object found) {
        seen.put(found.getClass().getName() + slot, found);
    }

    public synchronized <T> @Nullable T published(String slot, Class<T> type) {
        return type.cast(seen.get(type.getName() + slot));
    }

    /** The unit's part of the next manifest, or null if it keeps nothing. */
    public synchronized @Nullable StoredUnit next() {
        if (!settled || bypassed) {
            return null;
        }
        if (finished.size() < tasks.size() - gates) {
            throw new TaskException("A task of unit " + name + " has not finished. Put the commit in the last phase.");
        }
        return new StoredUnit(generation, Digest.exact(generation + stamp), kept);
    }
}
