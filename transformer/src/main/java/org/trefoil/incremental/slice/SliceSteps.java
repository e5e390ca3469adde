package org.trefoil.incremental.slice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.trefoil.component.Widening;
import org.trefoil.document.Node;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.operator.Sliced;
import org.trefoil.incremental.operator.Sliced.Kind;
import org.trefoil.incremental.operator.StateUnit;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** Makes Trefoil's own steps for one region. */
record SliceSteps(FullLoad load, StateUnit unit, Constants constants) {
    /** One step, while its ports and settings are gathered. */
    final class Builder {
        private final Kind kind;
        private final String slot;
        private final Map<String, String> settings = new TreeMap<>();
        private final List<Flow> inputs = new ArrayList<>();
        private final List<Outlet> outputs = new ArrayList<>();
        private Optional<Flow> original = Optional.empty();

        private Builder(Kind kind, String slot) {
            this.kind = kind;
            this.slot = slot;
        }

        Builder set(String attribute, String value) {
            settings.put(attribute, value);
            return this;
        }

        Builder set(Map<String, String> attributes) {
            settings.putAll(attributes);
            return this;
        }

        /** One part for each input or slave. An empty list is written as a semicolon. */
        Builder keys(List<List<String>> keys) {
            return set(
                    Attributes.KEY,
                    keys.stream()
                            .map(key -> key.isEmpty() ? ";" : Keys.printNames(key))
                            .collect(Collectors.joining("#")));
        }

        Builder takes(List<Placed> flows) {
            flows.forEach(flow -> inputs.add(flow.rows()));
            if (flows.stream().anyMatch(flow -> !flow.sortKey().isEmpty())) {
                set(Attributes.SORT_KEY, parts(flows, flow -> Keys.print(flow.sortKey())));
            }
            return set(
                    Attributes.ORIGINS,
                    parts(
                            flows,
                            flow -> flow.origins().stream()
                                    .map(Origins.Origin::slot)
                                    .collect(Collectors.joining(";"))));
        }

        Builder reads(List<Flow> flows) {
            inputs.addAll(flows);
            return this;
        }

        Builder gives(List<Outlet> outlets) {
            outputs.addAll(outlets);
            return this;
        }

        /** Where slices end: the values of the constant columns come in one row. */
        Builder ending(Flow flow) {
            SortedMap<String, String> columns = constants.of(flow);
            return columns.isEmpty()
                    ? equalling(flow)
                    : equalling(flow)
                            .set(Attributes.CONSTANTS, Keys.printNames(List.copyOf(columns.keySet())))
                            .reads(List.of(values(flow, columns)));
        }

        Builder equalling(Flow flow) {
            original = Optional.of(flow);
            return this;
        }

        /** @param reason a sentence */
        Step beside(Step origin, int phase, String verb, String reason) {
            return Steps.beside(load.lifter(), origin)
                    .inPhase(phase)
                    .because(kind.keepsState() ? Provenance.Role.STATE : Provenance.Role.DELTA, kind.text(), reason)
                    .logical(
                            new Sliced(kind, unit, slot, settings, original),
                            verb + ": " + origin.name(),
                            inputs,
                            Step.ports(outputs));
        }

        Step beside(Step origin, String verb, String reason) {
            return beside(origin, origin.node().phase(), verb, reason);
        }

        private static String parts(List<Placed> flows, Function<Placed, String> part) {
            return flows.stream().map(part).collect(Collectors.joining("#"));
        }
    }

    Builder task(Kind kind, String slot) {
        return new Builder(kind, slot);
    }

    Field place() {
        return load.names().place();
    }

    Outlet placed(Schema record) {
        return Outlet.of(Widening.record(record, List.of(place())));
    }

    /** For an edge that carries a URL, or no rows at all. */
    Outlet signal() {
        return Outlet.of(Schema.of(load.names().of("signal"), List.of(Field.of("url", FieldType.STRING))));
    }

    private Flow values(Flow flow, SortedMap<String, String> columns) {
        List<String> lines = new ArrayList<>();
        columns.forEach((field, expression) -> lines.add("$out.0." + field + " = " + expression + ";"));
        String code = CtlText.program(CtlText.function("integer generate()", String.join("\n", lines), "return OK;"));
        List<Field> fields = columns.keySet().stream()
                .map(name -> flow.schema().field(name))
                .map(field -> new Field(field.name(), field.type(), kept(field)))
                .toList();
        return Steps.beside(load.lifter(), flow.step())
                .because(Provenance.Role.DELTA, "Constants", "These columns have one value for the whole run.")
                .stock(
                        "DATA_GENERATOR",
                        "Constants: " + flow.step().name(),
                        Map.of("recordsNumber", "1", "generate", code),
                        List.of(),
                        List.of(Outlet.of(Schema.of(load.names().of("constants"), fields))))
                .output(0);
    }

    /** What decides the value that a field takes. */
    private static Map<String, String> kept(Field field) {
        Map<String, String> attributes = new TreeMap<>(field.attributes());
        attributes.keySet().retainAll(List.of("nullable", "default", "format", "locale", "timeZone"));
        return attributes;
    }

    /** A user's step, on slices. */
    Step onSlices(Step step, Node node, List<Flow> inputs) {
        return Steps.beside(load.lifter(), step)
                .because(Provenance.Role.DELTA, Sliced.RULE, "It gets only the rows that a change reaches.")
                .changed(node, inputs, Widening.outlets(step, List.of(place())));
    }
}
