package org.trefoil.ctl.facts;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Name;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** What the names in a piece of code refer to, and the types of its expressions. Nodes are told apart by identity. */
public final class Symbols {
    private final Site site;
    private final List<Stmt> statements;
    private final Map<String, List<Stmt.Function>> functions = new LinkedHashMap<>();
    private final Map<String, Stmt.Declare> globals = new LinkedHashMap<>();
    private final IdentityHashMap<Node, Stmt.Declare> declarations = new IdentityHashMap<>();
    private final Set<Node> assigned = identitySet();
    private final Set<Node> withinTargets = identitySet();
    private final IdentityHashMap<Node, Type> types = new IdentityHashMap<>();
    private final IdentityHashMap<Schema, Map<String, Field>> fields = new IdentityHashMap<>();

    /**
     * The functions that a call may mean.
     *
     * @param builtin present if it may mean a function that the code does not declare
     */
    public record Callees(List<Stmt.Function> declared, Optional<Builtin> builtin) {}

    private Symbols(List<Stmt> statements, Site site) {
        this.site = site;
        this.statements = statements;
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Function function) {
                functions
                        .computeIfAbsent(function.name().text(), name -> new ArrayList<>())
                        .add(function);
            } else if (statement instanceof Stmt.Declare global) {
                globals.putIfAbsent(global.name().text(), global);
            }
        }
        Deque<Map<String, Stmt.Declare>> scopes = new ArrayDeque<>();
        scopes.push(new HashMap<>(globals));
        statements.forEach(statement -> bind(statement, scopes));
    }

    public static Symbols of(Script script, Site site) {
        return new Symbols(
                script.units().stream()
                        .flatMap(unit -> unit.program().statements().stream())
                        .toList(),
                site);
    }

    public static Symbols of(Expr filter, Site site) {
        return new Symbols(List.of(new Stmt.Evaluate(filter.span(), filter)), site);
    }

    public static <T> Set<T> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private void bind(Node node, Deque<Map<String, Stmt.Declare>> scopes) {
        boolean opens = node instanceof Stmt && !(node instanceof Stmt.Declare || node instanceof Stmt.Evaluate);
        if (opens) {
            scopes.push(new HashMap<>());
        }
        if (node instanceof Expr.Variable variable) {
            scopes.stream()
                    .map(scope -> scope.get(variable.name().text()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(declaration -> declarations.put(variable, declaration));
        } else if (node instanceof Expr.Assign assign) {
            assigned.add(assign.target());
            withinTargets.addAll(assign.target().walk());
        } else if (node instanceof Expr.Increment increment) {
            withinTargets.addAll(increment.target().walk());
        } else if (node instanceof Stmt.Declare declare) {
            scopes.element().put(declare.name().text(), declare);
        }
        for (Node child : node.children()) {
            bind(child, scopes);
        }
        if (opens) {
            scopes.pop();
        }
    }

    public Site site() {
        return site;
    }

    /** The top-level statements of all units, in the order in which the engine reads them. */
    public List<Stmt> statements() {
        return statements;
    }

    /** The top-level statements that run at the start. */
    public List<Stmt> initialisers() {
        return statements.stream()
                .filter(statement -> !(statement instanceof Stmt.Function))
                .toList();
    }

    /** The statements and entry functions that run before the first row. */
    public List<Stmt> setUp() {
        Stream<Stmt.Function> entries = Entry.SET_UP.stream().flatMap(entry -> function(entry).stream());
        return Stream.concat(initialisers().stream(), entries).toList();
    }

    public Collection<Stmt.Declare> globals() {
        return globals.values();
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isGlobal(Stmt.Declare declaration) {
        return globals.get(declaration.name().text()) == declaration;
    }

    /** Empty for a name that is no variable, such as that of metadata in a cast. */
    public Optional<Stmt.Declare> declaration(Expr.Variable variable) {
        return Optional.ofNullable(declarations.get(variable));
    }

    public Optional<Stmt.Function> function(Entry entry) {
        return named(entry.function()).stream().filter(entry::is).findFirst();
    }

    public Optional<Stmt.Function> handler(Entry entry) {
        return named(entry.function() + "OnError").stream()
                .filter(entry::isHandledBy)
                .findFirst();
    }

    /** The functions that the component calls, error handlers included. */
    public List<Stmt.Function> entryFunctions() {
        return Stream.of(Entry.SET_UP, site.template().entries(), List.of(Entry.MESSAGE, Entry.POST_EXECUTE))
                .flatMap(List::stream)
                .flatMap(entry -> Stream.concat(function(entry).stream(), handler(entry).stream()))
                .toList();
    }

    /** The declared functions of one name, in source order. */
    public List<Stmt.Function> named(String name) {
        return functions.getOrDefault(name, List.of());
    }

    /** All nodes of {@code roots} and of the functions that they may call. */
    public List<Node> reachable(List<? extends Node> roots) {
        List<Node> nodes = new ArrayList<>();
        Set<Node> seen = identitySet();
        seen.addAll(roots);
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            for (Node node : pending.remove().walk()) {
                nodes.add(node);
                if (node instanceof Expr.Call call) {
                    named(call.function().text()).stream().filter(seen::add).forEach(pending::add);
                }
            }
        }
        return nodes;
    }

    /** All nodes that can run. */
    public List<Node> live() {
        return reachable(Stream.concat(initialisers().stream(), entryFunctions().stream())
                .toList());
    }

    public Callees callees(Expr.Call call) {
        int arity = call.arguments().size();
        Builtin builtin = Builtin.named(call.function().text(), arity);
        List<Stmt.Function> possible = new ArrayList<>();
        for (Stmt.Function function : named(call.function().text())) {
            List<Type> given = call.arguments().stream().map(this::typeOf).toList();
            List<Type> taken =
                    function.parameters().stream().map(p -> Type.of(p.type())).toList();
            if (taken.equals(given)) {
                return new Callees(List.of(function), Optional.empty());
            }
            if (taken.size() == arity
                    && IntStream.range(0, arity).allMatch(i -> taken.get(i).mayAccept(given.get(i)))) {
                possible.add(function);
            }
        }
        boolean mayBeBuiltin = possible.isEmpty() || builtin.kind() != Builtin.Kind.UNKNOWN;
        return new Callees(possible, mayBeBuiltin ? Optional.of(builtin) : Optional.empty());
    }

    /** Throws {@link NotUnderstood} if the site has no such port or field. */
    public Slot slot(Expr.Port port) {
        boolean unstated = port.side() == Expr.Port.Side.UNSTATED;
        if (unstated && withinTargets.contains(port) && !assigned.contains(port)) {
            throw new NotUnderstood("changes a field without saying whether of $in or $out");
        }
        boolean output = unstated ? assigned.contains(port) : port.side() == Expr.Port.Side.OUT;
        if (output && site.template().onlyRoutes()) {
            throw new NotUnderstood("uses $out where there is no output record");
        }
        List<Schema> schemas = output ? site.outputs() : site.inputs();
        int number = portNumber(port.record(), schemas);
        Schema schema = schemas.get(number);
        Name field = port.field();
        return new Slot(output, number, schema, field == null ? null : field(field, schema));
    }

    private static int portNumber(@Nullable Name record, List<Schema> schemas) {
        String text = record == null ? "0" : record.text();
        int[] matches = IntStream.range(0, schemas.size())
                .filter(i -> text.equals(String.valueOf(i))
                        || text.equals(schemas.get(i).name()))
                .toArray();
        if (matches.length != 1) {
            throw new NotUnderstood("names `" + text + "`, which is not exactly one of its ports");
        }
        return matches[0];
    }

    private Field field(Name name, Schema schema) {
        Field field = fields.computeIfAbsent(schema, Symbols::byNameAndPosition).get(name.text());
        if (field == null) {
            throw new NotUnderstood("names the field `" + name.text() + "`, which " + schema.name() + " lacks");
        }
        return field;
    }

    private static Map<String, Field> byNameAndPosition(Schema schema) {
        Map<String, Field> index = new HashMap<>();
        for (int i = 0; i < schema.fields().size(); i++) {
            index.put(schema.fields().get(i).name(), schema.fields().get(i));
            index.put(String.valueOf(i), schema.fields().get(i));
        }
        return index;
    }

    public Type typeOf(Expr expr) {
        Type type = types.get(expr);
        if (type == null) {
            type = infer(expr);
            types.put(expr, type);
        }
        return type;
    }

    private Type infer(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return Type.named(
                    literal.kind() == Expr.Literal.Kind.DATE_TIME
                            ? "date"
                            : literal.kind().name().toLowerCase(Locale.ROOT));
        } else if (expr instanceof Expr.ReturnCode) {
            return Type.INTEGER;
        } else if (expr instanceof Expr.Variable variable) {
            return declaration(variable)
                    .map(declared -> Type.of(declared.type()))
                    .orElse(Type.UNKNOWN);
        } else if (expr instanceof Expr.Port port) {
            Field field = slot(port).field();
            return field == null ? Type.UNKNOWN : Type.of(field);
        } else if (expr instanceof Expr.Index index) {
            return typeOf(index.container()).element();
        } else if (expr instanceof Expr.Call call) {
            return resultOf(call);
        } else if (expr instanceof Expr.Binary binary) {
            return resultOf(binary);
        } else if (expr instanceof Expr.Conditional choice) {
            return typeOf(choice.then()).or(typeOf(choice.otherwise()));
        } else if (expr instanceof Expr.Unary || expr instanceof Expr.Increment || expr instanceof Expr.Assign) {
            return typeOf((Expr) expr.children().get(0));
        }
        return expr instanceof Expr.TypeTest ? Type.BOOLEAN : Type.UNKNOWN;
    }

    private Type resultOf(Expr.Binary binary) {
        return switch (binary.operator()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER -> {
                Type left = typeOf(binary.left());
                yield left.equals(Type.STRING) ? left : left.or(typeOf(binary.right()));
            }
            default -> Type.BOOLEAN;
        };
    }

    private Type resultOf(Expr.Call call) {
        if (isChoice(call)) {
            List<Expr> arguments = call.arguments();
            return typeOf(arguments.get(arguments.size() - 2)).or(typeOf(arguments.get(arguments.size() - 1)));
        }
        Callees callees = callees(call);
        Set<Type> results = new HashSet<>();
        callees.declared().forEach(function -> results.add(Type.of(function.returnType())));
        callees.builtin()
                .ifPresent(builtin -> results.add(builtin.result().map(Type::of).orElse(Type.UNKNOWN)));
        return results.size() == 1 ? results.iterator().next() : Type.UNKNOWN;
    }

    /** Whether a call is one of the operators that look like functions and evaluate only the argument they choose. */
    public static boolean isChoice(Expr.Call call) {
        return switch (call.function().text()) {
            case "iif", "nvl2" -> call.arguments().size() == 3;
            case "nvl" -> call.arguments().size() == 2;
            default -> false;
        };
    }
}
