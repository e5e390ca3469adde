package org.trefoil.ctl.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Cost;
import org.trefoil.ctl.facts.Entry;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.facts.Type;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Operator;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Finds the largest expressions that are worth hoisting and safe to hoist. */
final class Pieces {
    private static final int MAX_TRIES = 100;
    private static final Set<Entry> FOR_EVERY_ROW =
            Set.of(Entry.TRANSFORM, Entry.OUTPUT_PORT, Entry.COUNT, Entry.APPEND, Entry.UPDATE_GROUP);

    private final Parsed parsed;
    private final Symbols symbols;
    private final PreStep preStep;
    private final double minMicros;
    private final Cost cost;
    private final Set<String> written;

    /** The variables that are assigned after their declaration, or whose declaration a switch can skip. */
    private final Set<Stmt.Declare> unsteady = Symbols.identitySet();

    private final List<Piece> certain = new ArrayList<>();
    private final List<Piece> conditional = new ArrayList<>();
    private int tries;

    Pieces(Parsed parsed, Symbols symbols, PreStep preStep, double minMicros) {
        this.parsed = parsed;
        this.symbols = symbols;
        this.preStep = preStep;
        this.minMicros = minMicros;
        this.cost = new Cost(symbols);
        this.written = parsed.filter().isPresent() ? Set.of() : Analysis.written(symbols);
        for (Node node : parsed.nodes()) {
            Termination.assignedBy(node).flatMap(symbols::declaration).ifPresent(unsteady::add);
            if (node instanceof Stmt.Case branch) {
                branch.statements().stream()
                        .filter(Stmt.Declare.class::isInstance)
                        .map(Stmt.Declare.class::cast)
                        .forEach(unsteady::add);
            }
        }
    }

    /** Those that run for every row come first, because a piece that fails makes the later ones unavailable. */
    List<Piece> find() {
        if (written.stream().anyMatch(name -> name.startsWith("$in."))) {
            throw new NotUnderstood("may change its input");
        }
        parsed.filter().ifPresent(filter -> visit(filter, null, true));
        Template template = symbols.site().template();
        List<Stmt.Function> roots = new ArrayList<>();
        Set<Node> alwaysRun = Symbols.identitySet();
        for (Entry entry : template.entries()) {
            boolean perGroup = entry == Entry.TRANSFORM && template.groups();
            if ((FOR_EVERY_ROW.contains(entry) && !perGroup) || entry == Entry.NORMALIZE) {
                symbols.function(entry).ifPresent(roots::add);
                if (entry != Entry.NORMALIZE
                        && symbols.site().inputs().size() == 1
                        && symbols.handler(entry).isEmpty()) {
                    symbols.function(entry).ifPresent(alwaysRun::add);
                }
            }
        }
        // A function that a piece calls keeps its own text, which runs only if the piece is unavailable.
        Deque<Stmt.Function> pending = new ArrayDeque<>(roots);
        Set<Node> visited = Symbols.identitySet();
        visited.addAll(runningWithoutARow());
        while (!pending.isEmpty()) {
            Stmt.Function function = pending.remove();
            if (visited.add(function)) {
                visit(function.body(), null, alwaysRun.contains(function));
                pending.addAll(calledOutsidePieces(function));
            }
        }
        return Stream.concat(certain.stream(), conditional.stream()).toList();
    }

    private List<Node> runningWithoutARow() {
        Stream<Stmt.Function> functions = Stream.concat(
                        Entry.SET_UP.stream(), Stream.of(Entry.CLEAN, Entry.MESSAGE, Entry.POST_EXECUTE))
                .flatMap(entry -> symbols.function(entry).stream());
        return symbols.reachable(
                Stream.concat(symbols.initialisers().stream(), functions).toList());
    }

    private List<Stmt.Function> calledOutsidePieces(Stmt.Function function) {
        Set<Node> hoisted = Symbols.identitySet();
        Stream.concat(certain.stream(), conditional.stream())
                .forEach(piece -> hoisted.addAll(piece.expr().walk()));
        return function.walk().stream()
                .filter(node -> node instanceof Expr.Call && !hoisted.contains(node))
                .flatMap(call -> symbols.callees((Expr.Call) call).declared().stream())
                .toList();
    }

    private void visit(Node node, @Nullable Node parent, boolean alwaysRuns) {
        if (node instanceof Expr expr) {
            if (tries >= MAX_TRIES || cost.of(expr) < minMicros) {
                return;
            }
            Optional<Piece> piece = carrier(expr, parent).flatMap(field -> piece(expr, field, alwaysRuns));
            if (piece.isPresent()) {
                (alwaysRuns ? certain : conditional).add(piece.get());
                return;
            }
        }
        boolean always = alwaysRuns
                && !(node instanceof Stmt.Try || node instanceof Expr.Fallback || node instanceof Stmt.DoWhile);
        List<? extends Node> children = node.children();
        for (Node child : node instanceof Expr.Assign ? children.subList(1, 2) : children) {
            visit(child, node, always);
            always = always && !mayEndOrSkipWhatFollows(node, child);
        }
    }

    private static boolean mayEndOrSkipWhatFollows(Node parent, Node child) {
        if (parent instanceof Stmt.Block) {
            return child.walk().stream().anyMatch(Stmt.Return.class::isInstance);
        }
        if (parent instanceof Expr.Binary binary) {
            return binary.operator() == Operator.AND || binary.operator() == Operator.OR;
        }
        return parent instanceof Expr.Call call ? Symbols.isChoice(call) : !(parent instanceof Stmt.Declare);
    }

    /** Its carrier truncates, so a decimal travels only if it is on its way into a field that does the same. */
    private Optional<Field> carrier(Expr expr, @Nullable Node parent) {
        if (parent instanceof Stmt.Evaluate || parent instanceof Stmt.For || parent instanceof Stmt.Case) {
            return Optional.empty();
        }
        Optional<FieldType> type =
                FieldType.named(symbols.typeOf(expr).name()).filter(known -> known != FieldType.VARIANT);
        if (type.filter(FieldType.DECIMAL::equals).isEmpty()) {
            return type.map(known -> Field.of("ahead", known));
        }
        return parent instanceof Expr.Assign assign
                        && assign.operator() == null
                        && assign.target() instanceof Expr.Port port
                ? Optional.ofNullable(symbols.slot(port).field())
                        .filter(field -> field.type() == FieldType.DECIMAL && !field.hidesDigits())
                        .map(field -> field.bare().renamed("ahead"))
                : Optional.empty();
    }

    private Optional<Piece> piece(Expr expr, Field carrier, boolean alwaysRuns) {
        Map<String, Stmt.Declare> locals = new LinkedHashMap<>();
        if (!gatherLocals(expr, locals)) {
            return Optional.empty();
        }
        Piece piece = new Piece(expr, List.copyOf(locals.values()), carrier);
        List<Node> nodes = preStep.withGlobals(piece.parts());
        boolean constantsOnly = nodes.stream()
                .noneMatch(node -> node instanceof Stmt.Declare variable
                        && symbols.isGlobal(variable)
                        && written.contains(variable.name().text()));
        if (!constantsOnly
                || nodes.stream().noneMatch(Expr.Port.class::isInstance)
                || !(alwaysRuns || new Termination(symbols).isCertain(piece.parts()))) {
            return Optional.empty();
        }
        tries++;
        return preStep.of(List.of(piece)).map(code -> piece);
    }

    /** Adds the locals that an expression reads, each after those that it reads. False if one can change. */
    private boolean gatherLocals(Expr expr, Map<String, Stmt.Declare> locals) {
        Deque<Node> pending = new ArrayDeque<>(List.of(expr));
        List<Stmt.Declare> found = new ArrayList<>();
        Set<Stmt.Declare> seen = Symbols.identitySet();
        while (!pending.isEmpty()) {
            for (Node node : pending.remove().walk()) {
                if (node instanceof Expr.Assign || node instanceof Expr.Increment) {
                    return false;
                }
                Stmt.Declare local = node instanceof Expr.Variable variable
                        ? symbols.declaration(variable)
                                .filter(declared -> !symbols.isGlobal(declared))
                                .orElse(null)
                        : null;
                if (local != null && seen.add(local)) {
                    if (local.value() == null
                            || unsteady.contains(local)
                            || Type.of(local.type()).mutable()) {
                        return false;
                    }
                    found.add(local);
                    pending.add(local);
                }
            }
        }
        found.sort(Comparator.comparingInt(local -> local.span().start()));
        // In one block, namesakes would hide each other.
        Set<String> globals =
                symbols.globals().stream().map(global -> global.name().text()).collect(Collectors.toSet());
        return found.stream()
                .allMatch(local -> !globals.contains(local.name().text())
                        && locals.put(local.name().text(), local) == null);
    }
}
