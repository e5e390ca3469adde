package org.trefoil.merge.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.trefoil.merge.net.Use;
import org.trefoil.merge.net.Vertex;
import org.trefoil.merge.pool.Region.Port;
import org.trefoil.plan.Operator;

/** Where rows enter and leave a region. */
final class RegionBorder {
    private final Region region;
    private final Map<Port, Port> feeders = new HashMap<>();
    private final List<Port> entries = new ArrayList<>();
    private final Set<Integer> withCommonSlaves = new HashSet<>();
    private final Map<Port, List<Integer>> exits = new LinkedHashMap<>();

    RegionBorder(Region region) {
        this.region = region;
        Set<Use> inner = new HashSet<>();
        for (int stage = 0; stage < region.stages().size(); stage++) {
            if (hasCommonSlaves(stage)) {
                withCommonSlaves.add(stage);
            }
            for (Port input : region.inputs(stage)) {
                Optional<Port> feeder = region.feeder(input);
                if (feeder.isPresent()) {
                    feeders.put(input, feeder.get());
                    region.stages().get(stage).forEach(vertex -> inner.add(new Use(vertex, input.number())));
                } else if (!isCommon(input)) {
                    entries.add(input);
                }
            }
        }
        for (int stage = 0; stage < region.stages().size(); stage++) {
            for (int lineage = 0; lineage < region.lineages(); lineage++) {
                Vertex vertex = region.stages().get(stage).get(lineage);
                for (int port : vertex.readPorts()) {
                    if (!inner.containsAll(vertex.readers(port))) {
                        exits.computeIfAbsent(new Port(stage, port), unused -> new ArrayList<>())
                                .add(lineage);
                    }
                }
            }
        }
    }

    private boolean hasCommonSlaves(int stage) {
        return region.first(stage).operator() instanceof Operator.Join join
                && join.kind() != Operator.Join.Kind.FULL
                && join.method() != Operator.Join.Method.MERGE
                && region.inputs(stage).stream()
                        .skip(1)
                        .allMatch(slave -> Set.copyOf(region.links(slave)).size() == 1);
    }

    Region region() {
        return region;
    }

    Optional<Port> feeder(Port input) {
        return Optional.ofNullable(feeders.get(input));
    }

    /** The inputs where each lineage brings rows of its own. */
    List<Port> entries() {
        return entries;
    }

    /** Whether an input is a join's slave that all lineages share, and that needs no lineage. */
    boolean isCommon(Port input) {
        return input.number() > 0 && withCommonSlaves.contains(input.stage());
    }

    /** Whether a stage treats each row of input 0 by itself, so that rows of different lineage cannot meet in it. */
    boolean isRowWise(int stage) {
        Operator operator = region.first(stage).operator();
        return operator instanceof Operator.Project
                || operator instanceof Operator.Select
                || withCommonSlaves.contains(stage);
    }

    /** The outputs that something outside reads, each with the lineages where it does. */
    Map<Port, List<Integer>> exits() {
        return exits;
    }

    /** Each stage after those that feed it. */
    List<Integer> inFlowOrder() {
        List<Integer> ordered = new ArrayList<>();
        while (ordered.size() < region.stages().size()) {
            for (int stage = 0; stage < region.stages().size(); stage++) {
                if (!ordered.contains(stage)
                        && region.inputs(stage).stream()
                                .flatMap(input -> feeder(input).stream())
                                .allMatch(above -> ordered.contains(above.stage()))) {
                    ordered.add(stage);
                }
            }
        }
        return ordered;
    }
}
