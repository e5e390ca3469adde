package org.trefoil.incremental.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.delta.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.keys.Keys;

/** Makes the steps that read and write state. docs/state.md has their ports. */
public final class StateSteps {
    /** The outputs of {@link #capture}. */
    public static final int ALL_ROWS = 0;

    public static final int CHANGES = 1;
    public static final int BYPASS = 2;

    private StateSteps() {}

    /** @param oneProject whether the state says what targets have been given, and so is no mere short cut */
    public static Step open(Steps steps, String directory, String owner, boolean oneProject) {
        return task(
                steps,
                Task.OPEN,
                "Open state",
                "locks the state and checks it",
                Map.of(
                        Attributes.STATE_DIR,
                        directory,
                        Attributes.OWNER,
                        owner,
                        Attributes.ONE_PROJECT,
                        String.valueOf(oneProject)),
                List.of(),
                new TreeMap<>());
    }

    public static Step commit(Steps steps) {
        return task(
                steps,
                Task.COMMIT,
                "Commit state",
                "replaces the state in one step",
                Map.of(),
                List.of(),
                new TreeMap<>());
    }

    /**
     * Compares rows with the last run's.
     *
     * @param inputs the rows, and perhaps the inserts and deletes that the user's files report
     * @param ports the outputs that are wanted
     */
    public static Step capture(
            Steps steps,
            Map<String, String> unit,
            String name,
            List<Flow> inputs,
            Tag tag,
            Optional<List<String>> orderWithin,
            List<Integer> ports) {
        Map<String, String> attributes = new TreeMap<>(unit);
        attributes.put(Attributes.TAG, tag.name());
        orderWithin.ifPresent(fields -> attributes.put(Attributes.ORDER_WITHIN, Keys.printNames(fields)));
        Flow rows = inputs.get(0);
        SortedMap<Integer, Outlet> outlets = new TreeMap<>();
        ports.forEach(port -> outlets.put(port, port == BYPASS ? rows.outlet() : Outlet.of(tag.on(rows.schema()))));
        return task(
                steps, Task.CAPTURE, "Changes: " + name, "keeps a snapshot of " + name, attributes, inputs, outlets);
    }

    /** The stored result of {@code original} with the changes applied. */
    public static Flow maintain(
            Steps steps, Map<String, String> unit, Flow original, Flow changes, Optional<Flow> bypass, Tag tag) {
        Map<String, String> attributes = new TreeMap<>(unit);
        attributes.put(Attributes.TAG, tag.name());
        List<Flow> inputs = new ArrayList<>(List.of(changes));
        bypass.ifPresent(inputs::add);
        String name = original.step().name();
        return task(
                        steps,
                        Task.MAINTAIN,
                        "Maintain: " + name,
                        "keeps the result of " + name,
                        attributes,
                        inputs,
                        Step.ports(List.of(original.outlet())))
                .output(0);
    }

    /** Sends rows to port 0, or to port 1 when the unit is bypassed. */
    static Step gate(Steps steps, StateUnit unit, Flow rows) {
        return task(
                steps,
                Task.GATE,
                "Check code: " + rows.step().name(),
                "turns to the original steps if their code has changed",
                unit.attributes(),
                List.of(rows),
                Step.ports(List.of(rows.outlet(), rows.outlet())));
    }

    /** @param purpose a phrase that follows the step's name */
    static Step task(
            Steps steps,
            Task task,
            String name,
            String purpose,
            Map<String, String> attributes,
            List<Flow> inputs,
            SortedMap<Integer, Outlet> outlets) {
        return steps.because(Provenance.Role.STATE, task.text(), "It " + purpose + ".")
                .task(task, new Operator.Opaque(purpose), name, attributes, inputs, outlets);
    }

    /** An original step that gets rows only while its unit is bypassed. */
    public static Step standby(Step step, List<Flow> inputs) {
        return step.reading(inputs)
                .as(step.node().withId("").withName("Full load: " + step.name()))
                .from(
                        step.provenance()
                                .derived(
                                        Provenance.Role.UNTOUCHED,
                                        "Bypass",
                                        "It runs only if a linked file or a parameter that the derivation relied on has changed."));
    }
}
