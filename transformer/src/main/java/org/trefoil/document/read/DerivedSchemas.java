package org.trefoil.document.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** The records that components make up from those of their inputs. */
final class DerivedSchemas {
    private DerivedSchemas() {}

    /** CROSS_JOIN: all fields side by side, in the first input's format. */
    static Schema crossJoined(List<Schema> inputs) {
        Map<String, String> format = new TreeMap<>(inputs.get(0).attributes());
        boolean fixed =
                inputs.stream().allMatch(input -> input.attribute("type").equals(Optional.of("fixed")));
        if (!fixed) {
            format.put("type", "delimited");
            format.putIfAbsent("fieldDelimiter", "|");
            format.putIfAbsent("recordDelimiter", "\\n");
        }
        Set<String> taken = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (Field field :
                inputs.stream().flatMap(input -> input.fields().stream()).toList()) {
            String name = field.name();
            for (int suffix = 1; !taken.add(name); suffix++) {
                name = field.name() + "_" + suffix;
            }
            Map<String, String> attributes = new TreeMap<>(field.attributes());
            attributes.keySet().removeAll(fixed ? Set.of("delimiter") : Set.of("delimiter", "size"));
            fields.add(new Field(name, field.type(), attributes));
        }
        return new Schema("CrossJoin_Output", fields, format);
    }

    /** DB_OUTPUT_TABLE: a rejected row with its error. */
    static Schema rejected(List<Schema> inputs) {
        Schema input = inputs.get(0);
        List<Field> fields = new ArrayList<>(input.fields());
        fields.add(Field.of("ErrCode", FieldType.INTEGER).with("auto_filling", "ErrCode"));
        fields.add(Field.of("ErrText", FieldType.STRING).with("auto_filling", "ErrText"));
        return new Schema(input.name(), fields, input.attributes());
    }
}
