package org.trefoil.runtime.clover;

import java.lang.invoke.MethodHandle;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/** A DataField: one field of a record, with its value. */
final class Value {
    private static final String NAME = "data.DataField";
    private static final MethodHandle SERIALIZE = Api.handle(NAME, "serialize", Buffer.TYPE);
    private static final MethodHandle DESERIALIZE = Api.handle(NAME, "deserialize", Buffer.TYPE);
    private static final MethodHandle SET = Api.handle(NAME, "setValue", Object.class);
    private static final MethodHandle GET = Api.handle(NAME, "getValue");
    private static final MethodHandle IS_NULL = Api.handle(NAME, "isNull");
    private static final MethodHandle GET_DECIMAL = Api.handle("data.DecimalDataField", "getBigDecimal");
    private static final MethodHandle FORMAT = Api.handle(NAME, "toByteBuffer", Buffer.TYPE, CharsetEncoder.class);
    private static final MethodHandle FORMAT_CUT =
            Api.handle(NAME, "toByteBuffer", Buffer.TYPE, CharsetEncoder.class, int.class);

    /** As in {@link org.trefoil.runtime.host.Layout#type}. */
    final String type;

    final Object metadata;
    private final Object field;
    private final boolean decimal;

    Value(Object field) {
        this.field = field;
        metadata = Api.get(field, "getMetadata");
        String name = (String) Api.get(Api.get(metadata, "getDataType"), "getName");
        if (name.equals("decimal")) {
            name += "(" + Api.call(metadata, "getProperty", "length") + "," + Api.call(metadata, "getProperty", "scale")
                    + ")";
        }
        Object container = Api.call(metadata, "getContainerType");
        type = container instanceof Enum<?> kind && kind.name().equals("SINGLE") ? name : container + " of " + name;
        decimal = type.startsWith("decimal(");
    }

    /** Appends the field's bytes, and returns {@code to}. */
    Buffer serialize(Buffer to) {
        try {
            SERIALIZE.invokeExact(field, to.clover);
            return to;
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    void deserialize(Buffer from) {
        try {
            DESERIALIZE.invokeExact(field, from.clover);
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    Value set(@Nullable Object value) {
        try {
            SET.invokeExact(field, value);
            return this;
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    /** A decimal is a BigDecimal. */
    @Nullable
    Object get() {
        try {
            if ((boolean) IS_NULL.invokeExact(field)) {
                return null;
            }
            return decimal ? (Object) GET_DECIMAL.invokeExact(field) : (Object) GET.invokeExact(field);
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    /**
     * Appends the value as a flat file has it, and returns the number of characters.
     *
     * @param most characters to write, or -1 for all
     */
    int format(Buffer to, CharsetEncoder encoder, int most) throws CharacterCodingException {
        try {
            return most < 0
                    ? (int) FORMAT.invokeExact(field, to.clover, (Object) encoder)
                    : (int) FORMAT_CUT.invokeExact(field, to.clover, (Object) encoder, most);
        } catch (CharacterCodingException e) {
            throw e;
        } catch (Throwable e) {
            throw Api.unchecked(e);
        }
    }

    /** The formatted value. */
    String text() {
        return field.toString();
    }
}
