package org.trefoil.ctl.eval;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The built-in functions: every method that is not private in the classes listed here. A method's Java signature is its
 * signature in CTL, with Object for variant, {@link Row} for any record, and a {@link Context} first if it needs one. A
 * null that it does not expect fails the code, as in the engine.
 */
final class Library {
    private static final Map<Class<?>, Type> TYPES = Map.ofEntries(
            Map.entry(int.class, Type.INTEGER),
            Map.entry(Integer.class, Type.INTEGER),
            Map.entry(long.class, Type.LONG),
            Map.entry(Long.class, Type.LONG),
            Map.entry(double.class, Type.NUMBER),
            Map.entry(Double.class, Type.NUMBER),
            Map.entry(boolean.class, Type.BOOLEAN),
            Map.entry(Boolean.class, Type.BOOLEAN),
            Map.entry(BigDecimal.class, Type.DECIMAL),
            Map.entry(String.class, Type.STRING),
            Map.entry(Date.class, Type.DATE),
            Map.entry(byte[].class, Type.BYTE),
            Map.entry(Object.class, Type.VARIANT),
            Map.entry(void.class, Type.VOID),
            Map.entry(Row.class, Type.of(Type.Kind.RECORD)),
            Map.entry(DateUnit.class, Type.of(Type.Kind.UNIT)));

    private static final Map<String, List<Method>> METHODS = Stream.of(
                    StringFunctions.class,
                    CharacterFunctions.class,
                    RegexFunctions.class,
                    ConversionFunctions.class,
                    ByteFunctions.class,
                    DateFunctions.class,
                    MathFunctions.class,
                    BitFunctions.class,
                    RandomFunctions.class,
                    ContainerFunctions.class,
                    RecordFunctions.class,
                    UtilityFunctions.class)
            .flatMap(family -> Arrays.stream(family.getDeclaredMethods()))
            .filter(method -> !Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic())
            .collect(Collectors.groupingBy(Method::getName));

    /** Marks a function that gives null when its first argument is null. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface PassesNull {}

    private Library() {}

    static Set<String> names() {
        return METHODS.keySet();
    }

    static List<Calls.Callee> named(String name) {
        return METHODS.getOrDefault(name, List.of()).stream()
                .map(Library::callee)
                .toList();
    }

    private static Calls.Callee callee(Method method) {
        int first = method.getParameterCount() > 0 && method.getParameterTypes()[0] == Context.class ? 1 : 0;
        List<Type> parameters = Arrays.stream(method.getGenericParameterTypes())
                .skip(first)
                .map(Library::type)
                .toList();
        return new BuiltIn(
                method, first, new Signature(parameters, method.isVarArgs(), type(method.getGenericReturnType())));
    }

    private static Type type(java.lang.reflect.Type java) {
        if (java instanceof TypeVariable<?> variable) {
            return new Type(Type.Kind.VARIABLE, List.of(), null, variable.getName());
        }
        if (java instanceof GenericArrayType variadic) {
            return type(variadic.getGenericComponentType());
        }
        if (java instanceof ParameterizedType container) {
            return Type.of(
                    container.getRawType() == List.class ? Type.Kind.LIST : Type.Kind.MAP,
                    Arrays.stream(container.getActualTypeArguments())
                            .map(Library::type)
                            .toArray(Type[]::new));
        }
        return Objects.requireNonNull(TYPES.get(java == String[].class ? String.class : (Class<?>) java));
    }

    /** A method, whose arguments from CTL start at position {@code first}. */
    private record BuiltIn(Method method, int first, Signature signature) implements Calls.Callee {
        @Override
        public Op call(Op[] given, Context context) {
            Op[] arguments = method.isVarArgs() ? gathered(given) : given;
            boolean passesNull = method.isAnnotationPresent(PassesNull.class);
            Class<?>[] classes = method.getParameterTypes();
            method.setAccessible(true);
            return frame -> {
                Object[] values = new Object[classes.length];
                if (first > 0) {
                    values[0] = context;
                }
                boolean nullPrimitive = false;
                for (int i = first; i < values.length; i++) {
                    values[i] = arguments[i - first].run(frame);
                    nullPrimitive |= values[i] == null && classes[i].isPrimitive();
                }
                if (passesNull && values[first] == null) {
                    return null;
                }
                if (nullPrimitive) {
                    throw nullArgument();
                }
                return invoke(values);
            };
        }

        private Op[] gathered(Op[] given) {
            int last = signature.parameters().size() - 1;
            Class<?> element = method.getParameterTypes()[first + last].getComponentType();
            Op[] arguments = Arrays.copyOf(given, last + 1);
            arguments[last] = frame -> {
                Object[] rest = (Object[]) Array.newInstance(element, given.length - last);
                Arrays.setAll(rest, i -> given[last + i].run(frame));
                return rest;
            };
            return arguments;
        }

        private @Nullable Object invoke(Object[] values) {
            try {
                return method.invoke(null, values);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                if (e.getCause() instanceof NullPointerException) {
                    throw nullArgument();
                }
                throw e.getCause() instanceof CtlRefusal refusal
                        ? refusal
                        : new CtlFailure(
                                method.getName() + ": " + e.getTargetException().getMessage());
            } catch (IllegalAccessException e) {
                throw new LinkageError(method.toString(), e);
            }
        }

        private CtlFailure nullArgument() {
            return new CtlFailure(method.getName() + " was given null");
        }
    }
}
