package org.trefoil.incremental.lower;

import java.util.List;
import java.util.Map;
import org.trefoil.component.Writers;
import org.trefoil.document.Node;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Formats the rows for a flat file writer, which is left to put bytes into its file.
 *
 * <pre>
 * rows ─ writer     ⇒     rows ─ print ─ blocks ─ writer
 * </pre>
 */
final class RawWriter {
    private RawWriter() {}

    /** @param record a name that no other record has */
    static Step of(TaskSteps tasks, Steps steps, Step writer, String record) {
        Node node = writer.node();
        Field bytes = Field.of("bytes", FieldType.BYTE).with("eofAsDelimiter", "true");
        Step print = tasks.of(
                steps,
                Task.PRINT,
                "Print: " + writer.name(),
                Writers.format(node),
                writer.inputs(),
                Step.ports(List.of(Outlet.of(new Schema(record, List.of(bytes), Map.of("type", "delimited"))))));
        return writer.reading(print.outputs()).as(Writers.unformatted(node));
    }
}
