package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.trefoil.component.Widening;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.emit.Pin;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.operator.Cache;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.keys.Keys;

/**
 * Puts the body of a cache between two tasks. A very costly one runs in lanes, and remembers its costly calls.
 *
 * <pre>
 * rows ─ cache[step] ─ results     ⇒     rows ─ probe ─ new values ─ step ─ fill ─ results
 * </pre>
 *
 * @param files takes the URL and the text of each file that the graph links
 * @param slicePins takes the pins of such files for a cache on slices, whose own bypass would lose the rows' places
 */
public record ExpandCaches(TaskSteps tasks, BiConsumer<String, String> files, Consumer<Pin> slicePins) implements Pass {
    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(Cache.class, this::expand);
    }

    private Splice expand(Step step, Cache cache) {
        Step body = cache.body().inPhase(step.node().phase());
        Flow rows = body.input(0);
        int lanes = Lanes.count(body);
        Map<String, String> attributes = cache.unit().attributes(cache.slot());
        attributes.put(Attributes.LANES, String.valueOf(lanes));
        cache.numbered()
                .ifPresent(numbered ->
                        attributes.put(Attributes.NUMBER, numbered.number().name()));
        cache.carried().ifPresent(field -> attributes.put(Attributes.CARRIED, field));
        Outlet misses = cache.numbered()
                .map(numbered -> Outlet.of(Widening.record(rows.schema(), List.of(numbered.number()))))
                .orElse(rows.outlet());
        List<Outlet> probed = new ArrayList<>(Collections.nCopies(lanes, misses));
        // Unless its code or its record is changed, the body itself serves a bypass.
        boolean standsBy = cache.guards()
                && (cache.numbered().isPresent() || Remembering.of(body).isPresent());
        if (standsBy) {
            probed.add(rows.outlet());
        }
        Step probe = probe(step, body, attributes, probed);

        Step computed = onMisses(step, cache, body, probe.output(0));
        computed = Remembering.of(computed).orElse(computed);
        Optional<SharedCode> shared = standsBy && lanes > 1 && !tasks.isPlugin()
                ? SharedCode.of(computed, tasks.lifter().graph())
                : Optional.empty();
        shared.ifPresent(code -> {
            files.accept(code.url(), code.text());
            attributes.putAll(cache.unit().pinsWith(List.of(code.pin())));
            cache.carried().ifPresent(place -> slicePins.accept(code.pin()));
        });
        List<Flow> results = new ArrayList<>();
        Lanes.on(shared.map(SharedCode::step).orElse(computed), probe.outputs().subList(0, lanes))
                .forEach(lane -> results.addAll(lane.outputs()));
        if (standsBy) {
            results.addAll(TaskSteps.standby(
                            body, List.of(probe.output(lanes)), step.node().phase())
                    .outputs());
        }
        attributes.put(
                Attributes.COPIES,
                body.outputs().stream().map(ExpandCaches::copies).collect(Collectors.joining("#")));
        cache.status().ifPresent(field -> attributes.put(Attributes.STATUS, field));
        return Splice.of(tasks.of(tasks.beside(step), Task.FILL, step.name(), attributes, results, step.outlets()));
    }

    private Step probe(Step step, Step body, Map<String, String> shared, List<Outlet> outlets) {
        Map<String, String> attributes = new TreeMap<>(shared);
        attributes.put(
                Attributes.KEY,
                Keys.printNames(body.transform().orElseThrow().facts().decidingReads().stream()
                        .map(FieldRef::field)
                        .toList()));
        Steps steps = tasks.beside(step)
                .because(
                        Provenance.Role.STATE,
                        Task.PROBE.text(),
                        "It passes on the values that the last run has not seen.");
        return tasks.of(
                steps, Task.PROBE, "New values: " + body.name(), attributes, step.inputs(), Step.ports(outlets));
    }

    private Step onMisses(Step step, Cache cache, Step body, Flow misses) {
        Steps steps = tasks.beside(step)
                .because(Provenance.Role.DELTA, "Cache", "It sees only values that the last run has not.");
        return cache.numbered()
                .map(numbered -> steps.changed(
                        numbered.node(), List.of(misses), Widening.outlets(body, List.of(numbered.number()))))
                .orElseGet(() -> body.reading(List.of(misses)).from(steps.provenance()));
    }

    private static String copies(Flow output) {
        return output.schema().fieldNames().stream()
                .flatMap(field ->
                        output.step().copied(output.port(), field, 0).map(source -> field + "=" + source).stream())
                .collect(Collectors.joining(";"));
    }
}
