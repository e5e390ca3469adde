package org.trefoil.incremental.planner;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.incremental.Decision;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Step;

/**
 * The steps of an alternative.
 *
 * @param replaced for each flow of the full load that other steps read, the one that has its rows
 * @param ends steps that must run though nothing reads from them
 */
public record Fragment(Map<Flow, Flow> replaced, List<Step> ends, List<Decision> decisions) {
    public static Fragment replacing(List<Flow> originals, List<Flow> flows, List<Decision> decisions) {
        Map<Flow, Flow> replaced = new LinkedHashMap<>();
        originals.forEach(original -> replaced.put(original, flows.get(replaced.size())));
        return new Fragment(replaced, List.of(), decisions);
    }

    public static Fragment ending(List<Step> ends, List<Decision> decisions) {
        return new Fragment(Map.of(), ends, decisions);
    }
}
