package org.trefoil.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.CtlToken;
import org.trefoil.document.Configured;
import org.trefoil.document.Secrets;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.JoinKey;

/** Writes steps as formulas. A relation is named after the node that makes it, with the port if that is not 0. */
public final class Formulas {
    private static final int LONGEST_CONDITION = 120;

    private final Function<Step, String> ids;

    Formulas(Function<Step, String> ids) {
        this.ids = ids;
    }

    /** One line for each step, under its name. */
    public static String of(Plan plan) {
        Formulas formulas = new Formulas(Step::name);
        return plan.steps().stream().map(step -> formulas.of(step) + "\n").collect(Collectors.joining());
    }

    static String ofTable(String id, Optional<? extends Configured> table) {
        String type = table.flatMap(found -> found.raw("type")).orElse("lookup table");
        return tableName(id) + " " + Symbol.DEFINES + " source[" + type
                + table.map(Formulas::place).orElse("") + "]";
    }

    String of(Step step) {
        String defined = step.outputs().isEmpty() ? ids.apply(step) : names(step.outputs());
        return defined + " " + Symbol.DEFINES + " " + body(step);
    }

    String name(Flow flow) {
        return ids.apply(flow.step()) + (flow.port() == 0 ? "" : "." + flow.port());
    }

    private String names(List<Flow> flows) {
        return flows.stream().map(this::name).collect(Collectors.joining(", "));
    }

    private static String tableName(String id) {
        return "lookup:" + id;
    }

    private String body(Step step) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Join join) {
            return join(step, join);
        } else if (operator instanceof Operator.Intersection intersection) {
            return step.outputs().stream()
                    .map(output -> intersection(step, intersection.key(), output.port()))
                    .collect(Collectors.joining(", "));
        } else if (operator instanceof Operator.Semijoin semijoin) {
            return name(step.input(0)) + " " + Symbol.SEMIJOIN
                    + IntStream.range(0, semijoin.keys().size())
                            .mapToObj(i -> on(semijoin.keys().get(i)) + " " + name(step.input(i + 1)))
                            .collect(Collectors.joining(" or "));
        } else if (operator instanceof Operator.Union) {
            return step.inputs().stream().map(this::name).collect(Collectors.joining(" " + Symbol.UNION + " "));
        }
        List<String> operands =
                new ArrayList<>(step.inputs().stream().map(this::name).toList());
        step.transform().ifPresent(code -> code.facts().uses().lookups().forEach(id -> operands.add(tableName(id))));
        return prefix(step) + (operands.isEmpty() ? "" : "(" + String.join(", ", operands) + ")");
    }

    private static String prefix(Step step) {
        Operator operator = step.operator();
        if (operator instanceof Operator.Source) {
            return "source[" + step.node().type() + place(step.node()) + "]";
        } else if (operator instanceof Operator.Sink) {
            return "sink[" + step.node().type() + place(step.node()) + "]";
        } else if (operator instanceof Operator.Select select) {
            return Symbol.SELECT + "[" + condition(select.transform()) + "]";
        } else if (operator instanceof Operator.Project) {
            return Symbol.PROJECT + list(step.outputs().stream().flatMap(flow -> flow.schema().fieldNames().stream()));
        } else if (operator instanceof Operator.Own own) {
            return own.text();
        } else if (operator instanceof Operator.Group group && !group.calls().isEmpty()) {
            return Symbol.GROUP
                    + list(Stream.concat(
                            group.key().stream(), group.calls().stream().map(Formulas::call)));
        } else if (operator instanceof Operator.Grouping grouping) {
            return (operator instanceof Operator.Group ? Symbol.GROUP : Symbol.DISTINCT)
                    + list(grouping.key().stream());
        } else if (operator instanceof Operator.Sort sort) {
            return Symbol.SORT + list(sort.key().stream().map(key -> key.name() + (key.descending() ? " desc" : "")));
        } else if (operator instanceof Operator.Lineage lineage) {
            return "lineage[" + lineage.field() + "]";
        } else if (operator instanceof Operator.Merge merge) {
            return "split[" + merge.field() + "]";
        }
        return operator instanceof Operator.Fork
                ? "fork"
                : "opaque[" + step.node().type() + "]";
    }

    private static String call(AggregateMapping.Call call) {
        return English.lower(call.function()) + "(" + Objects.requireNonNullElse(call.input(), "") + ")";
    }

    private static String list(Stream<String> fields) {
        return "[" + English.some(fields.distinct().toList()) + "]";
    }

    private static String place(Configured node) {
        return node.raw("fileURL")
                .or(() -> node.raw("dbTable"))
                .map(url -> " " + Secrets.shownUrl(url))
                .orElse("");
    }

    private String join(Step step, Operator.Join join) {
        List<String> slaves = join.table()
                .map(id -> List.of(tableName(id)))
                .orElseGet(() -> step.inputs().stream().skip(1).map(this::name).toList());
        Symbol sign = switch (join.kind()) {
            case INNER -> Symbol.JOIN;
            case LEFT -> Symbol.LEFT_JOIN;
            case FULL -> Symbol.FULL_JOIN;
        };
        StringBuilder text = new StringBuilder(name(step.input(0)));
        for (int i = 0; i < slaves.size(); i++) {
            text.append(' ')
                    .append(
                            join.keys().isEmpty()
                                    ? Symbol.PRODUCT
                                    : sign + on(join.keys().get(i)))
                    .append(' ')
                    .append(slaves.get(i));
        }
        return text.toString();
    }

    private String intersection(Step step, JoinKey key, int port) {
        String first = name(step.input(0));
        String second = name(step.input(1));
        return port == 2
                ? second + " " + Symbol.ANTIJOIN + on(key.slave(), key.driver()) + " " + first
                : first + " " + (port == 0 ? Symbol.ANTIJOIN : Symbol.INTERSECTION) + on(key) + " " + second;
    }

    private static String on(JoinKey key) {
        return on(key.driver(), key.slave());
    }

    private static String on(List<String> left, List<String> right) {
        return list(IntStream.range(0, left.size())
                .mapToObj(i -> left.get(i) + (left.get(i).equals(right.get(i)) ? "" : " = " + right.get(i))));
    }

    /** A short filter as written, with its parameters not pasted, and else the fields that decide. */
    private static String condition(Transform transform) {
        return transform
                .program()
                .filter(program -> program.site().template() == Template.FILTER)
                .map(program -> program.code().raw())
                .filter(code -> !Secrets.isNamedSecret(code))
                .flatMap(Formulas::withoutComments)
                .filter(code -> code.length() <= LONGEST_CONDITION)
                .orElseGet(() -> English.some(transform.facts().routing().reads().stream()
                        .map(FieldRef::field)
                        .toList()));
    }

    private static Optional<String> withoutComments(String code) {
        try {
            StringBuilder text = new StringBuilder();
            int end = 0;
            for (CtlToken token : Ctl.tokens(code)) {
                if (token.kind() != CtlToken.Kind.COMMENT) {
                    text.append(token.span().start() > end ? " " : "")
                            .append(
                                    token.kind() == CtlToken.Kind.FIELD
                                            ? token.text().replaceFirst("^\\$(in\\.)?(0\\.)?", "")
                                            : token.text());
                    end = token.span().end();
                }
            }
            return Optional.of(text.toString().strip());
        } catch (CtlSyntaxException e) {
            return Optional.empty();
        }
    }
}
