package org.trefoil.runner.group;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.key.RowKey;
import org.trefoil.runner.key.RowOrder;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.AggregateFunction;

/** An aggregate function of one field. Sums and averages are worked out in the type of the output field. */
final class GroupFunction {
    private final AggregateFunction function;
    private final Schema schema;
    private final int position;
    private final Field input;
    private final Field output;
    private final Charset charset;

    GroupFunction(AggregateFunction function, Schema schema, int position, Field output, Charset charset) {
        this.function = function;
        this.schema = schema;
        this.position = position;
        this.output = output;
        this.charset = charset;
        input = schema.fields().get(position);
        boolean fits = switch (function) {
            case COUNT, COUNTNONNULL, COUNTUNIQUE -> numeric(output);
            case SUM, AVG, STDDEV -> numeric(input) && numeric(output);
            case CRC32 -> output.type() == FieldType.LONG;
            case MD5 -> output.type() == FieldType.STRING;
            case MD5SUM, SHA1SUM, SHA256SUM ->
                (input.type() == FieldType.BYTE || input.type() == FieldType.CBYTE)
                        && output.type() == FieldType.STRING;
            default -> true;
        };
        boolean checksNulls =
                EnumSet.of(AggregateFunction.SUM, AggregateFunction.AVG).contains(function);
        if (!fits || (checksNulls && input.nullable() && !output.nullable())) {
            throw new Failure(function.text() + "(" + input.name() + ") does not fit the field " + output.name());
        }
    }

    private static boolean numeric(Field field) {
        return EnumSet.of(FieldType.INTEGER, FieldType.LONG, FieldType.NUMBER, FieldType.DECIMAL)
                .contains(field.type());
    }

    @Nullable
    Object of(List<Object[]> group) {
        List<Object> values = group.stream()
                .map(row -> row[position])
                .filter(Objects::nonNull)
                .toList();
        if (values.isEmpty()
                && function != AggregateFunction.COUNTNONNULL
                && function != AggregateFunction.COUNTUNIQUE) {
            return null;
        }
        return switch (function) {
            case COUNT -> group.size();
            case COUNTNONNULL -> values.size();
            case COUNTUNIQUE -> byValue(group).size();
            case FIRST -> group.get(0)[position];
            case LAST -> group.get(group.size() - 1)[position];
            case FIRSTNONNULL -> values.get(0);
            case LASTNONNULL -> values.get(values.size() - 1);
            case MIN -> Collections.min(values, RowOrder::compareValues);
            case MAX -> Collections.max(values, RowOrder::compareValues);
            case SUM -> sum(values);
            case AVG -> divide(sum(values), values.size(), output);
            case STDDEV -> deviation(values);
            case MEDIAN -> median(values);
            case MODUS ->
                Collections.max(
                                byValue(group.stream()
                                        .filter(row -> row[position] != null)
                                        .toList()),
                                Comparator.comparing(List::size))
                        .get(0)[position];
            case CRC32 -> {
                CRC32 crc = new CRC32();
                bytes(values).forEach(crc::update);
                yield crc.getValue();
            }
            case MD5 -> Base64.getEncoder().encodeToString(digest("MD5", values));
            case MD5SUM -> HexFormat.of().formatHex(digest("MD5", values));
            case SHA1SUM -> HexFormat.of().formatHex(digest("SHA-1", values));
            case SHA256SUM -> HexFormat.of().formatHex(digest("SHA-256", values));
        };
    }

    private Collection<List<Object[]>> byValue(List<Object[]> group) {
        return new RowKey(schema, List.of(input.name())).groups(group, true).values();
    }

    private Number sum(List<Object> values) {
        Stream<Number> numbers = values.stream().map(Number.class::cast);
        try {
            return switch (output.type()) {
                case INTEGER -> numbers.mapToInt(Number::intValue).reduce(0, Math::addExact);
                case LONG -> numbers.mapToLong(Number::longValue).reduce(0, Math::addExact);
                case NUMBER ->
                    numbers.mapToDouble(Number::doubleValue).reduce(Double::sum).orElseThrow();
                default -> numbers.map(RowOrder::decimalOf).reduce(BigDecimal.ZERO, BigDecimal::add);
            };
        } catch (ArithmeticException e) {
            throw new Failure("The sum of " + input.name() + " overflows the field " + output.name(), e);
        }
    }

    private static Number divide(Number sum, int count, Field field) {
        if (sum instanceof BigDecimal decimal && field.hidesDigits()) {
            return decimal.divide(BigDecimal.valueOf(count), field.scale(), RoundingMode.HALF_UP);
        }
        if (sum instanceof BigDecimal decimal) {
            return decimal.setScale(field.scale(), RoundingMode.DOWN)
                    .divide(BigDecimal.valueOf(count), RoundingMode.DOWN);
        }
        if (sum instanceof Double number) {
            return number / count;
        }
        if (sum instanceof Integer number) {
            return number / count;
        }
        return sum.longValue() / count;
    }

    private static double deviation(List<Object> values) {
        double mean = 0;
        double squares = 0;
        int count = 0;
        for (Object value : values) {
            double number = ((Number) value).doubleValue();
            mean += (number - mean) / ++count;
            squares += number * number;
        }
        return Math.sqrt(squares / count - mean * mean);
    }

    private Object median(List<Object> values) {
        List<Object> sorted = values.stream().sorted(RowOrder::compareValues).toList();
        Object lower = sorted.get((sorted.size() - 1) / 2);
        if (sorted.size() % 2 == 1
                || !(lower instanceof Number low)
                || !(sorted.get(sorted.size() / 2) instanceof Number high)) {
            return lower;
        }
        Number sum = switch (input.type()) {
            case INTEGER -> low.intValue() + high.intValue();
            case LONG -> low.longValue() + high.longValue();
            case NUMBER -> low.doubleValue() + high.doubleValue();
            default -> RowOrder.decimalOf(low).add(RowOrder.decimalOf(high));
        };
        return divide(sum, 2, input);
    }

    private Stream<byte[]> bytes(List<Object> values) {
        RowType type = new RowType(schema);
        return values.stream()
                .map(value -> value instanceof byte[] bytes
                        ? bytes
                        : type.format(position, value).getBytes(charset));
    }

    private byte[] digest(String algorithm, List<Object> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            bytes(values).forEach(digest::update);
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new Refusal("the function " + function.text() + " on this Java");
        }
    }
}
