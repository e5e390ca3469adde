package org.trefoil.emit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.trefoil.runtime.Attributes;

/** The Java text of stock task nodes: the whole runtime as one compilation unit, its loader, and the stub that calls it. */
final class EmbeddedRuntime {
    static final String SOURCE = "trefoilSource";

    private static final List<String> CLASSES =
            List.of(("TrefoilState EngineHost EngineLayout FieldPrinter NotNullFields Print Alignment Answers"
                            + " Attributes Bag Batch Capture ClassPath Config Digest Fields Fill FolderLock Host Index Join KeyPair Layout Longs"
                            + " Maintain Manifest Mapping Ownership Ports Probe Row Rows Scratch Signs Slaves Splice Stamp State StepResults"
                            + " StoredFile StoredUnit TaggedOutput Task TaskException Unit")
                    .split(" "));

    private static final Pattern ANNOTATION = Pattern.compile("@Nullable ?|@Override");
    private static final Pattern LEFT_OUT = Pattern.compile("package |import |/[*/]|[*]");

    static final String STUB = """
            // Runs the task that this node's attributes describe. Its code is in the node that opens the state.
            public class TrefoilTask extends org.jetel.component.AbstractGenericTransform {
                @Override
                @SuppressWarnings("unchecked")
                public void execute() {
                    Object state = getGraph().getDictionary().getValue("%s");
                    if (state == null) {
                        throw new IllegalStateException("No state is open. Enable the node that opens it.");
                    }
                    ((java.util.function.Consumer<Object>) state).accept(getComponent());
                }
            }
            """.formatted(Attributes.STATE_ENTRY);

    private EmbeddedRuntime() {}

    static String loader() {
        return "// Compiles and starts the code in the attribute " + SOURCE + ".\n" + joined(List.of("TrefoilLoader"));
    }

    static String source() {
        return "// Trefoil's tasks. Generated: derive the graph again instead of editing them.\n" + joined(CLASSES);
    }

    /** Our own formatted sources without comments, annotations and indentation. The first class is the public one. */
    private static String joined(List<String> names) {
        Set<String> imports = new TreeSet<>();
        StringBuilder classes = new StringBuilder();
        for (String name : names) {
            for (String written : read(name).lines().toList()) {
                String line = ANNOTATION.matcher(written).replaceAll("").strip();
                if (line.startsWith("import java") || line.startsWith("import org.jetel")) {
                    imports.add(line);
                } else if (!line.isEmpty() && !LEFT_OUT.matcher(line).lookingAt()) {
                    boolean hidden = written.startsWith("public ") && !classes.isEmpty();
                    classes.append(hidden ? line.substring("public ".length()) : line)
                            .append('\n');
                }
            }
        }
        return String.join("\n", imports) + "\n" + classes;
    }

    private static String read(String name) {
        try (InputStream in = EmbeddedRuntime.class.getResourceAsStream("embedded/" + name + ".java")) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
