package org.trefoil.ctl.edit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Name;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Span;
import org.trefoil.ctl.syntax.TypeName;
import org.trefoil.diagnostic.NotUnderstood;

/** Renames the parts of a graph that code names. It declines where a name may be computed or read by other means. */
public final class Rename {
    private final Renames renames;
    private final Symbols symbols;
    private final Rewriter rewriter;
    private final boolean importsMetadata;

    private Rename(Parsed parsed, Renames renames) {
        this.renames = renames;
        this.symbols = Symbols.of(parsed.script(), Site.of(Template.TRANSFORM, List.of(), List.of()));
        this.rewriter = new Rewriter(parsed.script());
        this.importsMetadata = !rewriter.metadataImports().isEmpty();
    }

    public static Edit<Rewritten> of(EditableCode code, Renames renames) {
        return code.edit(parsed -> {
            Rename rename = new Rename(parsed, renames);
            parsed.script().units().forEach(rename::references);
            parsed.nodes().forEach(rename::node);
            return rename.rewriter.result();
        });
    }

    /** The engine pastes parameters everywhere, into strings and comments too. */
    private void references(Script.Unit unit) {
        String text = unit.text();
        int previousEnd = 0;
        for (Span name : PastedParameters.names(text)) {
            String before = text.substring(previousEnd, name.start() - 2);
            unsureIf(before.contains("${"), renames.parameters(), "computes the name of a parameter");
            rename(unit.program(), new Name(name, name.in(text)), renames.parameters());
            previousEnd = name.end();
        }
    }

    private void node(Node node) {
        if (node instanceof TypeName type && type.namesMetadata()) {
            recordType(node, type.name());
        } else if (node instanceof Expr.Variable variable
                && symbols.declaration(variable).isEmpty()) {
            recordType(node, variable.name());
        } else if (node instanceof Expr.Port port && port.record() != null) {
            rename(node, port.record(), renames.records());
        } else if (node instanceof Expr.Lookup lookup) {
            rename(node, lookup.table(), renames.lookups());
        } else if (node instanceof Expr.Sequence sequence) {
            rename(node, sequence.sequence(), renames.sequences());
        } else if (node instanceof Expr.Dictionary entry) {
            rename(node, entry.entry(), renames.dictionary());
        } else if (node instanceof Expr.Call call) {
            call(call);
        }
    }

    private void recordType(Node node, Name name) {
        if (importsMetadata && renames.records().containsKey(name.text())) {
            throw new NotUnderstood("imports metadata, which `" + name.text() + "` may mean");
        }
        rename(node, name, renames.records());
    }

    private void call(Expr.Call call) {
        String function = call.function().text();
        if (PastedParameters.readsByName(call)) {
            Optional<Expr.Literal> name = PastedParameters.nameReadBy(call);
            unsureIf(
                    name.isEmpty() || !symbols.named(function).isEmpty(),
                    renames.parameters(),
                    "reads parameters by computed names with " + function + "()");
            name.map(literal -> renames.parameters().get(literal.text()))
                    .ifPresent(renamed -> rewriter.replace(call, name.get().span(), Ctl.quote(renamed)));
        } else if (symbols.named(function).isEmpty() && !Symbols.isChoice(call)) {
            Builtin.Kind kind = Builtin.named(function, call.arguments().size()).kind();
            unsureIf(
                    function.equals("getRecordProperties") || kind == Builtin.Kind.METADATA,
                    renames.records(),
                    "can read the names of records with " + function + "()");
            boolean unknown = kind == Builtin.Kind.UNKNOWN && !function.equals("raiseError");
            Stream.of(renames.lookups(), renames.sequences(), renames.dictionary(), renames.parameters())
                    .forEach(names -> unsureIf(
                            unknown, names, "calls the unknown function " + function + "(), which may use any name"));
        }
    }

    private static void unsureIf(boolean condition, Map<String, String> names, String reason) {
        if (condition && !names.isEmpty()) {
            throw new NotUnderstood(reason);
        }
    }

    private void rename(Node node, Name name, Map<String, String> names) {
        String renamed = names.get(name.text());
        if (renamed != null && !renamed.equals(name.text())) {
            rewriter.replace(node, name.span(), renamed);
        }
    }
}
