package org.trefoil.component;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Template;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Transform;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** EXT_FILTER and PARTITION. */
final class Selections implements Family {
    private static final Placement.CodeKeys FILTER = new Placement.CodeKeys("filterExpression", "", "");
    private static final Placement.CodeKeys PARTITION =
            new Placement.CodeKeys("partitionSource", "partitionURL", "charset");
    private static final double KEY_COST = 0.1;

    @Override
    public Set<String> types() {
        return Set.of("EXT_FILTER", "PARTITION");
    }

    @Override
    public Set<String> attributes(String type) {
        return type.equals("EXT_FILTER")
                ? Set.of("filterExpression")
                : Set.of("partitionKey", "ranges", "partitionSource", "partitionURL", "charset");
    }

    @Override
    public Operator lift(Placement placement) {
        Schema input = placement.onlyInput();
        List<Schema> passed = Collections.nCopies(placement.allOutputs().size(), input);
        if (placement.node().type().equals("EXT_FILTER")) {
            return new Operator.Select(placement.transform(FILTER, Template.FILTER, passed));
        }
        return new Operator.Select(
                placement.hasCode(PARTITION)
                        ? placement.transform(PARTITION, Template.PARTITION, passed)
                        : byKey(placement, Keys.names(placement.optional("partitionKey"), input)));
    }

    private static Transform byKey(Placement placement, List<String> key) {
        if (placement.node().raw("ranges").isPresent()
                && key.stream().map(placement.onlyInput()::field).anyMatch(Field::hasTwoDigitYear)) {
            throw new NotUnderstood("has ranges of two-digit years, whose century moves with the time");
        }
        List<Finding> findings =
                key.isEmpty() ? List.of(new Finding(Finding.Kind.STATE, "deals rows out in turn")) : List.of();
        return StatedFacts.of(placement, Map.of(), key, false, KEY_COST, findings);
    }
}
