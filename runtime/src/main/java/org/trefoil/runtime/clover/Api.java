package org.trefoil.runtime.clover;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls the engine by name. What runs for each row takes a {@link #handle} and keeps it in a static final field, where
 * the JIT compiler treats it as a plain call. The rest takes {@link #call}, which starts sooner.
 */
final class Api {
    private static final Map<List<Object>, Method> METHODS = new ConcurrentHashMap<>();

    /** A stock graph's jar has a class loader that sees only the JDK, so that no other version of it gets in. */
    private static volatile @Nullable ClassLoader engine;

    private Api() {}

    /** Comes before any use of {@link #type}. */
    static void findEngineOf(Object node) {
        if (engine == null) {
            engine = node.getClass().getClassLoader();
        }
    }

    /** @param name after {@code org.jetel.} */
    static Class<?> type(String name) {
        try {
            return Class.forName("org.jetel." + name, false, engine);
        } catch (ClassNotFoundException e) {
            throw new Missing("org.jetel." + name);
        }
    }

    /** Takes and gives {@code Object} in place of every class. */
    static MethodHandle handle(String type, String name, Class<?>... parameters) {
        try {
            MethodHandle handle = MethodHandles.lookup().unreflect(type(type).getMethod(name, parameters));
            return handle.asType(handle.type().erase());
        } catch (ReflectiveOperationException e) {
            throw new Missing(type + "." + name);
        }
    }

    /** Calls a public method that gives a result. A class as the target stands for its static methods. */
    static Object get(Object target, String name, @Nullable Object... arguments) {
        return requireNonNull(call(target, name, arguments), name);
    }

    /** Likewise, where there may be none. */
    static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
        List<Object> key = new ArrayList<>();
        Class<?> type = target instanceof Class<?> itself ? itself : target.getClass();
        key.add(type);
        key.add(name);
        for (Object argument : arguments) {
            key.add(argument == null ? Void.class : argument.getClass());
        }
        Method method = METHODS.get(key);
        if (method == null) {
            method = find(type, name, arguments);
            METHODS.put(key, method);
        }
        return invoke(method, target, arguments);
    }

    /** Calls one of the protected methods that the engine offers to the code of a generic component. */
    static Object ofTransform(Object transform, String name, Object... arguments) {
        try {
            Class<?>[] types = new Class<?>[arguments.length];
            Arrays.setAll(
                    types,
                    i -> MethodType.methodType(arguments[i].getClass()).unwrap().returnType());
            Method method = type("component.AbstractGenericTransform").getDeclaredMethod(name, types);
            return requireNonNull(invoke(method, transform, arguments), name);
        } catch (NoSuchMethodException e) {
            throw new Missing("AbstractGenericTransform." + name);
        }
    }

    private static Method find(Class<?> type, String name, @Nullable Object[] arguments) {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && takes(method, arguments)) {
                return method;
            }
        }
        throw new Missing(type.getName() + "." + name);
    }

    private static boolean takes(Method method, @Nullable Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean fits = types.length == arguments.length;
        for (int i = 0; fits && i < types.length; i++) {
            fits = arguments[i] == null
                    ? !types[i].isPrimitive()
                    : MethodType.methodType(types[i]).wrap().returnType().isInstance(arguments[i]);
        }
        return fits;
    }

    private static @Nullable Object invoke(Method method, Object target, @Nullable Object... arguments) {
        try {
            method.setAccessible(true);
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw unchecked(requireNonNull(e.getCause()));
        } catch (IllegalAccessException e) {
            throw new Missing(method.toString());
        }
    }

    /** What the engine threw, for a caller that declares nothing. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof IOException failure) {
            return new UncheckedIOException(failure);
        }
        return thrown instanceof RuntimeException same ? same : new IllegalStateException(thrown);
    }

    /** Likewise for a caller that uses a port. */
    static RuntimeException ofPort(Throwable thrown) throws IOException, InterruptedException {
        if (thrown instanceof IOException failure) {
            throw failure;
        }
        if (thrown instanceof InterruptedException stop) {
            throw stop;
        }
        return unchecked(thrown);
    }

    /** The engine lacks a class or a member. */
    static final class Missing extends IllegalStateException {
        Missing(String what) {
            super("this engine has no " + what);
        }
    }
}
