package org.trefoil.ctl.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.trefoil.schema.Escapes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** What one field makes of the values that it is given. */
final class FieldStore {
    private final Field field;
    private final Schema schema;
    private final Field.Container container;
    private final boolean nullable;
    private final int precision;
    private final int scale;
    private final boolean hidesDigits;
    private @Nullable FieldText text;

    FieldStore(Field field, Schema schema) {
        this.field = field;
        this.schema = schema;
        container = field.container();
        nullable = field.nullable();
        precision = field.type() == FieldType.DECIMAL ? field.precision() : 0;
        scale = field.type() == FieldType.DECIMAL ? field.scale() : 0;
        hidesDigits = field.hidesDigits() && container == Field.Container.SINGLE;
    }

    FieldText text() {
        if (text == null) {
            text = new FieldText(field, schema);
        }
        return text;
    }

    boolean holdsContainer() {
        return container != Field.Container.SINGLE || field.type() == FieldType.VARIANT;
    }

    @Nullable
    Object store(@Nullable Object value) {
        Object stored = value == null ? null : convert(value);
        return stored != null || nullable ? stored : defaultValue();
    }

    /** Whether the value is of a kind that this field takes. A decimal may still have too many digits. */
    boolean accepts(@Nullable Object value) {
        if (value == null) {
            return nullable || holdsContainer() || field.attribute("default").isPresent();
        }
        return switch (container) {
            case SINGLE -> acceptsElement(value);
            case LIST -> value instanceof List<?> list && list.stream().allMatch(this::acceptsElement);
            case MAP -> value instanceof Map<?, ?> map && map.values().stream().allMatch(this::acceptsElement);
        };
    }

    private boolean acceptsElement(@Nullable Object value) {
        return value == null
                || switch (field.type()) {
                    case STRING -> value instanceof String;
                    case INTEGER, LONG, NUMBER, DECIMAL -> value instanceof Number;
                    case DATE -> value instanceof Date || (value instanceof Number && !(value instanceof BigDecimal));
                    case BOOLEAN -> value instanceof Boolean;
                    case BYTE, CBYTE -> value instanceof byte[];
                    case VARIANT -> true;
                };
    }

    private @Nullable Object convert(Object value) {
        if (container == Field.Container.SINGLE) {
            return element(value);
        }
        if (container == Field.Container.LIST && value instanceof List<?> list) {
            List<Object> stored = new ArrayList<>(list.size());
            list.forEach(each -> stored.add(element(each)));
            return stored;
        }
        if (container == Field.Container.MAP && value instanceof Map<?, ?> map) {
            Map<Object, Object> stored = new LinkedHashMap<>();
            map.forEach((key, each) -> stored.put(key, element(each)));
            return stored;
        }
        throw wrongKind();
    }

    /** One value of the field's type. A field stores MIN_VALUE of an integer or long as null, and NaN too. */
    @Nullable
    Object element(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (!acceptsElement(value)) {
            throw wrongKind();
        }
        return switch (field.type()) {
            case STRING, BOOLEAN, BYTE, CBYTE -> value;
            case INTEGER -> unlessNull(value instanceof Integer same ? same : (Number) ((Number) value).intValue());
            case LONG -> unlessNull(value instanceof Long same ? same : (Number) ((Number) value).longValue());
            case NUMBER -> unlessNull(value instanceof Double same ? same : (Number) ((Number) value).doubleValue());
            case DECIMAL -> unlessNull((Number) value) == null ? null : decimal((Number) value);
            case DATE -> Values.date(value instanceof Date date ? Values.millis(date) : ((Number) value).longValue());
            case VARIANT -> Values.copy(value);
        };
    }

    private static @Nullable Number unlessNull(Number number) {
        boolean isNull = number instanceof Integer
                ? number.intValue() == Integer.MIN_VALUE
                : number instanceof Long ? number.longValue() == Long.MIN_VALUE : number.equals(Double.NaN);
        return isNull ? null : number;
    }

    private BigDecimal decimal(Number number) {
        if (number instanceof Double real && real.isInfinite()) {
            throw new CtlFailure("The decimal field " + field.name() + " cannot hold " + real);
        }
        BigDecimal exact = number instanceof BigDecimal same ? same : new BigDecimal(number.toString());
        long digits = (long) exact.precision() - exact.scale() + scale;
        if (exact.signum() != 0 && digits > precision) {
            throw new CtlFailure(exact + " has too many digits for " + field.name() + ", a decimal(" + precision + ","
                    + scale + ")");
        }
        return hidesDigits ? exact : cut(exact);
    }

    /** A stored value as CTL and writers see it. */
    @Nullable
    Object visible(@Nullable Object value) {
        return hidesDigits && value instanceof BigDecimal exact ? cut(exact) : value;
    }

    /** A tiny value is zero without a division by its power of ten. */
    private BigDecimal cut(BigDecimal exact) {
        boolean zero = exact.signum() == 0 || (long) exact.precision() - exact.scale() + scale <= 0;
        return zero ? BigDecimal.valueOf(0, scale) : exact.setScale(scale, RoundingMode.DOWN);
    }

    private CtlFailure wrongKind() {
        return new CtlFailure("The " + field.type().text() + " field " + field.name() + " cannot take this value");
    }

    @Nullable
    Object defaultValue() {
        if (container != Field.Container.SINGLE) {
            return nullable ? null : Type.of(field).initialValue();
        }
        Optional<String> written = field.attribute("default");
        if (written.isEmpty() && nullable) {
            return null;
        }
        Object value = written.map(each -> element(text().parse(Escapes.unescape(each))))
                .orElse(null);
        if (value == null) {
            throw new CtlFailure(
                    "The field " + field.name() + " is not nullable or has a null default, but gets no value");
        }
        return value;
    }

    @Nullable
    Object afterReset() {
        if (nullable) {
            return null;
        }
        return field.attribute("default").orElse("").isEmpty() ? zero() : defaultValue();
    }

    private @Nullable Object zero() {
        Object zero = Type.of(field).initialValue();
        return zero == null ? null : convert(zero);
    }
}
