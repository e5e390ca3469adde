package org.trefoil.ctl.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Origin;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Takes out of code the columns that have one value for all rows of a run, but perhaps another in the next.
 *
 * <pre>
 * $out.0.loaded = today();   becomes   $out.0.loaded = zeroDate();
 * </pre>
 *
 * The original could have read the clock at the same moment for every row, so one reading gives a result of its own.
 */
public final class RunConstants {
    private static final Map<FieldType, String> STAND_INS = Map.of(
            FieldType.DATE, "zeroDate()",
            FieldType.STRING, "\"\"",
            FieldType.INTEGER, "0",
            FieldType.LONG, "0L",
            FieldType.NUMBER, "0.0",
            FieldType.BOOLEAN, "false");

    private final Parsed parsed;
    private final Symbols symbols;
    private final Set<String> written;
    private final boolean parameters;

    /** @param expressions by output field, CTL that needs nothing else of the code */
    public record Taken(Rewritten rest, Map<FieldRef, String> expressions) {}

    /** @param global the variable that the value is read from, if any */
    private record Column(Expr.Assign assignment, Field field, Expr value, Optional<Stmt.Declare> global) {}

    private RunConstants(Parsed parsed, Site site, boolean parameters) {
        this.parsed = parsed;
        this.parameters = parameters;
        symbols = Symbols.of(parsed.script(), site);
        written = Analysis.written(symbols);
    }

    /** @param parameters whether a column that only a parameter can change counts, beside those of the clock */
    public static Edit<Taken> of(EditableCode code, Site site, boolean parameters) {
        return code.edit(parsed -> {
            if (parsed.filter().isPresent() || site.missing().contains(0)) {
                throw new NotUnderstood("has no such column");
            }
            parsed.factsIfWidenable(site);
            return new RunConstants(parsed, site, parameters).take();
        });
    }

    private Taken take() {
        List<Column> columns = symbols.live().stream()
                .flatMap(node -> node instanceof Stmt.Evaluate statement
                                && statement.expression() instanceof Expr.Assign assignment
                        ? column(assignment).stream()
                        : Stream.empty())
                .toList();
        if (columns.isEmpty()) {
            throw new NotUnderstood("has no such column");
        }
        Rewriter original = new Rewriter(parsed.script());
        Map<FieldRef, String> expressions = new TreeMap<>();
        traced(columns).forEach((output, column) -> expressions.put(output, original.textOf(column.value())));
        return new Taken(replaced(columns, column -> standIn(column.field().type())), expressions);
    }

    /** Lets the analysis follow each value as if it were an input field: it must only be copied, in every row. */
    private Map<FieldRef, Column> traced(List<Column> columns) {
        FreshNames names = FreshNames.forFields(symbols.site());
        IdentityHashMap<Column, Field> inputs = new IdentityHashMap<>();
        columns.forEach(column -> inputs.put(column, column.field().renamed(names.like("constant"))));
        Function<Column, String> input =
                column -> requireNonNull(inputs.get(column)).name();
        Site site = symbols.site();
        List<Schema> records = new ArrayList<>(site.inputs());
        records.set(
                0,
                records.get(0)
                        .plus(
                                records.get(0).name(),
                                columns.stream().map(inputs::get).toList()));
        String text =
                replaced(columns, column -> "$in.0." + input.apply(column)).text();
        Facts facts =
                Analysis.analyse(Script.of(text), new Site(site.template(), records, site.outputs(), site.missing()));
        Map<FieldRef, Column> found = new TreeMap<>();
        for (Column column : columns) {
            FieldRef source = new FieldRef(0, input.apply(column));
            boolean onlyCopied = !facts.decidingReads().contains(source);
            for (Map.Entry<FieldRef, Origin> output : facts.origins().entrySet()) {
                if (output.getValue().copyOf().equals(Optional.of(source))) {
                    found.put(output.getKey(), column);
                    onlyCopied &= isAlike(
                            column.field(),
                            site.outputs()
                                    .get(output.getKey().port())
                                    .field(output.getKey().field()));
                }
            }
            if (!onlyCopied || !found.containsValue(column)) {
                throw new NotUnderstood("computes with such a column");
            }
        }
        return found;
    }

    /** Whether an assignment gives both fields the same value. */
    public static boolean isAlike(Field one, Field other) {
        return one.hasTypeOf(other)
                && one.nullable() == other.nullable()
                && (one.nullable() || one.attribute("default").equals(other.attribute("default")));
    }

    private Rewritten replaced(List<Column> columns, Function<Column, String> value) {
        Rewriter rewriter = new Rewriter(parsed.script());
        Set<Node> replaced = Symbols.identitySet();
        for (Column column : columns) {
            Expr.Assign assignment = column.assignment();
            replaced.add(assignment.value());
            rewriter.replace(assignment, assignment.value().span(), value.apply(column));
        }
        for (Column column : columns) {
            column.global()
                    .filter(global -> reads(global).allMatch(replaced::contains) && replaced.add(global))
                    .ifPresent(global -> rewriter.replace(
                            global,
                            column.value().span(),
                            standIn(column.field().type())));
        }
        return rewriter.result(true);
    }

    private Stream<Node> reads(Stmt.Declare global) {
        return parsed.nodes().stream()
                .filter(node -> node instanceof Expr.Variable variable
                        && symbols.declaration(variable).equals(Optional.of(global)));
    }

    private Optional<Column> column(Expr.Assign assignment) {
        Field field = assignment.operator() == null && assignment.target() instanceof Expr.Port port
                ? symbols.slot(port).field()
                : null;
        if (field == null || field.container() != Field.Container.SINGLE || !STAND_INS.containsKey(field.type())) {
            return Optional.empty();
        }
        Optional<Stmt.Declare> global = assignment.value() instanceof Expr.Variable variable
                ? symbols.declaration(variable)
                        .filter(declared -> symbols.isGlobal(declared)
                                && !written.contains(declared.name().text())
                                && symbols.typeOf(variable)
                                        .name()
                                        .equals(field.type().text()))
                : Optional.empty();
        Expr value = global.map(Stmt.Declare::value).orElse(assignment.value());
        return Optional.of(new Column(assignment, field, value, global))
                .filter(column -> value.walk().stream().allMatch(this::needsNoRow)
                        && value.walk().stream().anyMatch(this::changes));
    }

    private boolean needsNoRow(Node node) {
        if (node instanceof Expr.Call call) {
            Symbols.Callees callees = symbols.callees(call);
            return callees.declared().isEmpty()
                    && (isClock(call)
                            || callees.builtin()
                                    .map(Builtin::kind)
                                    .filter(
                                            EnumSet.of(Builtin.Kind.PURE, Builtin.Kind.MUTATOR, Builtin.Kind.PARAMETER)
                                                    ::contains)
                                    .isPresent());
        }
        return node instanceof Expr.Literal
                || node instanceof Expr.Symbol
                || node instanceof Expr.Parameter
                || node instanceof Expr.Unary
                || node instanceof Expr.Binary
                || node instanceof Expr.Conditional;
    }

    private boolean changes(Node node) {
        if (node instanceof Expr.Call call) {
            return isClock(call) || (parameters && PastedParameters.readsByName(call));
        }
        return parameters
                && (node instanceof Expr.Parameter
                        || (node instanceof Expr.Literal literal
                                && literal.text().contains("${")));
    }

    private static boolean isClock(Expr.Call call) {
        return call.function().text().equals("today");
    }

    private static String standIn(FieldType type) {
        return requireNonNull(STAND_INS.get(type));
    }
}
