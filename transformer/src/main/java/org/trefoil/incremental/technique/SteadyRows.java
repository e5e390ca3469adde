package org.trefoil.incremental.technique;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.trefoil.component.KnownGlobals;
import org.trefoil.document.Node;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Without state, a line must give the same row in any file and on any day. */
final class SteadyRows {
    private SteadyRows() {}

    /** Why the rows of a reader or writer may change without being reported. */
    static Optional<String> whyNot(Step end) {
        return Stream.concat(end.inputs().stream(), end.outputs().stream())
                .flatMap(flow -> flow.outlet().schema().stream())
                .flatMap(record -> KnownGlobals.whyNot(record)
                        .or(() -> end.inputs().isEmpty() ? whyNotRead(end.node(), record) : Optional.empty())
                        .stream())
                .findFirst()
                .map(reason -> end.name() + " " + reason);
    }

    private static Optional<String> whyNotRead(Node reader, Schema record) {
        return first(record, Field::hasTwoDigitYear)
                .map(name -> "reads " + name + " into a century that moves with the time")
                .or(() -> first(record, SteadyRows::isReadAsBytes)
                        .filter(name -> mayDecodeWideCharacters(reader))
                        .map(name -> "reads " + name + " as bytes, so the engine may lose all rows after an emoji"));
    }

    private static Optional<String> first(Schema record, Predicate<Field> wanted) {
        return record.fields().stream().filter(wanted).map(Field::name).findFirst();
    }

    private static boolean isReadAsBytes(Field field) {
        return field.type() == FieldType.BYTE
                || field.type() == FieldType.CBYTE
                || field.attribute("format").orElse("").matches("(?is)binary:.*");
    }

    /** Between bytes the engine decodes one char at a time, and takes a character of two for the end of the file. */
    private static boolean mayDecodeWideCharacters(Node reader) {
        return reader.type().equals("FLAT_FILE_READER")
                && !reader.raw("charset").orElse("").matches("(?i)US-ASCII|ISO-8859-\\d+|windows-125\\d");
    }
}
