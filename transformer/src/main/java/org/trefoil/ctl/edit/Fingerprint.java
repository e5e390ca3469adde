package org.trefoil.ctl.edit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Slot;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.ctl.syntax.TypeName;
import org.trefoil.diagnostic.NotUnderstood;

/**
 * A canonical form of code. Two pieces with one fingerprint behave alike on like schemas, whatever their layout,
 * comments, own names, unused functions, spelling of ports and imports. Raw parameters are compared by name.
 */
public final class Fingerprint {
    private final Symbols symbols;
    private final Rewriter texts;
    private final StringBuilder form = new StringBuilder();
    private final IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();
    private final Deque<Stmt.Function> pending = new ArrayDeque<>();

    private Fingerprint(Script script, Site site) {
        this.symbols = Symbols.of(script, site);
        this.texts = new Rewriter(script);
    }

    public static String of(Script script, Site site) {
        return of(new Parsed(script, Optional.empty()), site);
    }

    /** Throws {@link CtlSyntaxException} if the text is no expression. */
    public static String ofFilter(String expression, Site site) {
        return of(Parsed.filter(expression), site);
    }

    private static String of(Parsed parsed, Site site) {
        Facts facts = parsed.facts(site);
        Script script = parsed.script();
        StringBuilder form = new StringBuilder(site.template().name());
        if (script.main().text().contains("//#CTL2:COMPILE")) {
            form.append(" compiled");
        }
        if (!facts.widenable()) {
            Stream.concat(site.inputs().stream(), site.outputs().stream())
                    .forEach(schema -> form.append(' ').append(schema.name()));
        }
        boolean layoutShows = facts.findings().stream()
                .anyMatch(finding -> finding.kind() == Finding.Kind.NOT_UNDERSTOOD
                        || finding.reason().equals(Finding.ERROR_TEXT));
        try {
            return form + (layoutShows ? verbatim(script) : new Fingerprint(script, site).canonical());
        } catch (NotUnderstood e) {
            return form + verbatim(script);
        }
    }

    private static String verbatim(Script script) {
        return script.units().stream()
                .map(unit -> Ctl.quote(String.valueOf(unit.url())) + Ctl.quote(unit.text()))
                .collect(Collectors.joining(" ", " text ", ""));
    }

    private String canonical() {
        form.append(Ctl.quote(texts.metadataImports()));
        symbols.initialisers().forEach(this::write);
        for (Stmt.Function entry : symbols.entryFunctions()) {
            form.append(entry.name().text()).append('=').append(numberOf(entry)).append(' ');
        }
        while (!pending.isEmpty()) {
            write(pending.remove());
        }
        return form.toString();
    }

    private int numberOf(Node declaration) {
        return numbers.computeIfAbsent(declaration, key -> {
            if (key instanceof Stmt.Function function) {
                pending.add(function);
            }
            return numbers.size();
        });
    }

    private void write(Node node) {
        if (node instanceof Stmt.Block block
                && block.statements().size() == 1
                && !(block.statements().get(0) instanceof Stmt.Declare)) {
            write(block.statements().get(0));
            return;
        }
        form.append('(')
                .append(node.getClass().getSimpleName())
                .append(' ')
                .append(node instanceof Expr expr ? label(expr) : label(node));
        for (Node child : node.children()) {
            write(child);
        }
        form.append(')');
    }

    /** All that tells a node from others of its class with the same children. */
    private Object label(Node node) {
        if (node instanceof Stmt.Declare || node instanceof Stmt.Function) {
            return numberOf(node);
        } else if (node instanceof Stmt.For loop) {
            return List.of(loop.init() != null, loop.condition() != null, loop.update() != null);
        }
        return node instanceof TypeName type ? type.name().text() : "";
    }

    private Object label(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            // An escape can hide a parameter reference from the engine, so only the spelling tells them apart.
            return literal.kind()
                    + Ctl.quote(literal.text().contains("${") ? texts.textOf(literal) : literal.text())
                    + literal.text().length();
        } else if (expr instanceof Expr.Variable variable) {
            return symbols.declaration(variable)
                    .<Object>map(this::numberOf)
                    .orElse(variable.name().text());
        } else if (expr instanceof Expr.Port port) {
            Slot slot = symbols.slot(port);
            return List.of(
                    slot.output(),
                    slot.port(),
                    slot.field() == null ? "*" : slot.field().name());
        } else if (expr instanceof Expr.Call call) {
            Symbols.Callees callees = symbols.callees(call);
            return callees.declared().stream().map(this::numberOf).toList()
                    + (callees.builtin().isPresent() ? call.function().text() : "");
        } else if (expr instanceof Expr.Binary binary) {
            return binary.operator();
        } else if (expr instanceof Expr.Unary unary) {
            return unary.operator();
        } else if (expr instanceof Expr.Assign assign) {
            return String.valueOf(assign.operator());
        } else if (expr instanceof Expr.Increment increment) {
            return List.of(increment.step(), increment.prefix());
        } else if (expr instanceof Expr.ReturnCode code) {
            return code.value();
        }
        return nameIn(expr);
    }

    private String nameIn(Expr expr) {
        if (expr instanceof Expr.Symbol symbol) {
            return symbol.text();
        } else if (expr instanceof Expr.Parameter parameter) {
            return texts.textOf(parameter);
        } else if (expr instanceof Expr.Member member) {
            return member.field().text();
        } else if (expr instanceof Expr.Lookup lookup) {
            return lookup.table().text() + "." + lookup.operation().text();
        } else if (expr instanceof Expr.Sequence sequence) {
            return sequence.sequence().text() + "." + sequence.operation().text();
        }
        return expr instanceof Expr.Dictionary entry ? entry.entry().text() : "";
    }
}
