package org.trefoil.component;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.document.Resource;
import org.trefoil.document.Secrets;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.schema.Schema;

/** The attributes of records and lookup tables whose meaning is known. As on a node, any other may change results. */
public final class KnownGlobals {
    private static final Set<String> OF_RECORD = Set.of(StringUtils.split(
            "type label description recordDelimiter fieldDelimiter recordSize skipSourceRows skipFirstLine quotedStrings"
                    + " quoteChar locale collator_sensitivity timeZone nullValue keyFieldNames eofAsDelimiter nature charset"
                    + " dataOffset previewAttachment previewAttachmentCharset"));
    private static final Set<String> OF_FIELD = Set.of(
            StringUtils.split(
                    "label description containerType length scale precision nullable default nullValue format locale timeZone"
                            + " collator_sensitivity size shift delimiter eofAsDelimiter trim auto_filling compressed skipFirstLine"));
    private static final Set<String> OF_SIMPLE_LOOKUP = Set.of(
            StringUtils.split("id name type lookupConfig metadata key keyDuplicates fileURL charset data initialSize"));

    private KnownGlobals() {}

    /** Why a step with this record on a port is no function of its rows, as a phrase that follows its name. */
    public static Optional<String> whyNot(Schema record) {
        return Stream.concat(
                        unknown(record.attributes(), OF_RECORD),
                        record.fields().stream().flatMap(field -> unknown(field.attributes(), OF_FIELD)))
                .findFirst()
                .map(key -> "uses the record " + record.name() + withUnknown(key))
                .or(() -> record.fields().stream()
                        .filter(field -> field.hasTwoDigitYear()
                                && field.attribute("default").isPresent())
                        .findFirst()
                        .map(field -> "has a default for " + field.name() + " whose century moves with the time"));
    }

    /** Why a join with this simple lookup table is not understood, as such a phrase. */
    static Optional<String> whyNot(Resource table) {
        return Stream.concat(
                        unknown(table.attributes(), OF_SIMPLE_LOOKUP),
                        table.element().children().stream()
                                .filter(child -> !child.isAttr())
                                .map(XmlElement::name))
                .findFirst()
                .map(KnownGlobals::withUnknown)
                .or(() -> table.raw("key")
                        .filter(raw -> Secrets.reach(raw, table.parameters()))
                        .map(raw -> " with a secret parameter in its key"))
                .map(why -> "reads the lookup table " + table.id() + why);
    }

    private static Stream<String> unknown(Map<String, String> attributes, Set<String> known) {
        return attributes.entrySet().stream()
                .filter(attribute -> !attribute.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .filter(key -> !known.contains(key) && !key.startsWith("gui"));
    }

    private static String withUnknown(String key) {
        return " with the attribute " + key + ", which Trefoil does not know";
    }
}
