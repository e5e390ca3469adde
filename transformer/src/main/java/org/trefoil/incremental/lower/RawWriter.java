package org.trefoil.incremental.lower;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.component.KnownGlobals;
import org.trefoil.component.Writers;
import org.trefoil.document.Node;
import org.trefoil.emit.Steps;
import org.trefoil.plan.Operator;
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
    private static final String HEADER = "outputFieldNames";
    private static final String QUOTED = "quotedStrings";
    private static final String QUOTE = "quoteCharacter";

    private RawWriter() {}

    /** A header depends on whether the file is empty, unless the writer always starts it anew. */
    static boolean fits(Step step) {
        Node node = step.node();
        boolean startsAnew = is(node, "append", "false") && is(node, "createEmptyFiles", "true");
        return step.operator() instanceof Operator.Sink
                && Writers.isPlain(node)
                && Writers.hasAsciiCharset(node)
                && node.raw("excludeFields").isEmpty()
                && is(node, HEADER, startsAnew ? "true|false" : "false")
                && is(node, QUOTED, "true|false")
                && is(node, QUOTE, "[\"']")
                && step.inlets().keySet().equals(Set.of(0))
                && step.input(0).outlet().schema().filter(RawWriter::gains).isPresent();
    }

    /** Whether an attribute is absent or written as one of the choices, and so not by a parameter. */
    private static boolean is(Node node, String attribute, String choices) {
        return node.raw(attribute).stream().allMatch(value -> value.matches(choices));
    }

    private static boolean gains(Schema schema) {
        return schema.attribute("type").equals(Optional.of("delimited"))
                && KnownGlobals.whyNot(schema).isEmpty()
                && schema.fields().stream().allMatch(field -> field.container() == Field.Container.SINGLE);
    }

    /** @param record a name that no other record has */
    static Step of(TaskSteps tasks, Steps steps, Step writer, String record) {
        Node node = writer.node();
        Map<String, String> format = new TreeMap<>();
        List.of("charset", HEADER, QUOTED, QUOTE).forEach(key -> node.raw(key).ifPresent(raw -> format.put(key, raw)));
        Field bytes = Field.of("bytes", FieldType.BYTE).with("eofAsDelimiter", "true");
        Step print = tasks.of(
                steps,
                Task.PRINT,
                "Print: " + writer.name(),
                format,
                writer.inputs(),
                Step.ports(List.of(Outlet.of(new Schema(record, List.of(bytes), Map.of("type", "delimited"))))));
        return writer.reading(print.outputs()).as(node.without(HEADER, QUOTED, QUOTE));
    }
}
