package org.trefoil.incremental.database;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.plan.Flow;
import org.trefoil.plan.FlowKey;
import org.trefoil.plan.KeyOrigins;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.settings.Changes;

/**
 * Follows a field from a flow back to the sources, to learn for which of its values the flow may have changed. It needs
 * no old rows: a driver whose slave has changed is found by its join key among today's rows, or has changed itself.
 */
final class AffectedKeys {
    /** Values of a source's field. */
    sealed interface Values {}

    /** Those of its changed rows. */
    record Changed(SourceTable source, String field) implements Values {}

    /** Those of today's rows in which another field has one of some values. */
    record Related(SourceTable source, String field, String by, List<Values> among) implements Values {}

    private final Map<Step, SourceTable> tables;
    private final Set<Step> changing = new HashSet<>();

    /** Sources that are not among {@code tables} are static. */
    AffectedKeys(List<Step> steps, Map<Step, SourceTable> tables) {
        this.tables = tables;
        for (Step step : steps) {
            SourceTable table = tables.get(step);
            if ((table != null && !(table.changes() instanceof Changes.Static))
                    || step.inputs().stream().map(Flow::step).anyMatch(changing::contains)) {
                changing.add(step);
            }
        }
    }

    private static Optional<String> copied(Flow flow, String field, int input) {
        return flow.step()
                .copied(flow.port(), field, input)
                .filter(name -> type(flow.step().input(input), name) == type(flow, field));
    }

    private static FieldType type(Flow flow, String field) {
        return flow.schema().field(field).type();
    }

    /** The first pair of fields in a slave's join key that a database can compare. */
    static Optional<JoinKey> link(Step step, int slave) {
        if (!(step.operator() instanceof Operator.Join join)
                || join.kind() == Operator.Join.Kind.FULL
                || join.keys().isEmpty()) {
            return Optional.empty();
        }
        List<FlowKey> link = KeyOrigins.link(step, join, slave);
        FlowKey driver = link.get(0);
        return IntStream.range(0, driver.fields().size())
                .filter(i ->
                        KeyType.of(driver.flow().schema().field(driver.fields().get(i)))
                                        .isPresent()
                                && driver.type(i) == link.get(1).type(i))
                .mapToObj(i -> new JoinKey(
                        List.of(driver.fields().get(i)),
                        List.of(link.get(1).fields().get(i))))
                .findFirst();
    }

    /** At least the field's values in all rows that the flow has gained or lost. */
    List<Values> affected(Flow flow, String field) {
        Step step = flow.step();
        if (!changing.contains(step)) {
            return List.of();
        }
        if (step.inputs().isEmpty()) {
            SourceTable table = searchable(step, field);
            if (!table.tellsOld(field)) {
                throw new NotUnderstood(step.name() + " has a timestamp, which does not tell the old " + field
                        + " of an updated row unless that is its declared key");
            }
            return List.of(new Changed(table, field));
        }
        List<Values> values = new ArrayList<>();
        Map<Integer, String> fields = traced(flow, field);
        fields.forEach((input, name) -> values.addAll(affected(step.input(input), name)));
        for (int slave = fields.size(); slave < step.inputs().size(); slave++) {
            if (changing.contains(step.input(slave).step())) {
                JoinKey link = linked(step, slave);
                List<Values> slaves = affected(step.input(slave), link.slave().get(0));
                values.addAll(
                        related(step.input(0), at(fields, 0), link.driver().get(0), slaves));
            }
        }
        return values;
    }

    /** At least the field's values in today's rows whose field {@code by} is among some values. */
    private List<Values> related(Flow flow, String field, String by, List<Values> among) {
        Step step = flow.step();
        if (field.equals(by)) {
            return among;
        }
        if (step.inputs().isEmpty()) {
            searchable(step, by);
            return List.of(new Related(searchable(step, field), field, by, among));
        }
        Map<Integer, String> fields = traced(flow, field);
        if (KeyOrigins.selectable(flow, by).isEmpty()) {
            for (int slave = fields.size(); slave < step.inputs().size(); slave++) {
                Optional<String> slaveField = copied(flow, by, slave);
                if (slaveField.isPresent()) {
                    JoinKey link = linked(step, slave);
                    List<Values> slaves =
                            related(step.input(slave), link.slave().get(0), slaveField.get(), among);
                    return related(step.input(0), at(fields, 0), link.driver().get(0), slaves);
                }
            }
        }
        Map<Integer, String> others = traced(flow, by);
        List<Values> values = new ArrayList<>();
        fields.forEach((input, name) -> values.addAll(related(step.input(input), name, at(others, input), among)));
        return values;
    }

    private static String at(Map<Integer, String> fields, int input) {
        return Objects.requireNonNull(fields.get(input));
    }

    private static Map<Integer, String> traced(Flow flow, String field) {
        Map<Integer, String> fields = KeyOrigins.selectable(flow, field);
        if (fields.isEmpty()) {
            throw new NotUnderstood(
                    flow.step().name() + " does not just hand on " + field + " from its first input or its key");
        }
        return fields;
    }

    private static JoinKey linked(Step step, int slave) {
        return link(step, slave)
                .orElseThrow(() -> new NotUnderstood(step.name() + " joins on no whole number or string"));
    }

    private SourceTable searchable(Step reader, String field) {
        return Optional.ofNullable(tables.get(reader))
                .filter(table -> table.canSearch(field))
                .orElseThrow(() -> new NotUnderstood(reader.name() + " cannot be searched for " + field));
    }
}
