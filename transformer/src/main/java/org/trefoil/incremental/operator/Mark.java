package org.trefoil.incremental.operator;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;

/**
 * Tags today's rows of a source as preserved, unless its changes have them as inserted, and adds those changes.
 *
 * @param orderWithin the fields of the groups whose order matters
 */
public record Mark(Tag tag, Step source, Optional<List<String>> orderWithin) implements Operator.Own {
    public Flow on(Steps steps, Flow today, Optional<Flow> changes) {
        return steps.logical(
                this,
                "Preserved: " + source.name(),
                Stream.concat(Stream.of(today), changes.stream()).toList(),
                Outlet.of(tag.on(today.schema())));
    }

    @Override
    public String text() {
        return "mark";
    }
}
