package org.trefoil.incremental.endpoint;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.database.ReplacedTables;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** The sources and targets of a graph. The first kind that knows a step stands for it. */
public final class Endpoints {
    private static final List<Source.Kind> SOURCES =
            List.of(ChangeFileSource::of, StaticSource::of, TableSource::of, FileSource::of);
    private static final List<Target.Kind> TARGETS = List.of(ChangeFileTarget::of, TableTarget::of, TrashTarget::of);

    private final FullLoad load;
    private final Map<Step, Source> sources = new LinkedHashMap<>();
    private final Map<Step, Target> targets = new LinkedHashMap<>();

    /** Refuses declarations that cannot hold. */
    public Endpoints(FullLoad load) {
        this.load = load;
        for (Step step : load.plan().steps()) {
            if (step.operator() instanceof Operator.Source) {
                Changes declared =
                        load.settings().changes(load.graph(), step.node().id());
                sources.put(
                        step,
                        first(SOURCES, kind -> kind.of(load, step, declared)).orElseGet(ComparedSource::new));
            } else if (step.outlets().isEmpty()) {
                Target target = first(TARGETS, kind -> kind.of(load, step)).orElseGet(() -> new AnyWriter(load, step));
                if (step.operator() instanceof Operator.Sink) {
                    targets.put(step, target);
                }
            }
        }
        ChangeFiles.requireOwn(load, this);
    }

    private static <K, T> Optional<T> first(List<K> kinds, Function<K, Optional<T>> of) {
        return kinds.stream().flatMap(kind -> of.apply(kind).stream()).findFirst();
    }

    public Map<Step, Source> sources() {
        return Collections.unmodifiableMap(sources);
    }

    public Map<Step, Target> targets() {
        return Collections.unmodifiableMap(targets);
    }

    public boolean contains(Step step) {
        return sources.containsKey(step) || targets.containsKey(step);
    }

    /** The rows of any other step can only be compared. */
    public Source source(Step step) {
        return sources.getOrDefault(step, new ComparedSource());
    }

    /** Any other step takes the whole result. */
    public Target target(Step step) {
        return targets.getOrDefault(step, new AnyWriter(load, step));
    }

    /** The fields that are declared to tell a reader's rows apart. */
    public List<String> key(Step reader) {
        return load.settings()
                .source(load.graph(), reader.node().id())
                .map(declared -> declared.key())
                .orElse(List.of());
    }

    /** Whether the step is a script that clears a replaced table, or at most creates what is missing. */
    public boolean preparesTables(Step step) {
        return ReplacedTables.onlyDeclares(step)
                || targets.values().stream()
                        .flatMap(target -> target.table().stream())
                        .anyMatch(table -> table.isClearedBy(step));
    }
}
