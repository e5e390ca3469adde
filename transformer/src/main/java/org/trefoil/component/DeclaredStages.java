package org.trefoil.component;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Century;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.document.Secrets;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Stage;

/** Black boxes that the user has described as row-wise stages. */
public final class DeclaredStages {
    private DeclaredStages() {}

    static Operator lift(Placement placement, Stage stage) {
        Schema input = placement.onlyInput();
        if (placement.outputs().size() != 1) {
            throw new NotUnderstood(
                    "is declared a stage, but has " + placement.outputs().size() + " outputs");
        }
        whyNotRowWise(placement.graph(), placement.node()).ifPresent(reason -> {
            throw new NotUnderstood("is declared a stage, but " + reason);
        });
        Map<String, String> copies = new HashMap<>();
        stage.writes()
                .ifPresent(writes -> placement.output(0).fieldNames().stream()
                        .filter(name -> input.has(name) && !writes.contains(name))
                        .forEach(name -> copies.put(name, name)));
        List<Finding> findings =
                List.of(new Finding(Finding.Kind.RECORD_SHAPE, "is a black box, which hands on no fields but its own"));
        return new Operator.Project(StatedFacts.of(
                placement,
                copies,
                stage.reads().orElse(input.fieldNames()),
                !stage.mayFilter(),
                stage.microsecondsPerRow(),
                findings));
    }

    /** Whether a step is a black box that only a declaration describes. */
    public static boolean isDeclared(Step step) {
        return step.operator() instanceof Operator.Project
                && step.transform().flatMap(Transform::program).isEmpty();
    }

    /** Whether the node may run classes that are no part of the engine, and so can be replaced. */
    public static boolean loadsClasses(Graph graph, Node node) {
        return !(EffectFinder.knows(node) || node.type().equals("HTTP_CONNECTOR"))
                || NodeText.of(graph, node).stream().anyMatch(text -> switch (text.kind()) {
                    case CLASS, UNREADABLE -> true;
                    case JAVA -> JavaSource.suspectName(text.raw()).isPresent();
                    case SCRIPT, FILTER, PLAIN -> false;
                });
    }

    /** What stands outside the node's attributes and may change its results: child elements, and the connections that it names. */
    public static String surroundings(Graph graph, Node node) {
        Stream<String> connections = node.settings().keySet().stream()
                .flatMap(key -> node.resolved(key).flatMap(id -> graph.resource(Resource.Kind.CONNECTION, id)).stream())
                .flatMap(connection -> new TreeMap<>(connection.attributes()).entrySet().stream())
                .filter(attribute -> !Secrets.isNamedSecret(attribute.getKey()))
                .map(String::valueOf);
        return Stream.concat(node.children().stream().flatMap(XmlElement::values), connections)
                .collect(Collectors.joining("\n"));
    }

    /** What the node itself shows against its declaration. */
    private static Optional<String> whyNotRowWise(Graph graph, Node node) {
        if (node.raw("lookupTable").isPresent()) {
            return Optional.of("reads a lookup table");
        }
        try {
            return NodeText.of(graph, node).stream()
                    .flatMap(NodeText::expressions)
                    .flatMap(part -> whyNotRowWise(part).stream())
                    .findFirst();
        } catch (CtlSyntaxException e) {
            return Optional.of("has CTL that does not parse");
        }
    }

    private static Optional<String> whyNotRowWise(Expr part) {
        if (part instanceof Expr.Call call && Century.mayMove(call)) {
            return Optional.of(Century.reason(call));
        }
        if (part instanceof Expr.Call call
                && PastedParameters.readsByName(call)
                && PastedParameters.nameReadBy(call).isEmpty()) {
            return Optional.of("reads parameters whose names it computes");
        }
        return Optional.of("uses a lookup table, a sequence or the dictionary")
                .filter(reason -> part instanceof Expr.Lookup
                        || part instanceof Expr.Sequence
                        || part instanceof Expr.Dictionary);
    }
}
