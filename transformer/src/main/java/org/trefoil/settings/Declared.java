package org.trefoil.settings;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.settings.Ancestry.Alias;

/** What is declared about a node, for each node of a batch that it stands for. */
final class Declared<T> {
    private final List<Optional<T>> each;
    private final Function<T, Origin> origin;
    private final Function<T, Object> meaning;

    /**
     * @param best the declaration for a node with these names
     * @param meaning equal for declarations that promise the same
     */
    private Declared(
            List<List<Alias>> ancestors,
            Function<List<Alias>, Optional<T>> best,
            Function<T, Origin> origin,
            Function<T, Object> meaning) {
        this.each = ancestors.stream().map(best).toList();
        this.origin = origin;
        this.meaning = meaning;
    }

    static Declared<Source> source(List<Source> all, List<List<Alias>> ancestors) {
        return new Declared<>(
                ancestors,
                aliases ->
                        best(all, Source::origin, (source, id) -> source.node().equals(id), aliases),
                Source::origin,
                source -> List.of(source.changes(), source.key()));
    }

    static Declared<Target> target(List<Target> all, List<List<Alias>> ancestors) {
        return new Declared<>(
                ancestors,
                aliases ->
                        best(all, Target::origin, (target, id) -> target.node().equals(id), aliases),
                Target::origin,
                target -> List.of(target.key(), target.changeFiles(), target.mode()));
    }

    /** By the node's id, or else by its type. */
    static Declared<Stage> stage(List<Stage> all, Graph graph, Node node) {
        BiPredicate<Stage, String> byId = (stage, id) -> stage.node().equals(Optional.of(id));
        BiPredicate<Stage, String> byType =
                (stage, id) -> stage.type().filter(node::hasType).isPresent();
        return new Declared<>(
                all.isEmpty() ? List.of() : Ancestry.of(graph, node),
                aliases -> best(all, Stage::origin, byId, aliases).or(() -> best(all, Stage::origin, byType, aliases)),
                Stage::origin,
                stage -> List.of(stage.reads(), stage.writes(), stage.mayFilter()));
    }

    /** One for a very graph beats a general one, one for a merged graph one for its batch, and a later one an earlier. */
    private static <T> Optional<T> best(
            List<T> all, Function<T, Origin> origin, BiPredicate<T, String> names, List<Alias> aliases) {
        return Stream.of(true, false)
                .flatMap(limited -> aliases.stream()
                        .flatMap(alias -> all.stream()
                                .filter(candidate ->
                                        origin.apply(candidate).graph().isPresent() == limited
                                                && names.test(candidate, alias.node())
                                                && origin.apply(candidate).appliesTo(alias.graph()))
                                .reduce((earlier, later) -> later)
                                .stream()))
                .findFirst();
    }

    /** Empty if they disagree. */
    Optional<T> get() {
        return first().filter(one -> agree());
    }

    /** Where one of the declarations stands, if they disagree. */
    Optional<Origin> conflict() {
        return first().filter(one -> !agree()).map(origin);
    }

    private Optional<T> first() {
        return each.stream().flatMap(Optional::stream).findFirst();
    }

    private boolean agree() {
        return each.stream().map(one -> one.map(meaning)).distinct().count() == 1;
    }
}
