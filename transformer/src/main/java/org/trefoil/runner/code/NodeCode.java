package org.trefoil.runner.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.CtlFailure;
import org.trefoil.ctl.eval.Transform;
import org.trefoil.ctl.syntax.Language;
import org.trefoil.document.Code;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Schema;

/** The CTL of a node, called as the engine calls it: a function that fails hands over to its {@code ...OnError}. */
public final class NodeCode {
    public static final int ALL = Integer.MAX_VALUE;
    public static final int SKIP = -1;
    public static final int STOP = -2;

    private final Transform transform;
    private final int outputs;
    private final Map<String, Transform.Function> functions = new HashMap<>();

    private NodeCode(Transform transform, int outputs) {
        this.transform = transform;
        this.outputs = outputs;
    }

    public static NodeCode required(Setup setup, String inline, String url, List<Schema> inputs, List<Schema> outputs) {
        return optional(setup, inline, url, inputs, outputs).orElseThrow(() -> Attributes.missing(inline));
    }

    /**
     * The code in the attribute {@code inline}, or else in the file that the attribute {@code url} names.
     *
     * @param initArguments for the code's {@code init}
     */
    public static Optional<NodeCode> optional(
            Setup setup,
            String inline,
            String url,
            List<Schema> inputs,
            List<Schema> outputs,
            Object... initArguments) {
        String charset = url.equals("transformUrl") ? "transformUrlCharset" : "charset";
        setup.attributes().ignore(inline, url, charset);
        refuseJavaClass(setup);
        Optional<Code> found = setup.run().graph().code(setup.node(), inline, url, charset);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Language language = Language.ofTransform(found.get().text());
        if (language != Language.CTL2) {
            throw new Refusal(language == Language.UNKNOWN ? "code without the header //#CTL2" : language + " code");
        }
        Transform transform = Transform.compile(found.get().script(), inputs, outputs, new GraphEnvironment(setup));
        NodeCode code = new NodeCode(transform, outputs.size());
        setup.atGraphStart(() -> {
            transform.start();
            code.callIfDefined("init", initArguments);
        });
        setup.atPhaseStart(() -> code.callIfDefined("preExecute"));
        setup.atPhaseEnd(() -> {
            code.callIfDefined("postExecute");
            code.callIfDefined("finished");
        });
        return Optional.of(code);
    }

    /** The expression in an attribute, as a test of the rows on input 0. */
    public static Predicate<Object[]> condition(Setup setup, String attribute) {
        refuseJavaClass(setup);
        // Old graphs hold the expression as the node's own text.
        String text = setup.attributes()
                .raw(attribute)
                .orElseGet(() ->
                        setup.node().parameters().resolve(setup.node().element().text()));
        if (text.isBlank()) {
            throw Attributes.missing(attribute);
        }
        if (Language.ofFilter(text) != Language.CTL2) {
            throw new Refusal("a filter without the header //#CTL2");
        }
        Transform transform = Transform.compileFilter(text, setup.inputs(), new GraphEnvironment(setup));
        Transform.Function filter = transform.function(Transform.FILTER, 0).orElseThrow();
        setup.atGraphStart(transform::start);
        return row -> {
            transform.input(0, row);
            if (filter.call() instanceof Boolean passes) {
                return passes;
            }
            throw new Failure("The filter gave null");
        };
    }

    private static void refuseJavaClass(Setup setup) {
        for (String name : setup.node().settings().keySet()) {
            if ((name.endsWith("Class") || name.endsWith("ClassName"))
                    && setup.attributes().raw(name).isPresent()) {
                throw new Refusal("the Java class in " + name);
            }
        }
    }

    public void input(int port, Object[] row) {
        transform.input(port, row);
    }

    /** A null row is a side that has no match. */
    public void inputs(Object[][] rows) {
        for (int port = 0; port < rows.length; port++) {
            transform.input(port, rows[port]);
        }
    }

    public Object[] output(int port) {
        return transform.output(port);
    }

    public void resetOutputs() {
        transform.resetOutputs();
    }

    /** Writes the outputs that a result names: one port, or all. */
    public void route(int result, Ports ports) {
        route(result, outputs, this::output, ports);
    }

    static void route(int result, int outputs, IntFunction<Object[]> rows, Ports ports) {
        if (result != ALL && result >= outputs) {
            throw new Failure("The transform returned " + result + ", and that port has no edge");
        }
        for (int port = 0; port < outputs; port++) {
            if (result == ALL || result == port) {
                ports.write(port, rows.apply(port));
            }
        }
    }

    /** Calls a function that returns an integer. */
    public int code(String name, Object... arguments) {
        if (call(name, arguments) instanceof Integer result) {
            return result;
        }
        throw new Failure("The function " + name + " returned no integer");
    }

    public @Nullable Object call(String name, Object... arguments) {
        Transform.Function function = functions.computeIfAbsent(
                name,
                unknown -> transform
                        .function(name, arguments.length)
                        .orElseThrow(() -> new Failure("The code has no function " + name)));
        try {
            return function.call(arguments);
        } catch (CtlFailure failure) {
            Object[] all = ArrayUtils.addAll(new Object[] {failure.reason(), failure.getMessage()}, arguments);
            return transform
                    .function(name + "OnError", all.length)
                    .orElseThrow(() -> failure)
                    .call(all);
        }
    }

    public void callIfDefined(String name, Object... arguments) {
        transform.function(name, arguments.length).ifPresent(function -> function.call(arguments));
    }
}
