package org.trefoil.incremental.technique;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.trefoil.component.Dependencies;
import org.trefoil.document.Graph;
import org.trefoil.document.Parameter;
import org.trefoil.document.Parameters;
import org.trefoil.document.Secrets;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/**
 * Change files build on what earlier runs gave. Where no state would notice that a parameter makes other rows today, it
 * must keep the value that it had at derivation.
 */
public final class FixedParameters {
    private static final Pattern IMPORT = Pattern.compile("(?m)^\\s*+import\\s++[\"'][^\"'\\n]*+");

    private final Graph graph;
    private final Endpoints endpoints;
    private final Parameters parameters;

    public FixedParameters(Graph graph, Endpoints endpoints) {
        this.graph = graph;
        this.endpoints = endpoints;
        this.parameters = graph.parameters();
    }

    /** What the steps depend on, with all these parameters among those that shape them. */
    public Dependencies with(List<Step> steps) {
        Dependencies dependencies = Dependencies.of(steps, graph);
        dependencies
                .shapeParameters()
                .addAll(of(steps).stream()
                        .filter(name -> whyNotFixed(name).isEmpty())
                        .toList());
        return dependencies;
    }

    /** Why the steps need state to notice a new value. */
    Optional<String> whyNot(List<Step> steps) {
        return of(steps).stream().flatMap(name -> whyNotFixed(name).stream()).findFirst();
    }

    private SortedSet<String> of(List<Step> steps) {
        SortedSet<String> names = new TreeSet<>(Dependencies.of(steps, graph).valueParameters());
        names.removeAll(onlyInImports(steps));
        for (Step end : steps.stream().filter(endpoints::contains).toList()) {
            boolean isStatic = endpoints.source(end).isStatic();
            end.node().settings().forEach((key, raw) -> {
                if (key.equals("fileURL")) {
                    // Changes are reported for whichever file it is. A project's folders may move.
                    names.addAll(Parameters.references(isStatic ? raw.replaceFirst("^\\$\\{\\w+}/", "") : ""));
                } else if (!key.equals("makeDirs") && !Secrets.isNamedSecret(key)) {
                    names.addAll(Parameters.references(raw));
                }
            });
        }
        return names;
    }

    /** An imported file is checked by its content, wherever it lies. */
    private static Set<String> onlyInImports(List<Step> steps) {
        Set<String> inImports = new TreeSet<>();
        Set<String> elsewhere = new TreeSet<>();
        for (Transform transform :
                steps.stream().flatMap(step -> step.transform().stream()).toList()) {
            elsewhere.addAll(transform.facts().uses().parameters());
            for (String raw : transform
                    .program()
                    .map(program -> program.code().rawTexts())
                    .orElse(List.of())) {
                IMPORT.matcher(raw).results().forEach(found -> inImports.addAll(Parameters.references(found.group())));
                elsewhere.addAll(Parameters.references(IMPORT.matcher(raw).replaceAll("")));
            }
        }
        inImports.removeAll(elsewhere);
        return inImports;
    }

    private Optional<String> whyNotFixed(String name) {
        String reference = "${" + name + "}";
        if (Secrets.reach(reference, parameters)) {
            return Optional.of("the parameter " + name + " is secret, so the graph may hold no digest of it");
        }
        boolean computed = parameters.transitiveReferences(reference).stream()
                .flatMap(used ->
                        Optional.ofNullable(parameters.declared().get(used)).flatMap(Parameter::dynamicValue).stream())
                .findAny()
                .isPresent();
        return Optional.of("the parameter " + name
                        + (computed ? " is computed in each run" : " gets its value only in a run"))
                .filter(reason -> !parameters.isResolved(reference));
    }
}
