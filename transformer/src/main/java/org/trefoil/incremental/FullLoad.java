package org.trefoil.incremental;

import java.util.List;
import java.util.Optional;
import org.trefoil.component.Lifter;
import org.trefoil.document.ExecutionConfig;
import org.trefoil.document.Graph;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.settings.Settings;

/** The graph to derive from, with its plan and its declarations. */
public record FullLoad(Graph graph, Settings settings, Lifter lifter, Plan plan, Names names) {
    public static FullLoad of(Graph graph, Settings settings) {
        Lifter lifter = new Lifter(graph, settings);
        return new FullLoad(graph, settings, lifter, lifter.plan(), Names.unusedIn(graph));
    }

    /** The sets of steps that hang together by edges. */
    public List<List<Step>> parts() {
        return plan.parts((flow, reader) -> true);
    }

    /** Why no step may keep state, as a phrase that follows its name. */
    public Optional<String> whyNoState() {
        return Optional.of(
                        "would need plain copies of rows, while the graph sets encrypt_temp_files and no stateDirectory is named")
                .filter(reason -> ExecutionConfig.of(graph).mayEncrypt()
                        && settings.stateDirectory().isEmpty());
    }
}
