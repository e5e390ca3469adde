package org.trefoil.runner.core;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.Environment;
import org.trefoil.document.Resource;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** The dictionary of a run. */
public final class Dictionary {
    private final Run run;
    private final Map<String, Environment.Entry> entries = new HashMap<>();

    private Dictionary(Run run) {
        this.run = run;
    }

    public static Dictionary of(Run run) {
        return run.shared(Dictionary.class, () -> new Dictionary(run));
    }

    public Optional<Environment.Entry> entry(String name) {
        return run.graph()
                .resource(Resource.Kind.DICTIONARY_ENTRY, name)
                .map(resource -> entries.computeIfAbsent(name, unknown -> new Slot(resource)));
    }

    public @Nullable Object get(String name) {
        return entry(name)
                .orElseThrow(() -> new Failure("The dictionary has no entry " + name))
                .get();
    }

    private static final class Slot implements Environment.Entry {
        private final Field type;
        private @Nullable Object value;

        Slot(Resource resource) {
            Attributes attributes = new Attributes(resource);
            attributes.ignore("input", "output", "required");
            String kind = attributes.text("type").orElse("object");
            boolean container = kind.equals("list") || kind.equals("map");
            String contents =
                    attributes.text("contentType").filter(stated -> container).orElse(kind);
            Field field = Field.of(
                    resource.id(),
                    FieldType.named(contents)
                            .orElseThrow(() -> new Refusal("a dictionary entry of the type " + contents)));
            type = container ? field.with("containerType", kind) : field;
            value = attributes.text("dictval.value").map(this::initial).orElse(null);
            attributes.refuseUnread();
        }

        private Object initial(String text) {
            return switch (type.container() == Field.Container.SINGLE ? type.type() : FieldType.VARIANT) {
                case STRING -> text;
                case INTEGER -> Integer.valueOf(text);
                case LONG -> Long.valueOf(text);
                case NUMBER -> Double.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case BOOLEAN -> Boolean.valueOf(text);
                default -> throw new Refusal("the initial value of the dictionary entry " + type.name());
            };
        }

        @Override
        public Field type() {
            return type;
        }

        @Override
        public @Nullable Object get() {
            return value;
        }

        @Override
        public void set(@Nullable Object changed) {
            value = changed;
        }
    }
}
