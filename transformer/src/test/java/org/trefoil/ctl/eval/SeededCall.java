package org.trefoil.ctl.eval;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** A call of a built-in function with arguments of fixed types, which runs on seeded values. */
record SeededCall(String name, List<Type> types, Type result) {
    private static final Schema FIELDS = Schema.of(
            "Fields",
            Stream.of(
                            FieldType.STRING,
                            FieldType.INTEGER,
                            FieldType.LONG,
                            FieldType.NUMBER,
                            FieldType.DECIMAL,
                            FieldType.DATE,
                            FieldType.BOOLEAN,
                            FieldType.BYTE)
                    .map(type -> Field.of("a_" + type.text(), type))
                    .toList());
    private static final Type RECORD = Type.of(new RowType(FIELDS));
    private static final Type STRINGS = Type.of(Type.Kind.LIST, Type.STRING);
    private static final Type MAP = Type.of(Type.Kind.MAP, Type.STRING, Type.INTEGER);
    private static final List<Type> ELEMENTS = List.of(Type.STRING, Type.INTEGER, Type.DECIMAL, Type.DATE);
    private static final List<Type> ANY =
            List.of(Type.STRING, Type.INTEGER, Type.DATE, Type.BYTE, STRINGS, MAP, RECORD);
    private static final Map<Type, List<?>> VALUES = Map.of(
            Type.STRING,
            List.of(("; ;a;a_string;NFC;1;-12.5;1e400;true;0110;\u017dlu\u0165ou\u010dk\u00fd;\ud83d;\0;(;a,b;"
                            + "yyyy;2020;UTF-8;en.US;UTC;http://host:1/a?b#c")
                    .split(";")),
            Type.INTEGER,
            List.of(0, 1, 2, 3, 4, 5, 6, 7, 10, -1, 1000, -1000),
            Type.LONG,
            List.of(0L, 1L, -1L, 7L, Long.MAX_VALUE, Long.MIN_VALUE),
            Type.NUMBER,
            List.of(0.0, -0.0, 1.5, -2.5, 1e300, Double.NaN, Double.POSITIVE_INFINITY),
            Type.DECIMAL,
            Stream.of("0", "1.50", "-2.5", "1E+40").map(BigDecimal::new).toList(),
            Type.BOOLEAN,
            List.of(true, false));

    /** What one run did. Values are given as text, and null as "null". */
    record Run(
            List<String> before,
            List<String> after,
            Optional<String> result,
            boolean failed,
            boolean shares,
            List<String> reached) {}

    /** Each overload, with several types for each type variable and variant. */
    static List<SeededCall> of(String name, Signature signature) {
        Set<List<Type>> choices = new LinkedHashSet<>();
        for (Type element : ELEMENTS) {
            ANY.forEach(any -> choices.add(signature.parameters().stream()
                    .map(type -> concrete(type, element, any))
                    .toList()));
        }
        return choices.stream()
                .map(types -> new SeededCall(name, types, signature.resultFor(types)))
                .toList();
    }

    private static Type concrete(Type type, Type element, Type any) {
        return switch (type.kind()) {
            case VARIABLE -> element;
            case VARIANT -> any;
            case RECORD -> RECORD;
            default ->
                Type.of(
                        type.kind(),
                        type.arguments().stream()
                                .map(part -> concrete(part, element, any))
                                .toArray(Type[]::new));
        };
    }

    Builtin facts() {
        return Builtin.named(name, types.size());
    }

    /** The same seed gives equal arguments. Empty if the evaluator declines the call. */
    Optional<Run> run(int seed, Transform.Function function, List<String> reached) {
        long start = new SplittableRandom(seed).nextLong();
        Random random = new Random(start);
        boolean alike = seed % 4 == 0;
        Object[] arguments = types.stream()
                .map(type -> value(type, alike ? new Random(start) : random))
                .toArray();
        List<String> before = texts(arguments);
        reached.clear();
        Object value = null;
        boolean failed = false;
        try {
            value = function.call(arguments.clone());
        } catch (CtlFailure e) {
            failed = true;
        } catch (CtlRefusal e) {
            return Optional.empty();
        }
        Set<Object> given = Collections.newSetFromMap(new IdentityHashMap<>());
        given.addAll(Arrays.asList(arguments));
        boolean shares = (value instanceof Date || value instanceof byte[]) && given.contains(value);
        return Optional.of(new Run(
                before,
                texts(arguments),
                Optional.ofNullable(value).map(SeededCall::text),
                failed,
                shares,
                List.copyOf(reached)));
    }

    /** @param reached gets what the code does to its surroundings */
    Transform.Function compile(List<String> reached) {
        List<String> parameters = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (Type type : types) {
            String variable = "a" + parameters.size();
            boolean keyword = type.is(Type.Kind.UNIT) || type.is(Type.Kind.LEVEL);
            parameters.add((keyword ? Type.STRING : type) + " " + variable);
            arguments.add(keyword ? type.is(Type.Kind.UNIT) ? "month" : "info" : variable);
        }
        String code = "function %s f(%s) { %s %s(%s); }"
                .formatted(
                        result,
                        String.join(", ", parameters),
                        result.is(Type.Kind.VOID) ? "" : "return",
                        name,
                        String.join(", ", arguments));
        Transform transform = Transform.compile(Script.of(code), List.of(), List.of(), new Witness(reached));
        transform.start();
        return transform.function("f", types.size()).orElseThrow();
    }

    private static @Nullable Object value(Type type, Random random) {
        if (random.nextInt(5) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case DATE -> Values.date(random.nextBoolean() ? random.nextInt() * 1000L : random.nextLong());
            case BYTE -> pick(Type.STRING, random).toString().getBytes(StandardCharsets.UTF_8);
            case LIST -> {
                List<Object> list = new ArrayList<>();
                IntStream.range(0, random.nextInt(4)).forEach(i -> list.add(value(type.element(), random)));
                yield list;
            }
            case MAP -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                IntStream.range(0, random.nextInt(4))
                        .forEach(i -> map.put(value(type.arguments().get(0), random), value(type.element(), random)));
                yield map;
            }
            case RECORD -> {
                Row row = new Row(new RowType(FIELDS));
                row.set(0, value(Type.STRING, random));
                row.set(1, value(Type.INTEGER, random));
                yield row;
            }
            case UNIT, LEVEL -> "";
            default -> pick(type, random);
        };
    }

    private static Object pick(Type type, Random random) {
        List<?> values = requireNonNull(VALUES.get(type));
        return values.get(random.nextInt(values.size()));
    }

    private static List<String> texts(Object[] values) {
        return Arrays.stream(values).map(SeededCall::text).toList();
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Date date) {
            return date.toInstant().toString();
        }
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
    }

    @Override
    public String toString() {
        return name + types;
    }

    private record Witness(List<String> reached) implements Environment {
        @Override
        public void log(String level, String message) {
            reached.add("log");
        }

        @Override
        public Optional<String> parameter(String name) {
            reached.add("parameter");
            return Optional.empty();
        }

        @Override
        public Optional<Schema> recordType(String name) {
            return Optional.of(FIELDS).filter(schema -> schema.name().equals(name));
        }
    }
}
