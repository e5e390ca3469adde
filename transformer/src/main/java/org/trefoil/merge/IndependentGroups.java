package org.trefoil.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.document.Graph;
import org.trefoil.merge.batch.Combination;
import org.trefoil.merge.net.Vertex;

/** Tells the graphs that share stages, or whose order matters, from those that have nothing to do with each other. */
final class IndependentGroups {
    private final Map<Object, Object> leaders = new HashMap<>();

    private IndependentGroups() {}

    /** The graphs in groups that can run in any order, each in the order of the batch. */
    static List<List<Graph>> groups(List<Graph> graphs, Combination combination, Sharing sharing) {
        IndependentGroups relations = new IndependentGroups();
        for (Vertex vertex : sharing.net().vertices()) {
            List<Object> tied = new ArrayList<>();
            vertex.times().forEach(time -> tied.add(combination.graphAt().get(time)));
            tied.addAll(vertex.before());
            tied.addAll(vertex.after());
            tied.forEach(thing -> relations.leaders.put(relations.leader(thing), relations.leader(tied.get(0))));
        }
        return List.copyOf(IntStream.range(0, graphs.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        relations::leader, LinkedHashMap::new, Collectors.mapping(graphs::get, Collectors.toList())))
                .values());
    }

    private Object leader(Object thing) {
        Object leader = thing;
        while (!leaders.getOrDefault(leader, leader).equals(leader)) {
            leader = leaders.getOrDefault(leader, leader);
        }
        leaders.put(thing, leader);
        return leader;
    }
}
