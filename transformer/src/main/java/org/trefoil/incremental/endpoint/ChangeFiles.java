package org.trefoil.incremental.endpoint;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.trefoil.component.EffectFinder;
import org.trefoil.component.Effects;
import org.trefoil.component.Place;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.operator.Net;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.settings.Changes;

/** The two files of a reader or writer that hold inserted and deleted rows. Refuses a node that cannot have any. */
final class ChangeFiles {
    private static final String URL = "fileURL";
    private static final List<String> BY_POSITION = List.of(
            "numRecords",
            "numSourceRecords",
            "incrementalFile",
            "recordSkip",
            "recordCount",
            "recordsPerFile",
            "bytesPerFile",
            "partitionKey");

    private final Graph graph;
    private final Step end;
    private final Changes.Files urls;

    ChangeFiles(Graph graph, Step end, Changes.Files urls) {
        this.graph = graph;
        this.end = end;
        this.urls = urls;
        whyNot(end).ifPresent(reason -> {
            throw unusable(reason, "Leave them out; Trefoil then finds the changes itself");
        });
        if (urls.inserts().equals(urls.deletes())) {
            throw unusable("has one file for inserts and deletes", "Name two files");
        }
    }

    Step end() {
        return end;
    }

    Changes.Files urls() {
        return urls;
    }

    private static Optional<String> whyNot(Step end) {
        List<Flow> flows =
                Stream.concat(end.inputs().stream(), end.outputs().stream()).toList();
        if (flows.size() != 1 || end.node().raw(URL).isEmpty() || end.obstacle().isPresent()) {
            return Optional.of("is not a reader or writer of files with one edge");
        }
        if (flows.get(0).outlet().schema().filter(Net::compares).isEmpty()) {
            return Optional.of("has a record that is unknown, or holds lists, maps or variants");
        }
        if (end.inputs().isEmpty()
                && flows.get(0).schema().fields().stream()
                        .anyMatch(field -> field.attribute("auto_filling").isPresent())) {
            return Optional.of("fills fields by itself, and differently for each file");
        }
        return BY_POSITION.stream()
                .filter(key -> end.node().raw(key).isPresent())
                .findFirst()
                .map(key -> "has " + key + ", which cannot apply to a file of changes");
    }

    TrefoilException unusable(String reason, String remedy) {
        return TrefoilException.badInput(graph.at(
                end.node(),
                Diagnostic.of("unusable-change-files", "Change files are declared, but this node " + reason, remedy)));
    }

    /** The user's node on one of the files. A writer's file holds one run's changes, even if there are none. */
    Step copy(String prefix, String url, int phase) {
        Node node = end.node()
                .withId("")
                .withName(prefix + end.name())
                .withPhase(phase)
                .with(URL, url)
                .without("append", "createEmptyFiles");
        return end.as(node)
                .from(end.provenance()
                        .derived(Provenance.Role.DELTA, "Change files", "The changes are declared to be in files."));
    }

    /** Refuses a writer's change files if they overwrite a file of the graph, or leave a reader with an old target. */
    static void requireOwn(FullLoad load, Endpoints endpoints) {
        List<ChangeFiles> written = endpoints.targets().values().stream()
                .flatMap(target -> target instanceof ChangeFileTarget own ? Stream.of(own.files()) : Stream.empty())
                .toList();
        if (written.isEmpty()) {
            return;
        }
        EffectFinder finder = new EffectFinder(load.graph());
        List<Place> read = new ArrayList<>();
        List<Place> taken = new ArrayList<>();
        for (Step step : load.plan().steps()) {
            Effects effects = finder.of(step);
            read.addAll(effects.reads());
            taken.addAll(effects.writes());
            if (endpoints.source(step) instanceof ChangeFileSource source) {
                taken.addAll(finder.places(source.files().urls.inserts() + ";"
                        + source.files().urls.deletes()));
            }
        }
        taken.addAll(read);
        for (ChangeFiles files : written) {
            if (shareFile(finder.places(files.end.node().raw(URL).orElseThrow()), read)) {
                throw files.unusable("writes a file that the graph reads", "Leave them out for this node");
            }
            for (String url : List.of(files.urls.inserts(), files.urls.deletes())) {
                if (shareFile(finder.places(url), taken)) {
                    throw files.unusable(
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
}
