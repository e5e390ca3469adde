package org.trefoil.incremental;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.document.Graph;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** Names for the records and fields that a derivation adds. No name of the user's starts with their prefix. */
public record Names(String prefix) {
    static Names unusedIn(Graph graph) {
        Stream<Schema> schemas = Stream.concat(
                graph.metadata().values().stream().flatMap(metadata -> metadata.schema().stream()),
                graph.edges().stream().flatMap(edge -> edge.schema().stream()));
        Set<String> names = schemas.flatMap(
                        schema -> Stream.concat(Stream.of(schema.name()), schema.fieldNames().stream()))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return new Names(Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? "trefoil_" : "trefoil" + n + "_")
                .filter(start -> names.stream().noneMatch(name -> name.startsWith(start)))
                .findFirst()
                .orElseThrow());
    }

    public String of(String purpose) {
        return prefix + purpose;
    }

    public Tag tag() {
        return new Tag(of("change"));
    }

    /** The last field of a row that belongs to a slice. */
    public Field place() {
        return Field.of(of("place"), FieldType.BYTE);
    }

    public Field rowNumber() {
        return Field.of(of("row"), FieldType.LONG);
    }
}
