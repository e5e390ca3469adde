package org.trefoil.runner.join;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** CROSS_JOIN. */
public final class CrossJoin {
    private CrossJoin() {}

    public static Component create(Setup setup) {
        setup.ports(1, Setup.ANY, 1, 1);
        Optional<NodeCode> transform =
                NodeCode.optional(setup, "transform", "transformURL", setup.inputs(), setup.outputs());
        if (transform.isEmpty()) {
            List<Field> fields = setup.inputs().stream()
                    .flatMap(input -> input.fields().stream())
                    .toList();
            Setup.requireAlike(Schema.of("of all inputs", fields), setup.output(0));
            return ports -> JoinOutput.combinations(
                    ports.inputs(),
                    rows -> ports.write(
                            0, Arrays.stream(rows).flatMap(Arrays::stream).toArray()));
        }
        NodeCode script = transform.get();
        return ports -> JoinOutput.combinations(ports.inputs(), rows -> {
            script.inputs(rows);
            int result = script.code("transform");
            if (ErrorActions.DEFAULT.accepts(result)) {
                script.route(result, ports);
            }
            // After OK or SKIP the engine leaves the output as it is.
            if (result == NodeCode.ALL) {
                script.resetOutputs();
            }
        });
    }
}
