package org.trefoil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.Suggestions;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Secrets;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.Strategy;
import org.trefoil.report.Format;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. Every failure ends as one message on the error stream and an exit code. */
@Command(
        name = "trefoil",
        description = "Derives incremental CloverDX graphs and merges batches of graphs.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        subcommands = {
            ExplainCommand.class,
            IncrementalCommand.class,
            MergeCommand.class,
            RunCommand.class,
            VerifyCommand.class,
            DemoCommand.class,
            PluginCommand.class,
            CompletionCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(System.out, true, Terminal.charset()),
                new PrintWriter(System.err, true, Terminal.charset()),
                arguments));
    }

    /** Runs one command and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine line = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, ignored) -> report(badUsage(wrong), err))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(explained(failure), err));
        choices(line, Strategy.class);
        choices(line, TaskNodes.Form.class);
        choices(line, Format.class);
        try {
            return line.execute(arguments);
        } catch (VirtualMachineError | LinkageError | AssertionError failure) {
            return report(explained(failure), err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int report(TrefoilException failure, PrintWriter err) {
        err.println(failure.getMessage());
        return failure.kind().exitCode();
    }

    private static TrefoilException badUsage(ParameterException wrong) {
        CommandSpec command = wrong.getCommandLine().getCommandSpec();
        String remedy = "See `" + command.qualifiedName() + " --help`";
        String cause = String.valueOf(wrong.getMessage());
        if (wrong.getArgSpec() != null && wrong.getArgSpec().typeInfo().isMap()) {
            // What stands there may be a password.
            cause = "A value is not of the form " + wrong.getArgSpec().paramLabel();
        }
        if (wrong instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            // Only the first word, and no value: what follows a mistyped -P may be a password.
            String typed = unmatched.getUnmatched().get(0).split("=", -1)[0];
            boolean option = typed.startsWith("-");
            cause = (option
                            ? "Unknown option "
                            : command.subcommands().isEmpty() ? "Unexpected argument " : "Unknown command ")
                    + typed;
            Set<String> known = (option ? command.optionsMap() : command.subcommands()).keySet();
            remedy = Suggestions.nearest(typed, known)
                            .map(name -> "Did you mean " + name + "? ")
                            .orElse("")
                    + remedy;
        }
        return TrefoilException.badInput(Diagnostic.of("usage", cause, remedy));
    }

    /** Reads a constant by its name in lower case, and suggests the nearest for any other text. */
    private static <T extends Enum<T>> void choices(CommandLine line, Class<T> type) {
        Map<String, T> byName = new LinkedHashMap<>();
        EnumSet.allOf(type).forEach(constant -> byName.put(constant.name().toLowerCase(Locale.ROOT), constant));
        line.registerConverter(
                type,
                typed -> Optional.ofNullable(byName.get(typed.toLowerCase(Locale.ROOT)))
                        .orElseThrow(() -> new TypeConversionException(
                                typed + ". " + Suggestions.remedy(typed, byName.keySet()))));
    }

    static TrefoilException explained(Throwable failure) {
        if (failure instanceof TrefoilException known) {
            return known;
        }
        if (failure instanceof OutOfMemoryError) {
            return TrefoilException.runFailed(Diagnostic.of(
                    "out-of-memory", "Trefoil ran out of memory", "Give it more, as in TREFOIL_OPTS=-Xmx8g"));
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return TrefoilException.runFailed(Diagnostic.of(
                    "io-error",
                    "A file could not be read or written: " + failure.getMessage(),
                    "Check its path and permissions, and the free space"));
        }
        return TrefoilException.runFailed(Diagnostic.of(
                "internal-error",
                "Trefoil failed unexpectedly: " + Secrets.withoutCredentials(failure.toString()),
                "Report this, with the command and the graph"));
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"trefoil " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
