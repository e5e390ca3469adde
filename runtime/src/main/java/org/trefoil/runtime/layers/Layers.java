package org.trefoil.runtime.layers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;

/**
 * What a task keeps of a flow: entries with a slice, a key, a position and a content. A run adds one layer and marks
 * entries of the others as removed. Small layers, and those with many such marks, are merged.
 */
public final class Layers {
    private static final int FEW_LAYERS = 5;
    /** One in so many entries may be a removed one. */
    private static final int WASTE = 16;

    private final Shelf shelf;
    private final String name;
    private final List<Layer> old = new ArrayList<>();
    private final Numbers oldMarks;
    private final Layer added;
    private boolean changed;

    /** Takes neighbouring entries of a chunk, from {@code first} up to {@code end}. */
    public interface Runs {
        void visit(Chunk chunk, int first, int end) throws IOException, InterruptedException;
    }

    /** Takes one entry. */
    public interface Entries extends Runs {
        void visit(Chunk chunk, int entry) throws IOException, InterruptedException;

        @Override
        default void visit(Chunk chunk, int first, int end) throws IOException, InterruptedException {
            for (int entry = first; entry < end; entry++) {
                visit(chunk, entry);
            }
        }
    }

    public Layers(Shelf shelf, String name) throws IOException {
        this.shelf = shelf;
        this.name = name;
        added = new Layer(new Blocks(shelf));
        oldMarks = Numbers.old(shelf, name);
        for (long at = 0; at < oldMarks.size(); ) {
            Layer layer = new Layer(requireNonNull(shelf.old(name + old.size())));
            long[] removed = new long[(int) oldMarks.get(at++)];
            for (int i = 0; i < removed.length; i++) {
                removed[i] = oldMarks.get(at++);
            }
            layer.live.andNot(BitSet.valueOf(removed));
            old.add(layer);
        }
    }

    /** Entries come in the order of their positions, and before any of them is read. */
    public void add(int slice, int key, Row position, Row content) throws IOException {
        added.add(slice, key, position, content);
        changed = true;
    }

    /** Removes all that earlier runs have added. */
    public void clear() {
        changed |= !old.isEmpty();
        old.clear();
    }

    /** Removes what earlier runs have added for some slices, and shows it in no order. */
    public void remove(BitSet slices, Entries removed) throws IOException, InterruptedException {
        for (Layer layer : old) {
            BitSet found = layer.having(true, slices);
            layer.visit(found, 0, layer.size(), removed);
            layer.live.andNot(found);
            layer.removed.or(found);
            changed |= !found.isEmpty();
        }
    }

    public boolean isChanged() {
        return changed;
    }

    /** Shows once more what {@link #remove} has shown. */
    public void removed(Entries visitor) throws IOException, InterruptedException {
        for (Layer layer : old) {
            layer.visit(layer.removed, 0, layer.size(), visitor);
        }
    }

    /** Shows what this run has added, in order. */
    public void added(Entries visitor) throws IOException, InterruptedException {
        added.finish();
        added.visit(added.live, 0, added.size(), visitor);
    }

    /** Shows the entries in order: those with some keys, or all if there is no such set. */
    public void read(@Nullable BitSet keys, Runs visitor) throws IOException, InterruptedException {
        merge(all(), keys, visitor);
    }

    /** Likewise, one by one. */
    public void each(@Nullable BitSet keys, Entries visitor) throws IOException, InterruptedException {
        read(keys, visitor);
    }

    public long size() throws IOException {
        long size = 0;
        for (Layer layer : all()) {
            size += layer.live.cardinality();
        }
        return size;
    }

    /** Hands the entries to the next run. */
    public void keep() throws IOException, InterruptedException {
        List<Layer> layers = changed ? compacted() : old;
        Numbers marks = changed ? new Numbers(shelf) : oldMarks;
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            shelf.keep(name + i, layer.file);
            if (changed) {
                BitSet removed = (BitSet) layer.live.clone();
                removed.flip(0, layer.size());
                long[] words = removed.toLongArray();
                marks.add(words.length);
                for (long word : words) {
                    marks.add(word);
                }
            }
        }
        if (!layers.isEmpty()) {
            marks.keep(name);
        }
    }

    private List<Layer> all() throws IOException {
        added.finish();
        List<Layer> layers = new ArrayList<>(old);
        layers.add(added);
        layers.removeIf(layer -> layer.live.isEmpty());
        return layers;
    }

    private List<Layer> compacted() throws IOException, InterruptedException {
        List<Layer> layers = all();
        layers.sort(Comparator.comparingInt(layer -> layer.live.cardinality()));
        int end = layers.size() > FEW_LAYERS ? 2 : 0;
        long smaller = 0;
        for (int i = 0; i < layers.size(); i++) {
            int live = layers.get(i).live.cardinality();
            boolean wasteful =
                    (long) (layers.get(i).size() - live) * WASTE > layers.get(i).size();
            if (wasteful || (layers.size() > FEW_LAYERS && live <= 2 * smaller)) {
                end = Math.max(end, i + 1);
            }
            smaller += live;
        }
        if (end > 0) {
            Layer merged = new Layer(new Blocks(shelf));
            Row position = new Row();
            Row content = new Row();
            merge(layers.subList(0, end), null, (Entries) (chunk, entry) -> merged.add(
                    chunk.slice(entry),
                    chunk.key(entry),
                    chunk.position(entry, position),
                    chunk.content(entry, content)));
            merged.finish();
            layers.subList(0, end).clear();
            layers.add(merged);
        }
        return layers;
    }

    /** The next entry that a layer has to give. */
    private static final class Head {
        final Layer layer;
        final BitSet chosen;
        final Row position = new Row();
        int entry;

        Head(Layer layer, BitSet chosen) {
            this.layer = layer;
            this.chosen = chosen;
        }

        void enter(int from, Queue<Head> heads) {
            entry = chosen.nextSetBit(from);
            if (entry >= 0) {
                layer.position(entry, position);
                heads.add(this);
            }
        }
    }

    /** Compares positions only where the layers take turns. */
    private static void merge(List<Layer> layers, @Nullable BitSet keys, Runs visitor)
            throws IOException, InterruptedException {
        Queue<Head> heads = new PriorityQueue<>((one, other) -> one.position.orderTo(other.position));
        for (Layer layer : layers) {
            new Head(layer, keys == null ? layer.live : layer.having(false, keys)).enter(0, heads);
        }
        Row buffer = new Row();
        while (!heads.isEmpty()) {
            Head head = heads.remove();
            int end = heads.isEmpty()
                    ? head.layer.size()
                    : head.layer.beyond(head.entry, heads.element().position, buffer);
            head.layer.visit(head.chosen, head.entry, end, visitor);
            head.enter(end, heads);
        }
    }
}
