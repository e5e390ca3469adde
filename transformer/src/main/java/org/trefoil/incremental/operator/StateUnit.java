package org.trefoil.incremental.operator;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.component.DeclaredStages;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Graph;
import org.trefoil.emit.Pin;
import org.trefoil.emit.TaskNodes;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;

/** State that is valid or lost as a whole, with all that it depends on. */
public final class StateUnit {
    private final String name;
    private final String stamp;
    private final List<Pin> pins;
    private final String classesOf;

    private StateUnit(String name, String stamp, List<Pin> pins, String classesOf) {
        this.classesOf = classesOf;
        this.name = name;
        this.stamp = stamp;
        this.pins = pins;
    }

    /** For rows that depend on no step. */
    public static StateUnit plain(String name) {
        return new StateUnit(name, "", List.of(), "");
    }

    /** @param design what else decides the meaning of the stored rows */
    public static StateUnit of(String name, Collection<Step> steps, String design, Graph graph) {
        return of(name, steps, design, Dependencies.of(steps, graph), graph);
    }

    public static StateUnit of(
            String name, Collection<Step> steps, String design, Dependencies dependencies, Graph graph) {
        List<Pin> pins = Pin.all(dependencies, graph);
        StringBuilder written = new StringBuilder(design).append(dependencies.records());
        steps.forEach(step -> written.append('\n').append(describe(step)));
        pins.forEach(pin -> written.append('\n').append(pin.digest()));
        steps.stream()
                .filter(DeclaredStages::isDeclared)
                .forEach(step -> written.append(DeclaredStages.surroundings(graph, step.node())));
        StringBuilder stamp = new StringBuilder(Digest.ofText(written.toString()));
        dependencies.valueParameters().forEach(parameter -> stamp.append(" " + parameter + "=" + reference(parameter)));
        String classesOf = steps.stream()
                .filter(step -> DeclaredStages.isDeclared(step) && DeclaredStages.loadsClasses(graph, step.node()))
                .map(step -> step.node().type())
                .distinct()
                .collect(Collectors.joining(";"));
        return new StateUnit(name, stamp.toString(), pins, classesOf);
    }

    private static String describe(Step step) {
        List<String> inputs = step.inputs().stream()
                .map(flow -> flow.step().node().id() + ":" + flow.port() + flow.schema())
                .toList();
        List<String> outputs = step.outputs().stream()
                .map(flow -> flow.port() + "" + flow.schema())
                .toList();
        return step.node().id()
                + step.node().type()
                + new TreeMap<>(step.node().settings())
                + inputs
                + outputs
                + (step.operator() instanceof Operator.Join join ? join.keys() + "" + join.matches() : "");
    }

    private static String reference(String parameter) {
        return "${" + parameter + "}";
    }

    public String name() {
        return name;
    }

    /** Whether a run may find files or parameters changed so that the original steps must take over. */
    public boolean mayBeBypassed() {
        return !pins.isEmpty();
    }

    /** The attributes of its pins and of more, which are no part of its stamp. */
    public Map<String, String> pinsWith(List<Pin> others) {
        return TaskNodes.pins(Stream.concat(pins.stream(), others.stream()).toList());
    }

    public Map<String, String> attributes() {
        Map<String, String> attributes = new TreeMap<>(TaskNodes.pins(pins));
        attributes.put(Attributes.UNIT, name);
        if (!stamp.isEmpty()) {
            attributes.put(Attributes.STAMP, stamp);
        }
        if (!classesOf.isEmpty()) {
            attributes.put(Attributes.STAMP_CLASSES, classesOf);
        }
        return attributes;
    }

    public Map<String, String> attributes(String slot) {
        Map<String, String> attributes = attributes();
        attributes.put(Attributes.SLOT, slot);
        return attributes;
    }
}
