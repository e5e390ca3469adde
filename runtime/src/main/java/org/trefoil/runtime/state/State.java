package org.trefoil.runtime.state;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.store.Scratch;

/** A state folder while one run holds it. Closing it without a commit leaves the last run's state in force. */
public final class State implements Closeable {
    private final Ownership ownership;
    private final Path folder;
    private final Scratch scratch;
    private final Map<String, Unit> units = new TreeMap<>();
    private final Manifest old;
    private final FolderLock lock;
    private boolean closed;

    /** Runs the task {@code open}. */
    public State(Host host) throws IOException {
        ownership = new Ownership(host);
        folder = ownership.folder(host.path(Config.required(host, Attributes.STATE_DIR)));
        scratch = new Scratch(folder);
        for (Host task : host.tasks()) {
            if (task.task().hasUnit()) {
                String name = Config.required(task, Attributes.UNIT);
                if (!units.containsKey(name)) {
                    units.put(name, new Unit(name, folder, scratch));
                }
                unit(name).enrol(task);
            }
        }
        try {
            lock = new FolderLock(Files.createDirectories(folder.toAbsolutePath()));
        } catch (FileSystemException e) {
            throw new TaskException(
                    Attributes.STATE_DIR, "cannot write in " + folder + " (" + e + "). Name a folder that allows it.");
        }
        try {
            old = Manifest.read(folder);
            ownership.check(old, folder);
            sweep(old);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** For a task that belongs to no unit, and spills to the folder. */
    public Scratch newScratch() {
        return scratch.another();
    }

    /** The task's unit, with its verdict settled. */
    public Unit unitOf(Host task) throws IOException {
        Unit unit = unit(Config.required(task, Attributes.UNIT));
        unit.settle(task, old);
        return unit;
    }

    public synchronized boolean isOpen() {
        return !closed;
    }

    /** Puts this run's state in force, and closes the folder. */
    public synchronized void commit() throws IOException {
        if (closed) {
            throw new IOException("The run has ended.");
        }
        try {
            Manifest next = new Manifest();
            ownership.sign(next, folder);
            for (Unit unit : units.values()) {
                StoredUnit entry = unit.next();
                if (entry != null) {
                    next.units.put(unit.name, entry);
                }
            }
            next.write(folder, scratch);
        } finally {
            close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (lock) {
                scratch.close();
                sweep(Manifest.read(folder));
            }
        }
    }

    private Unit unit(String name) {
        return Objects.requireNonNull(units.get(name));
    }

    /** Drops a unit from the state in force, so that the next run is a full load. */
    public synchronized void forget(Unit unit) throws IOException {
        Manifest rest = Manifest.read(folder);
        rest.units.remove(unit.name);
        rest.write(folder, scratch);
    }

    /** Deletes our files that are not in force. One that Windows still has mapped waits for the next run. */
    private void sweep(Manifest inForce) throws IOException {
        String ours = "*{" + Scratch.KEPT + "," + Scratch.BLOCKS + "," + Scratch.TEMPORARY + "}";
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ours)) {
            for (Path file : files) {
                if (!inForce.lists(file.getFileName().toString())) {
                    file.toFile().delete();
                } else {
                    Scratch.restrict(file);
                }
            }
        }
    }
}
