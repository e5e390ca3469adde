package org.trefoil.runtime.state;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.host.CacheSettings;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;

/** What a unit's state and shape depend on, taken from all its tasks. */
public final class Stamp {
    private static final List<String> SETTINGS = List.of(
            Attributes.SLOT,
            Attributes.STAMP,
            Attributes.TAG,
            Attributes.ORDER_WITHIN,
            Attributes.KEY,
            Attributes.COPIES,
            Attributes.NUMBER);

    private static final List<String> SLICE_SETTINGS = List.of(
            Attributes.ORIGIN,
            Attributes.ORIGINS,
            Attributes.INDEXES,
            Attributes.SORT_KEY,
            Attributes.BY_KEY,
            Attributes.CHECKED_ORDER,
            Attributes.TOTALS,
            Attributes.CONSTANTS,
            Attributes.NULLS_MATCH);

    private Stamp() {}

    /** May hold secrets: only its digest may be stored. */
    static String of(Host host, Collection<Host> tasks) throws IOException {
        StringBuilder stamp = new StringBuilder(Manifest.HEADER);
        add(stamp, host.environment());
        if (host.task().followsSlices()) {
            add(stamp, host.formats());
        }
        // A cache stores the same whether or not its rows have places.
        Set<String> carried = new HashSet<>();
        tasks.forEach(task -> carried.add(Config.text(task, Attributes.CARRIED)));
        for (Host task : tasks) {
            add(stamp, task.task().text());
            for (String setting : SETTINGS) {
                add(stamp, Config.text(task, setting));
            }
            for (String setting : task.task().followsSlices() ? SLICE_SETTINGS : List.<String>of()) {
                add(stamp, Config.text(task, setting));
            }
            // A cache without numbers stores the same with and without its bypass ports.
            boolean plain = (task.task() == Task.PROBE || task.task() == Task.FILL) && !CacheSettings.isNumbered(task);
            int lanes = plain ? CacheSettings.lanes(task) : 0;
            add(
                    stamp,
                    "in",
                    plain ? task.inputs().headMap(lanes * task.outputs().size()) : task.inputs(),
                    carried);
            add(
                    stamp,
                    "out",
                    plain && task.task() == Task.PROBE ? task.outputs().headMap(lanes) : task.outputs(),
                    carried);
        }
        return stamp + classes(host, tasks);
    }

    private static String classes(Host host, Collection<Host> tasks) throws IOException {
        Set<Path> entries = new LinkedHashSet<>();
        for (Host task : tasks) {
            for (String type : Config.items(Config.text(task, Attributes.STAMP_CLASSES))) {
                entries.addAll(host.classPath(type));
            }
        }
        return entries.isEmpty() ? "" : ClassPath.digest(entries, host.path("."));
    }

    /** The attribute of a pin that no longer holds, or null. Its value may be secret. */
    public static @Nullable String brokenPin(Host host, Collection<Host> tasks) {
        for (Host task : tasks) {
            for (int i = 1; task.attribute(Attributes.PIN_DIGEST + i) != null; i++) {
                String url = task.attribute(Attributes.PIN_FILE + i);
                String digest =
                        url == null ? Digest.ofText(Config.text(task, Attributes.PIN_TEXT + i)) : digest(host, url);
                if (!digest.equals(task.attribute(Attributes.PIN_DIGEST + i))) {
                    return (url == null ? Attributes.PIN_TEXT : Attributes.PIN_FILE) + i;
                }
            }
        }
        return null;
    }

    private static String digest(Host host, String url) {
        try (InputStream content = host.open(url)) {
            return Digest.ofFile(content.readAllBytes());
        } catch (IOException e) {
            return "unreadable";
        }
    }

    private static void add(StringBuilder stamp, String side, Map<Integer, Layout> ports, Set<String> carried) {
        for (Map.Entry<Integer, Layout> port : ports.entrySet()) {
            add(stamp, side + port.getKey());
            List<String> names = port.getValue().names();
            add(
                    stamp,
                    port.getValue()
                            .description(names.size() - (carried.contains(names.get(names.size() - 1)) ? 1 : 0)));
        }
    }

    private static void add(StringBuilder stamp, String part) {
        stamp.append(part.length()).append(':').append(part);
    }
}
