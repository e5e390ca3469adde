package org.trefoil.runtime.slice;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Row;

/** A count, a sum or an average, with the result that AGGREGATE would put into a field of that type. */
final class Sum implements Tally {
    private static final int SHORT_DECIMAL = 18;

    private final Call call;
    private long count;
    private BigDecimal exact = BigDecimal.ZERO;
    /** Floating-point numbers round, so only their sum in order is the engine's. */
    private double rounded;

    Sum(Call call) {
        this.call = call;
    }

    @Override
    public void add(Row bytes, @Nullable Object value, Row position) {
        if (call.isFloating() && value instanceof Number number) {
            rounded = count == 0 ? number.doubleValue() : rounded + number.doubleValue();
        }
        change(value, 1);
    }

    @Override
    public boolean remove(@Nullable Object value, Row position) {
        change(value, -1);
        return true;
    }

    private void change(@Nullable Object value, int sign) {
        if (value != null || call.function() == Call.Function.COUNT) {
            count += sign;
        }
        if (call.adds() && !call.isFloating() && value instanceof Number number) {
            BigDecimal term = number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
            exact = sign > 0 ? exact.add(term) : exact.subtract(term);
        }
    }

    @Override
    public void store(Row to) {
        byte[] digits = exact.unscaledValue().toByteArray();
        to.addLong(count).addLong(Double.doubleToRawLongBits(rounded)).addInt(exact.scale());
        to.addInt(digits.length).add(digits, 0, digits.length);
    }

    @Override
    public void load(ByteBuffer from) {
        count = from.getLong();
        rounded = from.getDouble();
        int scale = from.getInt();
        byte[] digits = new byte[from.getInt()];
        from.get(digits);
        exact = new BigDecimal(new BigInteger(digits), scale);
    }

    @Override
    public void result(Row to) {
        boolean averages = call.function() == Call.Function.AVG;
        try {
            call.encode(
                    !call.adds()
                            ? value(BigDecimal.valueOf(count), 1)
                            : count == 0 ? null : value(exact, averages ? count : 1),
                    to);
        } catch (ArithmeticException e) {
            throw new TaskException("The sum of " + call.argument() + " is too large for its field. Widen that.");
        }
    }

    private Object value(BigDecimal sum, long divisor) {
        String type = call.resultType();
        if (Decimals.isDecimal(type)) {
            boolean isShort = Decimals.precision(type) <= SHORT_DECIMAL;
            BigDecimal cut = sum.setScale(Decimals.scale(type), RoundingMode.DOWN);
            if (cut.precision() > Decimals.precision(type)) {
                throw new ArithmeticException();
            }
            return call.function() != Call.Function.AVG
                    ? isShort ? cut : sum
                    : sum.divide(
                            BigDecimal.valueOf(divisor),
                            cut.scale(),
                            isShort ? RoundingMode.DOWN : RoundingMode.HALF_UP);
        }
        return switch (type) {
            case "integer" -> (int) (sum.intValueExact() / divisor);
            case "long" -> (Object) (sum.longValueExact() / divisor);
            default -> (call.isFloating() ? rounded : sum.doubleValue()) / divisor;
        };
    }
}
