package org.trefoil.component;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Secrets;
import org.trefoil.plan.Transform;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * A node with the records on its ports, as a family needs it for lifting.
 *
 * @param analysed the facts found so far, by code and site
 */
record Placement(
        Graph graph,
        Node node,
        List<Schema> inputs,
        SortedMap<Integer, Schema> outputs,
        Map<List<Object>, Facts> analysed) {
    /** The attributes by which most components take their CTL. */
    static final CodeKeys TRANSFORM = new CodeKeys("transform", "transformURL", "charset");

    record CodeKeys(String inline, String url, String charset) {}

    String required(String key) {
        return node.unescaped(key).orElseThrow(() -> new NotUnderstood("has no " + key));
    }

    String optional(String key) {
        return node.unescaped(key).orElse("");
    }

    Schema onlyInput() {
        requireInputs(1, 1);
        return inputs.get(0);
    }

    void requireInputs(int least, int most) {
        if (inputs.size() < least || inputs.size() > most) {
            throw new NotUnderstood("has " + inputs.size() + " inputs");
        }
    }

    Schema output(int port) {
        return Optional.ofNullable(outputs.get(port))
                .orElseThrow(() -> new NotUnderstood("has no edge on output " + port));
    }

    /** The records of the output ports, which must have no gap. */
    List<Schema> allOutputs() {
        if (outputs.lastKey() != outputs.size() - 1) {
            throw new NotUnderstood("has a gap in its output ports");
        }
        return List.copyOf(outputs.values());
    }

    /** Whether a collator compares any of these fields. */
    boolean collates(Schema schema, List<String> fields) {
        boolean everywhere = node.resolved("locale").isPresent();
        return fields.stream()
                .map(schema::field)
                .anyMatch(field -> field.type() == FieldType.STRING && (everywhere || schema.hasLocale(field)));
    }

    boolean hasCode(CodeKeys keys) {
        return node.resolved(keys.inline()).isPresent()
                || node.resolved(keys.url()).isPresent();
    }

    Transform transform(CodeKeys keys, Template template, List<Schema> written) {
        return transform(keys, new Site(template, inputs, written, Set.of()));
    }

    Transform transform(CodeKeys keys, Site site) {
        Code code = graph.code(node, keys.inline(), keys.url(), keys.charset())
                .orElseThrow(() -> new NotUnderstood("has no code"));
        boolean filter = site.template() == Template.FILTER;
        String text = code.text();
        Optional<Transform.Program> program = Optional.of(new Transform.Program(code, site, keys.inline(), keys.url()));
        Facts known = code.raw().contains("${") ? null : analysed.get(List.of(List.of(text), site));
        if (known != null) {
            return new Transform(known, program);
        }
        switch (filter ? Language.ofFilter(text) : Language.ofTransform(text)) {
            case CTL2 -> {}
            case CTL1 -> throw new NotUnderstood("is written in CTL1");
            case JAVA -> throw new NotUnderstood("is written in Java");
            case UNKNOWN -> throw new NotUnderstood("has code in no known language");
        }
        try {
            return new Transform(facts(code, site), program);
        } catch (CtlSyntaxException e) {
            throw new NotUnderstood("has CTL that does not parse (" + e.getMessage() + ")");
        }
    }

    /** The facts of raw code hold for other values of its parameters too, so they are preferred. */
    private Facts facts(Code code, Site site) {
        boolean filter = site.template() == Template.FILTER;
        Optional<Script> pasted = filter ? Optional.empty() : Optional.of(code.script());
        for (String raw : code.rawTexts()) {
            for (PastedParameters.Paste paste : PastedParameters.in(raw, graph.parameters()::value)) {
                if (!graph.parameters().isResolved("${" + paste.name() + "}")) {
                    throw new NotUnderstood(
                            "pastes the parameter " + paste.name() + ", whose value is not known, as code");
                }
            }
        }
        if (code.whyNotPlain().isPresent()
                && code.rawTexts().stream().anyMatch(raw -> Secrets.reach(raw, graph.parameters()))) {
            throw new NotUnderstood("pastes parameters as code, and has a secret one");
        }
        boolean useRaw = !code.parameters().isEmpty() && code.whyNotPlain().isEmpty();
        List<String> texts = useRaw
                ? code.rawTexts()
                : code.rawTexts().stream().map(graph.parameters()::resolve).toList();
        return analysed.computeIfAbsent(
                List.of(texts, site),
                unseen -> pasted.map(script ->
                                Analysis.analyse(useRaw ? Script.load(code.raw(), code::rawImport) : script, site))
                        .orElseGet(
                                () -> Analysis.analyse(Ctl.parseExpression(useRaw ? code.raw() : code.text()), site)));
    }
}
