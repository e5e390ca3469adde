package org.trefoil.runner.group;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.ctl.eval.Row;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** ROLLUP. */
public final class Rollup {
    private final NodeCode script;
    private final RowType accumulator;

    @SuppressWarnings("ArrayRecordComponent") // Groups are never compared.
    private record Group(Object[] first, Row accumulator) {}

    private Rollup(NodeCode script, Schema accumulator) {
        this.script = script;
        this.accumulator = new RowType(accumulator);
    }

    public static Component create(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY);
        Attributes attributes = setup.attributes();
        Schema schema = setup.input(0);
        List<String> key =
                Keys.names(attributes.text("groupKeyFields").orElse("").strip(), schema);
        boolean equalNulls = attributes.flag("equalNULL", true);
        Rollup rollup = new Rollup(
                NodeCode.required(setup, "transform", "transformUrl", setup.inputs(), setup.outputs()),
                attributes
                        .text("groupAccumulatorMetadataId")
                        .map(setup.run()::metadata)
                        .orElse(Schema.of("VoidMetadata", List.of())));
        if (attributes.flag("inputSorted", true) || key.isEmpty()) {
            RowOrder order = RowOrder.ascending(schema, key, equalNulls);
            return ports -> order.monotonicRuns(ports.input(0), false).forEach(rows -> rollup.sorted(rows, ports));
        }
        RowKey hashed = new RowKey(schema, key);
        return ports -> {
            Map<Object, Group> groups = new LinkedHashMap<>();
            for (Object[] row : ports.input(0)) {
                Group group = groups.computeIfAbsent(hashed.group(row, equalNulls), unseen -> rollup.start(row));
                rollup.update(group, row, ports);
            }
            groups.values().forEach(group -> rollup.finish(group, group.first(), ports));
        };
    }

    private void sorted(List<Object[]> rows, Ports ports) {
        Group group = start(rows.get(0));
        rows.forEach(row -> update(group, row, ports));
        finish(group, rows.get(rows.size() - 1), ports);
    }

    private Group start(Object[] row) {
        Group group = new Group(row, new Row(accumulator));
        script.input(0, row);
        script.call("initGroup", group.accumulator());
        return group;
    }

    private void update(Group group, Object[] row, Ports ports) {
        step("updateGroup", "updateTransform", group, row, ports);
    }

    private void finish(Group group, Object[] row, Ports ports) {
        step("finishGroup", "transform", group, row, ports);
    }

    private void step(String question, String transform, Group group, Object[] row, Ports ports) {
        script.input(0, row);
        boolean more = Boolean.TRUE.equals(script.call(question, group.accumulator()));
        for (int counter = 0; more; counter++) {
            script.resetOutputs();
            int result = script.code(transform, counter, group.accumulator());
            more = ErrorActions.DEFAULT.accepts(result);
            if (more) {
                script.route(result, ports);
            }
        }
    }
}
