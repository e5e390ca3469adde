package org.trefoil.merge.net;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.trefoil.component.Effects;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;

/**
 * A stage in a {@link Net}. Its step says what it computes, and which record it expects on each input; the flows that
 * the step reads mean nothing else.
 */
public final class Vertex {
    private final int number;
    private final List<Link> inputs = new ArrayList<>();
    private final SortedMap<Integer, Set<Use>> readers = new TreeMap<>();
    private final List<NodeRef> origins = new ArrayList<>();
    private final SortedSet<Integer> times = new TreeSet<>();
    private final Set<Gate> after = new LinkedHashSet<>();
    private final Set<Gate> before = new LinkedHashSet<>();
    private final Set<String> rules = new LinkedHashSet<>();
    private Step step;
    private Effects effects = Effects.NONE;
    private Optional<String> whyApart = Optional.empty();
    private boolean alive = true;

    Vertex(int number, Step step) {
        this.number = number;
        this.step = step;
    }

    /** Its place in the order of creation, which starts as that of the batch. */
    public int number() {
        return number;
    }

    public Step step() {
        return step;
    }

    public void become(Step other) {
        step = other;
    }

    public Operator operator() {
        return step.operator();
    }

    public List<Link> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    public Link input(int index) {
        return inputs.get(index);
    }

    /** The record that it expects on an input. Rows arrive by position. */
    public Outlet expects(int index) {
        return step.input(index).outlet();
    }

    public Link output(int port) {
        return new Link(this, port);
    }

    public Set<Use> readers(int port) {
        return Collections.unmodifiableSet(readers.getOrDefault(port, Set.of()));
    }

    /** The output ports that something reads. */
    public List<Integer> readPorts() {
        return List.copyOf(readers.keySet());
    }

    /** The one vertex that reads from this one, if it takes port 0 as its input 0. */
    public Optional<Vertex> onlyReader() {
        return readPorts().equals(List.of(0)) && readers(0).size() == 1
                ? readers(0).stream()
                        .filter(use -> use.index() == 0)
                        .map(Use::vertex)
                        .findFirst()
                : Optional.empty();
    }

    /** The nodes of the batch that it stands for. */
    public List<NodeRef> origins() {
        return Collections.unmodifiableList(origins);
    }

    /** When those nodes ran in the batch. */
    public SortedSet<Integer> times() {
        return Collections.unmodifiableSortedSet(times);
    }

    /** The gates that it waits for. Two vertices that only read, and wait for the same gates, see the same world. */
    public Set<Gate> after() {
        return after;
    }

    /** The gates that wait for it. */
    public Set<Gate> before() {
        return before;
    }

    /** The names of the rules that have moved or changed it. */
    public Set<String> rules() {
        return rules;
    }

    public Effects effects() {
        return effects;
    }

    /** Why it must be neither shared nor moved, as a phrase that follows its name. */
    public Optional<String> whyApart() {
        return whyApart;
    }

    public boolean isAlive() {
        return alive;
    }

    /** Takes over what {@code other} stands for, and when it must run. */
    public void inherit(Vertex other) {
        origins.addAll(other.origins);
        times.addAll(other.times);
        after.addAll(other.after);
        before.addAll(other.before);
        rules.addAll(other.rules);
        effects = effects.plus(other.effects);
    }

    void start(List<NodeRef> nodes, int time, Effects own, Optional<String> apart) {
        origins.addAll(nodes);
        times.add(time);
        effects = own;
        whyApart = apart;
    }

    /** Makes it read {@code link} on an input that it has, or on the next one. */
    public void read(int index, Link link) {
        if (index < inputs.size()) {
            release(index);
            inputs.set(index, link);
        } else {
            inputs.add(link);
        }
        link.vertex()
                .readers
                .computeIfAbsent(link.port(), port -> new LinkedHashSet<>())
                .add(new Use(this, index));
    }

    private void release(int index) {
        Link link = inputs.get(index);
        Set<Use> uses = requireNonNull(link.vertex().readers.get(link.port()));
        uses.remove(new Use(this, index));
        if (uses.isEmpty()) {
            link.vertex().readers.remove(link.port());
        }
    }

    /** Takes it out of the net. Its readers must be given other inputs. */
    public void remove() {
        IntStream.range(0, inputs.size()).forEach(this::release);
        inputs.clear();
        alive = false;
    }

    @Override
    public String toString() {
        return step.toString();
    }
}
