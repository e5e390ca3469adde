package org.trefoil.incremental;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.Place;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.feed.ChangeFiles;
import org.trefoil.incremental.state.StateSteps;
import org.trefoil.incremental.state.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;
import org.trefoil.settings.Target;

/** What the user's declarations mean for sources and sinks. */
final class Ends {
    private Ends() {}

    /** The change files of a reader or writer. Refuses a node that cannot have any. */
    static Optional<Changes.Files> changeFiles(Workshop shop, Step end) {
        String id = end.node().id();
        Optional<Changes.Files> declared = shop.settings().changes(shop.graph(), id) instanceof Changes.Files files
                ? Optional.of(files)
                : shop.settings().target(shop.graph(), id).flatMap(Target::changeFiles);
        declared.flatMap(files -> ChangeFiles.whyNot(end)).ifPresent(reason -> {
            throw unusable(shop, end, reason, "Leave them out; Trefoil then finds the changes itself");
        });
        if (declared.filter(files -> files.inserts().equals(files.deletes())).isPresent()) {
            throw unusable(shop, end, "has one file for inserts and deletes", "Name two files");
        }
        return declared;
    }

    private static TrefoilException unusable(Workshop shop, Step end, String reason, String remedy) {
        return TrefoilException.badInput(shop.graph()
                .at(
                        end.node(),
                        Diagnostic.of(
                                "unusable-change-files",
                                "Change files are declared, but this node " + reason,
                                remedy)));
    }

    /** Refuses a writer's change files if they overwrite a file of the graph, or leave a reader with an old target. */
    static void requireOwnFiles(Workshop shop, Plan plan) {
        EffectFinder finder = new EffectFinder(shop.graph());
        List<Step> ends = plan.steps().stream().filter(Ends::isEnd).toList();
        List<Step> writers = ends.stream()
                .filter(end -> end.outlets().isEmpty() && changeFiles(shop, end).isPresent())
                .toList();
        if (writers.isEmpty()) {
            return;
        }
        List<Place> read = new ArrayList<>();
        List<Place> taken = new ArrayList<>();
        for (Step step : plan.steps()) {
            Effects effects = finder.of(step);
            read.addAll(effects.reads());
            taken.addAll(effects.writes());
        }
        taken.addAll(read);
        ends.stream()
                .filter(end -> end.inputs().isEmpty())
                .flatMap(reader -> changeFiles(shop, reader).stream())
                .forEach(files -> taken.addAll(finder.places(files.inserts() + ";" + files.deletes())));
        for (Step writer : writers) {
            if (shareFile(finder.places(writer.node().raw("fileURL").orElseThrow()), read)) {
                throw unusable(shop, writer, "writes a file that the graph reads", "Leave them out for this node");
            }
            Changes.Files files = changeFiles(shop, writer).orElseThrow();
            for (String url : List.of(files.inserts(), files.deletes())) {
                if (shareFile(finder.places(url), taken)) {
                    throw unusable(
                            shop,
                            writer,
                            "would write changes over a file that the graph uses",
                            "Give each change file a name of its own");
                }
                taken.addAll(finder.places(url));
            }
        }
    }

    /** A place that may be any file proves nothing. */
    private static boolean shareFile(List<Place> some, List<Place> others) {
        Predicate<Place> named =
                place -> place.kind() == Place.Kind.FILE && !place.now().startsWith("*");
        return some.stream()
                .filter(named)
                .anyMatch(place -> others.stream().filter(named).anyMatch(place::overlaps));
    }

    static boolean isEnd(Step step) {
        return step.operator() instanceof Operator.Source || step.operator() instanceof Operator.Sink;
    }

    /** Whether nothing comes of the rows that a sink gets. */
    static boolean discards(Step sink) {
        return sink.node().type().equals("TRASH") && sink.node().settings().isEmpty();
    }

    /** A flow, and the inserts and deletes that its reader's change files report, if it has any. */
    static List<Flow> withReportedChanges(Workshop shop, Flow flow) {
        List<Flow> flows = new ArrayList<>(List.of(shop.current(flow)));
        Step step = flow.step();
        changeFiles(shop, step)
                .ifPresent(files ->
                        flows.addAll(ChangeFiles.read(step, files, step.node().phase())));
        return flows;
    }

    /** Checks a reader's change files against its snapshot, where no delta rule takes them. */
    static void checkReportedChanges(Workshop shop, Step source) {
        StateUnit unit = StateUnit.plain("source " + source.node().id());
        shop.keep(StateSteps.capture(
                shop.steps(source),
                unit.attributes("rows"),
                source.name(),
                withReportedChanges(shop, source.outputs().get(0)),
                shop.tag(),
                Optional.empty(),
                List.of()));
    }

    /** Keeps a sink that gets today's whole result. */
    static void deliver(Workshop shop, Step original) {
        Step sink = shop.current(original);
        Optional<Changes.Files> files = changeFiles(shop, original);
        if (files.isEmpty()) {
            boolean replace = shop.settings()
                    .target(shop.graph(), sink.node().id())
                    .flatMap(Target::mode)
                    .equals(Optional.of(Target.Mode.REPLACE));
            shop.keep(replace ? sink.as(sink.node().without("append")) : sink);
            return;
        }
        shop.whyNoState().ifPresent(reason -> {
            throw unusable(
                    shop,
                    original,
                    reason,
                    "Name a stateDirectory on an encrypted disk in trefoil.xml, or leave the change files out");
        });
        // The snapshot is what the user has been told so far, so it outlives changes of code.
        StateUnit unit = StateUnit.plain("target " + sink.node().id());
        Steps steps = shop.steps(sink).because(Provenance.Role.DELTA, "Change files", "The target takes changes.");
        Flow changes = StateSteps.capture(
                        steps,
                        unit.attributes("rows"),
                        sink.name(),
                        sink.inputs(),
                        shop.tag(),
                        Optional.empty(),
                        List.of(StateSteps.CHANGES))
                .output(StateSteps.CHANGES);
        writeChanges(shop, steps, original, files.get(), changes);
        shop.decide(Decision.of(
                List.of(original),
                "change files",
                "They get what differs from the last run's result, and all of it in the first run."));
    }

    static void writeChanges(Workshop shop, Steps steps, Step sink, Changes.Files files, Flow changes) {
        Step net = shop.net().split(steps, sink.name(), changes, sink.input(0).outlet());
        ChangeFiles.write(sink, files, net.output(0), net.output(1)).forEach(shop::keep);
    }
}
