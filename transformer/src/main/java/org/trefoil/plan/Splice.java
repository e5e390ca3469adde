package org.trefoil.plan;

import java.util.List;
import java.util.stream.Stream;

/**
 * What takes the place of a step.
 *
 * @param outputs one for each of the step's own, in port order
 * @param ends steps that must run though nothing reads from them
 */
public record Splice(List<Flow> outputs, List<Step> ends) {
    public static Splice of(Step step) {
        return new Splice(step.outputs(), step.outlets().isEmpty() ? List.of(step) : List.of());
    }

    public static Splice of(List<Flow> outputs) {
        return new Splice(outputs, List.of());
    }

    public static Splice of(Flow output) {
        return of(List.of(output));
    }

    List<Step> steps() {
        return Stream.concat(outputs.stream().map(Flow::step), ends.stream()).toList();
    }
}
