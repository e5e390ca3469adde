package org.trefoil.runner.code;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;

/**
 * A REFORMAT in inline Java. It is compiled against a small stand-in for the engine's record classes, so code that needs
 * more of the engine does not compile, and is refused.
 */
public final class JavaTransform implements Component {
    private static final List<String> STAND_INS =
            List.of("DataField", "DataRecord", "DataRecordTransform", "TransformException");
    private static final Pattern CLASS =
            Pattern.compile("public\\s++class\\s++(\\w++)\\s++extends\\s++DataRecordTransform\\s*+\\{");

    private final List<RowType> types;
    private final ErrorActions errors;
    private final Class<?> compiled;

    public JavaTransform(Setup setup, String source) {
        setup.attributes().ignore("transform");
        types = Stream.concat(setup.inputs().stream(), setup.outputs().stream())
                .map(RowType::new)
                .toList();
        errors = ErrorActions.of(setup.attributes());
        Matcher name = CLASS.matcher(source);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (!name.find() || compiler == null) {
            throw new Refusal(
                    compiler == null ? "JAVA code without a JDK" : "JAVA code that is not a DataRecordTransform");
        }
        try {
            compiled = compile(compiler, name.group(1), source);
        } catch (IOException | ClassNotFoundException e) {
            throw new Failure("The Java code cannot be loaded (" + e + ")", e);
        }
    }

    /** Loads all that was compiled, so that its folder can go at once. */
    private static Class<?> compile(JavaCompiler compiler, String name, String source)
            throws IOException, ClassNotFoundException {
        Path folder = Files.createTempDirectory("trefoil-java");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            List<String> arguments = new ArrayList<>(
                    List.of("-proc:none", "-encoding", "UTF-8", "-cp", folder.toString(), "-d", folder.toString()));
            for (String standIn : STAND_INS) {
                String text = IOUtils.resourceToString(
                        "/org/trefoil/runner/java/" + standIn + ".txt", StandardCharsets.UTF_8);
                arguments.add(Files.writeString(folder.resolve(standIn + ".java"), text)
                        .toString());
            }
            arguments.add(
                    Files.writeString(folder.resolve(name + ".java"), source).toString());
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            if (compiler.run(null, messages, messages, arguments.toArray(String[]::new)) != 0) {
                throw new Refusal("JAVA code that needs more of the engine than its records' plain values");
            }
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".class")).toList()) {
                    loader.loadClass(FilenameUtils.removeExtension(
                                    folder.relativize(file).toString())
                            .replaceAll("[/\\\\]", "."));
                }
            }
            return loader.loadClass(name);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    @Override
    public void run(Ports ports) {
        String[][] fields = types.stream()
                .map(type -> type.schema().fields().stream()
                        .map(field -> field.name() + " " + field.type().text())
                        .toArray(String[]::new))
                .toArray(String[][]::new);
        try {
            Object transform = compiled.getConstructor().newInstance();
            Method call = compiled.getMethod("transformRows", String[][].class, Object[][].class);
            for (Object[] input : ports.input(0)) {
                Object[][] rows = types.stream().map(RowType::blank).toArray(Object[][]::new);
                rows[0] = input.clone();
                int result = (Integer) call.invoke(transform, fields, rows);
                if (result != NodeCode.SKIP && errors.accepts(result)) {
                    write(result, rows, ports);
                }
            }
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof UnsupportedOperationException unsupported) {
                throw new Refusal("JAVA code that " + unsupported.getMessage());
            }
            throw new Failure("The Java code threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new Failure("The Java class cannot be made (" + e + ")", e);
        }
    }

    private void write(int result, Object[][] rows, Ports ports) {
        NodeCode.route(
                result,
                rows.length - 1,
                port -> {
                    Object[] row = rows[port + 1];
                    Arrays.setAll(
                            row,
                            field -> row[field] == null
                                    ? null
                                    : types.get(port + 1).store(field, row[field]));
                    return row;
                },
                ports);
    }
}
