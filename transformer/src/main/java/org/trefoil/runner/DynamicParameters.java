package org.trefoil.runner;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.trefoil.ctl.eval.CtlFailure;
import org.trefoil.ctl.eval.CtlRefusal;
import org.trefoil.ctl.eval.Environment;
import org.trefoil.ctl.eval.Transform;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Parameters;
import org.trefoil.runner.core.Failure;

/** Works out the parameters that have a {@code dynamicValue}. Their code sees other parameters and nothing else. */
final class DynamicParameters implements Environment {
    private final Parameters parameters;
    private final Consumer<String> log;

    private DynamicParameters(Parameters parameters, Consumer<String> log) {
        this.parameters = parameters;
        this.log = log;
    }

    static Parameters.Evaluator evaluator(Job job, Consumer<String> log) {
        return (name, code, parameters) -> {
            try {
                Transform transform = Transform.compile(
                        Script.of(code), List.of(), List.of(), new DynamicParameters(parameters, log));
                transform.start();
                transform.function("init", 0).ifPresent(Transform.Function::call);
                Transform.Function value =
                        transform.function("getValue", 0).orElseThrow(() -> new Failure("It has no function getValue"));
                return Objects.toString(value.call(), "");
            } catch (CtlRefusal refusal) {
                throw TrefoilException.badInput(
                        BuiltinEngine.refusal(refusal.getMessage() + " in the parameter " + name)
                                .in(job.graph()));
            } catch (CtlFailure | CtlSyntaxException | Failure failure) {
                throw TrefoilException.runFailed(Diagnostic.of(
                                "run-failed",
                                "The parameter " + name + " could not be computed: " + failure.getMessage(),
                                "Correct its dynamicValue")
                        .in(job.graph()));
            }
        };
    }

    @Override
    public void log(String level, String message) {
        log.accept(level.toUpperCase(Locale.ROOT) + " " + message);
    }

    @Override
    public Optional<String> parameter(String name) {
        return parameters.value(name);
    }
}
