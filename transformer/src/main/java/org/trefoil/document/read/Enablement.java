package org.trefoil.document.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.document.Edge;
import org.trefoil.document.Node;
import org.trefoil.document.Parameters;
import org.trefoil.document.Reading;
import org.trefoil.document.Wiring;

/** Applies the {@code enabled} attributes as the engine does: disabled nodes go first, blocked ones after propagation. */
public final class Enablement {
    public static final Pattern BY_PORT =
            Pattern.compile("enableWhen(Input|Output)Port(\\d{1,9})Is(Connected|Disconnected)");

    private enum State {
        ENABLED,
        BYPASSED,
        DISCARDED,
        TRASH
    }

    private final Reading reading;
    private final Wiring wiring;
    private final Map<String, State> states = new HashMap<>();
    private final Set<String> boundaries = new HashSet<>();
    private final Set<String> blocked = new HashSet<>();

    Enablement(Reading reading, List<Node> nodes, Wiring wiring) {
        this.reading = reading;
        this.wiring = wiring;
        for (Node node : nodes) {
            states.put(node.id(), state(node));
            if (SubgraphPort.isBoundary(node)) {
                boundaries.add(node.id());
            }
        }
        findBlocked(nodes);
    }

    private State state(Node node) {
        String value = node.resolved("enabled").orElse("enabled");
        Matcher byPort = BY_PORT.matcher(value);
        if (byPort.matches()) {
            SubgraphPort port = SubgraphPort.of(
                    reading.document(), byPort.group(1).equals("Input"), Integer.parseInt(byPort.group(2)));
            boolean enabled =
                    port.required() || port.connected() == byPort.group(3).equals("Connected");
            return enabled ? State.ENABLED : State.BYPASSED;
        }
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "enabled", "true", "always" -> State.ENABLED;
            case "disabled", "false", "never", "passthrough" -> State.BYPASSED;
            case "discard" -> State.DISCARDED;
            case "trash" -> State.TRASH;
            default -> {
                if (Parameters.references(value).isEmpty()) {
                    invalid(node, "enabled", "Use enabled, disabled, discard or trash");
                }
                yield State.ENABLED;
            }
        };
    }

    private void invalid(Node node, String key, String remedy) {
        reading.problem(
                node.element().line(),
                Diagnostic.of(
                                "invalid-attribute",
                                key + " cannot be '" + node.raw(key).orElse("") + "'",
                                remedy)
                        .atNode(node.id()));
    }

    /** Everything after a trash node is blocked. A subgraph's boundary passes that on port by port. */
    private void findBlocked(List<Node> nodes) {
        Deque<Edge> reached = new ArrayDeque<>();
        nodes.stream().filter(node -> isTrash(node.id())).forEach(node -> reached.addAll(wiring.outputs(node.id())));
        while (!reached.isEmpty()) {
            Edge edge = reached.pop();
            if (boundaries.contains(edge.to())) {
                wiring.output(edge.to(), edge.toPort()).ifPresent(reached::add);
            } else if (!isTrash(edge.to()) && blocked.add(edge.to())) {
                reached.addAll(wiring.outputs(edge.to()));
            }
        }
    }

    private boolean isTrash(String node) {
        return states.get(node) == State.TRASH;
    }

    /** Takes disabled nodes out of the wiring, and returns the others. */
    List<Node> removeDisabled(List<Node> nodes) {
        List<Node> kept = new ArrayList<>();
        for (Node node : nodes) {
            State state = states.get(node.id());
            if (state == State.BYPASSED) {
                Optional<Edge> in = wiring.input(node.id(), port(node, "passThroughInputPort"));
                Optional<Edge> out = wiring.output(node.id(), port(node, "passThroughOutputPort"));
                if (in.isPresent() && out.isPresent() && !in.equals(out)) {
                    wiring.remove(out.get());
                    wiring.put(in.get().endingAt(out.get().to(), out.get().toPort()));
                }
            }
            if (state == State.BYPASSED || state == State.DISCARDED) {
                wiring.disconnect(node.id());
            } else {
                kept.add(node);
            }
        }
        return kept;
    }

    private int port(Node node, String key) {
        try {
            return node.resolved(key).map(Integer::parseInt).orElse(0);
        } catch (NumberFormatException e) {
            invalid(node, key, "Use a port number");
            return 0;
        }
    }

    /** Takes trash and blocked nodes out. One that still gets rows becomes a TRASH with the same id. */
    List<Node> removeBlocked(List<Node> nodes) {
        nodes.stream()
                .filter(this::isSilent)
                .forEach(node -> wiring.outputs(node.id()).forEach(this::cut));
        List<Node> kept = new ArrayList<>();
        for (Node node : nodes) {
            List<Edge> inputs = wiring.inputs(node.id());
            if (!isSilent(node)) {
                kept.add(node);
            } else if (!inputs.isEmpty()) {
                for (int port = 0; port < inputs.size(); port++) {
                    wiring.put(inputs.get(port).endingAt(node.id(), port));
                }
                kept.add(new Node(node.id(), "TRASH", node.phase(), node.name(), Map.of()));
            }
        }
        return kept;
    }

    private void cut(Edge edge) {
        wiring.remove(edge);
        if (boundaries.contains(edge.to())) {
            wiring.output(edge.to(), edge.toPort()).ifPresent(this::cut);
        }
    }

    private boolean isSilent(Node node) {
        return isTrash(node.id()) || blocked.contains(node.id());
    }

    /** Whether the component does not run as written. */
    boolean isOff(Node node) {
        return states.get(node.id()) != State.ENABLED || blocked.contains(node.id());
    }
}
