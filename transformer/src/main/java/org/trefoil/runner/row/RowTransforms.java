package org.trefoil.runner.row;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.runner.code.ErrorActions;
import org.trefoil.runner.code.JavaTransform;
import org.trefoil.runner.code.NodeCode;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.AutoFill;

/** REFORMAT, EXT_FILTER, NORMALIZER and DATA_GENERATOR: CTL that is called row by row. */
public final class RowTransforms {
    private RowTransforms() {}

    public static Component reformat(Setup setup) {
        setup.ports(1, 1, 1, Setup.ANY);
        Optional<String> java =
                setup.node().resolved("transform").filter(code -> Language.ofTransform(code) == Language.JAVA);
        if (java.isPresent()) {
            return new JavaTransform(setup, java.get());
        }
        NodeCode script = NodeCode.required(setup, "transform", "transformURL", setup.inputs(), setup.outputs());
        ErrorActions errors = ErrorActions.of(setup.attributes());
        return ports -> {
            for (Object[] row : ports.input(0)) {
                script.input(0, row);
                script.resetOutputs();
                int result = script.code("transform");
                if (result != NodeCode.SKIP && errors.accepts(result)) {
                    script.route(result, ports);
                }
            }
        };
    }

    public static Component filter(Setup setup) {
        setup.ports(1, 1, 1, 2).requireSameRecords();
        Predicate<Object[]> condition = NodeCode.condition(setup, "filterExpression");
        return ports -> ports.input(0).forEach(row -> ports.write(condition.test(row) ? 0 : 1, row));
    }

    public static Component normalizer(Setup setup) {
        setup.ports(1, 1, 1, 1);
        NodeCode script = NodeCode.required(setup, "normalize", "normalizeURL", setup.inputs(), setup.outputs());
        ErrorActions errors = ErrorActions.of(setup.attributes());
        return ports -> {
            for (Object[] row : ports.input(0)) {
                script.input(0, row);
                int count = script.code("count");
                for (int i = 0; errors.accepts(count) && i < count; i++) {
                    if (errors.accepts(script.code("transform", i))) {
                        ports.write(0, script.output(0));
                        script.resetOutputs();
                    }
                }
                script.callIfDefined("clean");
            }
        };
    }

    /** A negative number of records means: until the code returns STOP. */
    public static Component generator(Setup setup) {
        setup.ports(0, 0, 1, Setup.ANY);
        setup.outputs().forEach(AutoFill::refuse);
        NodeCode script = NodeCode.optional(setup, "generate", "generateURL", List.of(), setup.outputs())
                .orElseThrow(() -> new Refusal("a DATA_GENERATOR without CTL"));
        int count = setup.attributes().integer("recordsNumber", 1);
        return ports -> {
            for (int i = 0; count < 0 || i < count; i++) {
                script.resetOutputs();
                int result = script.code("generate");
                if (count < 0 && result == NodeCode.STOP) {
                    return;
                }
                if (ErrorActions.DEFAULT.accepts(result)) {
                    script.route(result, ports);
                }
            }
        };
    }
}
