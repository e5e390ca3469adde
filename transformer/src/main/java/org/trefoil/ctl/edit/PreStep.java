package org.trefoil.ctl.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Entry;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Slot;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Writes the REFORMAT that computes pieces ahead of their step, and checks with the analysis that it is pure. */
final class PreStep {
    private final Parsed parsed;
    private final Symbols symbols;
    private final int port;
    private final Schema input;

    /** The original texts, reading port 0 where they read {@link #port}. */
    private final Rewriter texts;

    PreStep(Parsed parsed, Symbols symbols, int port) {
        this.parsed = parsed;
        this.symbols = symbols;
        this.port = port;
        this.input = symbols.site().inputs().get(port);
        this.texts = new Rewriter(parsed.script());
        for (Node node : parsed.nodes()) {
            if (node instanceof Expr.Port field && field.record() != null && readsOwnField(field)) {
                texts.replace(field, field.record().span(), "0");
            }
        }
    }

    private boolean readsOwnField(Expr.Port expr) {
        Slot slot = symbols.slot(expr);
        return !slot.output() && slot.port() == port && slot.field() != null;
    }

    /** For each piece, its value and then whether that is known. */
    List<Field> fields(List<Piece> pieces) {
        FreshNames names = FreshNames.forFields(symbols.site());
        List<Field> fields = new ArrayList<>();
        for (Piece piece : pieces) {
            String name = names.like(piece.carrier().name());
            fields.add(piece.carrier().renamed(name));
            fields.add(Field.of(names.like(name + "_known"), FieldType.BOOLEAN));
        }
        return fields;
    }

    /** All nodes of the roots, and of the functions and globals that they need. */
    List<Node> withGlobals(List<? extends Node> roots) {
        Set<Node> seen = Symbols.identitySet();
        List<Node> nodes = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node root = pending.remove();
            for (Node node : seen.add(root) ? root.walk() : List.<Node>of()) {
                nodes.add(node);
                if (node instanceof Expr.Call call) {
                    pending.addAll(symbols.named(call.function().text()));
                } else if (node instanceof Expr.Variable variable) {
                    symbols.declaration(variable).filter(symbols::isGlobal).ifPresent(pending::add);
                }
            }
        }
        return nodes;
    }

    /** The code, if it is pure. It keeps the imports if it can, so that it follows changes to those files. */
    Optional<Rewritten> of(List<Piece> pieces) {
        List<Stmt> imported = parsed.script().units().stream()
                .filter(unit -> unit.url() != null)
                .flatMap(unit -> unit.program().statements().stream())
                .toList();
        boolean importable = !imported.isEmpty()
                && imported.stream()
                        .flatMap(statement -> statement.walk().stream())
                        .noneMatch(node -> node instanceof Expr.Port
                                || (node instanceof Stmt.Function function
                                        && function.name().text().startsWith("transform")));
        return (importable ? write(pieces, imported) : Optional.<Rewritten>empty()).or(() -> write(pieces, List.of()));
    }

    private Optional<Rewritten> write(List<Piece> pieces, List<Stmt> imported) {
        List<Node> roots = new ArrayList<>(imported);
        pieces.forEach(piece -> roots.addAll(piece.parts()));
        Set<Node> needed = Symbols.identitySet();
        needed.addAll(withGlobals(roots));
        if (setUpTouches(needed)) {
            roots.addAll(setUp());
            needed.addAll(withGlobals(roots));
        }
        boolean portable = needed.stream().noneMatch(node -> node instanceof Expr.Port field && !readsOwnField(field))
                && symbols.function(Entry.INIT_PORTS).filter(needed::contains).isEmpty()
                && Stream.concat(symbols.function(Entry.TRANSFORM).stream(), symbols.handler(Entry.TRANSFORM).stream())
                        .noneMatch(needed::contains);
        if (!portable) {
            return Optional.empty();
        }
        StringBuilder code = new StringBuilder(
                parsed.script().main().text().contains("//#CTL2:COMPILE") ? "//#CTL2:COMPILE\n" : "//#CTL2\n");
        if (imported.isEmpty()) {
            code.append(texts.metadataImports());
        } else {
            parsed.script()
                    .main()
                    .program()
                    .imports()
                    .forEach(each -> code.append(texts.textOf(each)).append('\n'));
        }
        Set<String> inlined = new LinkedHashSet<>();
        pieces.forEach(
                piece -> Optional.ofNullable(texts.unitOf(piece.expr()).url()).ifPresent(inlined::add));
        for (Stmt statement : symbols.statements()) {
            String url = texts.unitOf(statement).url();
            if (needed.contains(statement) && (url == null || imported.isEmpty())) {
                code.append('\n').append(statementText(statement)).append('\n');
                Optional.ofNullable(url).ifPresent(inlined::add);
            }
        }
        code.append(entryFunctions(pieces));
        return Optional.of(new Rewritten(code.toString(), List.copyOf(inlined)))
                .filter(step -> isPure(step.text(), pieces));
    }

    private List<Stmt> setUp() {
        return parsed.filter().isPresent() ? List.of() : symbols.setUp();
    }

    /** Whether a part of the set-up that is not yet needed may fill a global that is. */
    private boolean setUpTouches(Set<Node> needed) {
        List<Stmt> rest = setUp().stream()
                .filter(statement -> !needed.contains(statement))
                .toList();
        return symbols.reachable(rest).stream()
                .anyMatch(node -> node instanceof Expr.Variable variable
                        && symbols.declaration(variable)
                                .filter(symbols::isGlobal)
                                .filter(needed::contains)
                                .isPresent());
    }

    private String statementText(Stmt statement) {
        String text = texts.textOf(statement);
        return statement instanceof Stmt.Function || text.endsWith(";") ? text : text + ";";
    }

    /** A field turns the smallest integer and NaN into null, so such a value does not count as known. */
    private String entryFunctions(List<Piece> pieces) {
        FreshNames names = parsed.freshNames();
        String value = names.like("value");
        List<Field> fields = fields(pieces);
        StringBuilder functions = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            String function = names.like("compute_" + fields.get(2 * i).name());
            String field = "$out.0." + fields.get(2 * i).name();
            functions.append("\nfunction void ").append(function).append("() {\n");
            piece.locals()
                    .forEach(local ->
                            functions.append('\t').append(statementText(local)).append('\n'));
            functions.append(
                    "\t%s %s = %s;\n".formatted(piece.carrier().type().text(), value, texts.textOf(piece.expr())));
            functions.append("\t%s = %s;\n".formatted(field, value));
            functions.append("\t$out.0.%s = isnull(%s) == isnull(%s);\n}\n"
                    .formatted(fields.get(2 * i + 1).name(), value, field));
            calls.append('\t').append(function).append("();\n");
        }
        return functions + "\nfunction integer transform() {\n\t$out.0.* = $in.0.*;\n" + calls + "\treturn ALL;\n}\n"
                + "\n// What is not marked as known is computed by the next step, if that needs it.\n"
                + "function integer transformOnError(string " + names.like("message") + ", string "
                + names.like("stackTrace") + ") {\n\treturn ALL;\n}\n";
    }

    private boolean isPure(String code, List<Piece> pieces) {
        Script script = Script.load(
                code,
                url -> parsed.script().units().stream()
                        .filter(unit -> url.equals(unit.url()))
                        .findFirst()
                        .orElseThrow()
                        .text());
        Facts facts = Analysis.analyse(
                script, List.of(input), List.of(input.plus(input.name(), fields(pieces))), Template.TRANSFORM);
        return facts.selfContained()
                && facts.widenable()
                && !facts.canFail()
                && input.fieldNames().stream()
                        .allMatch(name -> facts.copyOf(0, name).equals(Optional.of(new FieldRef(0, name))));
    }
}
