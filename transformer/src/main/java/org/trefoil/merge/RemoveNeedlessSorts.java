package org.trefoil.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.trefoil.merge.net.Assembly;
import org.trefoil.merge.net.Net;
import org.trefoil.merge.net.Vertex;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Ordering;
import org.trefoil.schema.keys.KeyField;

/** Takes out of a merged net the sorts of rows that are already in their order. */
final class RemoveNeedlessSorts {
    private RemoveNeedlessSorts() {}

    /**
     * @param kept vertices that must stay
     * @return a sentence for each change
     */
    static List<String> run(Net net, Set<Vertex> kept) {
        Assembly assembly = Assembly.draft(net);
        Ordering ordering = new Ordering(assembly.plan());
        List<Vertex> needless = net.vertices().stream()
                .filter(vertex -> !kept.contains(vertex)
                        && vertex.whyApart().isEmpty()
                        && !vertex.origins().isEmpty())
                .filter(vertex -> vertex.operator() instanceof Operator.Sort sort
                        && sort.stable()
                        && !sort.collated()
                        && startsWith(ordering.sortedBy(assembly.flow(vertex, 0)), sort.key())
                        && !dependsOnParameters(vertex))
                .toList();
        List<String> changes = new ArrayList<>();
        for (Vertex sort : needless) {
            Vertex above = sort.input(0).vertex();
            changes.add(sort.origins().get(0).label() + " is left out, since its rows are sorted already.");
            above.before().addAll(sort.before());
            sort.readPorts().forEach(port -> Net.redirect(sort.output(port), sort.input(0)));
            sort.remove();
        }
        return changes;
    }

    private static boolean startsWith(List<KeyField> order, List<KeyField> key) {
        return order.size() >= key.size() && order.subList(0, key.size()).equals(key);
    }

    /** Looks up to the sort that gave the order. */
    private static boolean dependsOnParameters(Vertex sort) {
        for (Vertex vertex = sort; ; vertex = vertex.input(0).vertex()) {
            if (vertex.step().node().settings().values().stream().anyMatch(raw -> raw.contains("${"))
                    || vertex.inputs().isEmpty()
                    || vertex.operator() instanceof Operator.Intersection) {
                return true;
            }
            if (!vertex.equals(sort) && vertex.operator() instanceof Operator.Sort) {
                return false;
            }
        }
    }
}
