package org.trefoil.component;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.plan.Operator;
import org.trefoil.schema.Schema;
import org.trefoil.settings.Stage;

/** Black boxes that the user has described as row-wise stages. */
final class DeclaredStages {
    private DeclaredStages() {}

    static Operator lift(Placement placement, Stage stage) {
        Schema input = placement.onlyInput();
        if (placement.outputs().size() != 1) {
            throw new NotUnderstood(
                    "is declared a stage, but has " + placement.outputs().size() + " outputs");
        }
        Map<String, String> copies = new HashMap<>();
        stage.writes()
                .ifPresent(writes -> placement.output(0).fieldNames().stream()
                        .filter(name -> input.has(name) && !writes.contains(name))
                        .forEach(name -> copies.put(name, name)));
        List<Finding> findings =
                List.of(new Finding(Finding.Kind.RECORD_SHAPE, "is a black box, which hands on no fields but its own"));
        return new Operator.Project(StatedFacts.of(
                placement,
                copies,
                stage.reads().orElse(input.fieldNames()),
                !stage.mayFilter(),
                stage.microsecondsPerRow(),
                findings));
    }
}
