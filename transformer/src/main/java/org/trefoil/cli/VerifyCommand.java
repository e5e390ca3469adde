package org.trefoil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Inputs;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.emit.TaskNodes;
import org.trefoil.report.English;
import org.trefoil.verify.Rewrite;
import org.trefoil.verify.TemporaryFolder;
import org.trefoil.verify.Verdict;
import org.trefoil.verify.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trefoil verify}. */
@Command(
        name = "verify",
        description = "Runs a rewritten graph against the original, on changing copies of your data.",
        footer = {
            "%nOne graph is made incremental, and several are merged. Nothing of yours is written to. Examples:",
            "  trefoil verify graph/load.grf --strategy magic --rounds 24",
            "  trefoil verify graph/orders.grf graph/returns.grf"
        })
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "GRAPH|DIR", arity = "1..*", description = "The original, or the batch in its order.")
    private List<Path> graphs;

    @Option(names = "--rounds", paramLabel = "N", description = "Default: 8, which is one of each kind of change.")
    private int rounds = 8;

    @Option(names = "--seed", paramLabel = "N", description = "Picks the changes. Default: 1.")
    private long seed = 1;

    @Option(names = "--keep", description = "Keep the scratch copy.")
    private boolean keep;

    @Option(names = "--components", paramLabel = "stock|plugin", description = "As for incremental and merge.")
    private TaskNodes.Form components = TaskNodes.Form.STOCK;

    @Option(names = "--settings", paramLabel = "FILE", description = "As for incremental and merge.")
    private @Nullable Path settings;

    @Mixin
    private DerivationOptions derivation;

    @Mixin
    private SharingOptions sharing;

    @Mixin
    private ProjectOptions project;

    @Mixin
    private EngineOption engine;

    @Override
    public Integer call() throws IOException {
        if (rounds < 1) {
            throw TrefoilException.badInput(Diagnostic.of("usage", "--rounds is " + rounds, "Give at least 1"));
        }
        PrintWriter out = spec.commandLine().getOut();
        Verification.Options options = new Verification.Options(engine.engine(), rounds, seed);
        Rewrite rewrite = rewrite(out);
        Verdict verdict;
        try (TemporaryFolder scratch = new TemporaryFolder("trefoil-verify-", keep)) {
            if (keep) {
                out.println("The scratch copy is " + scratch.path());
            }
            verdict = Verification.run(rewrite, options, scratch.path(), out::println);
        }
        print(verdict, out);
        if (!verdict.agrees()) {
            throw TrefoilException.runFailed(Diagnostic.of(
                    "results-differ",
                    "The rewritten graph does not give what the original does",
                    "Check your declarations. If they hold, do not use the rewritten graph, and report this"));
        }
        out.println("No difference in " + English.count(verdict.compared(), "round") + ".");
        return 0;
    }

    private Rewrite rewrite(PrintWriter out) {
        Inputs inputs = settings == null ? project.inputs() : project.inputs().withSettings(settings);
        boolean batch = graphs.size() > 1 || Files.isDirectory(graphs.get(0));
        refuseOptionsOf(batch ? "derivation" : "sharing", batch ? "one graph" : "a batch");
        if (batch) {
            return Rewrite.of(Trefoil.merge(sharing.request(graphs, inputs, components, false), Monitor.SILENT));
        }
        IncrementalResult result =
                Trefoil.incremental(derivation.request(graphs.get(0), inputs, components), Monitor.SILENT);
        if (!result.gains()) {
            out.println("Nothing can be gained: the derived graph does the same work as the original.");
        }
        return Rewrite.of(result);
    }

    private void refuseOptionsOf(String mixin, String meantFor) {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (Objects.requireNonNull(spec.mixins().get(mixin)).optionsMap().containsKey(option.longestName())) {
                throw TrefoilException.badInput(
                        Diagnostic.of("usage", option.longestName() + " is for " + meantFor, "Leave it out"));
            }
        }
    }

    private static void print(Verdict verdict, PrintWriter out) {
        for (Verdict.Difference difference : verdict.differences()) {
            out.println();
            out.println(difference.target() + " " + difference.problem());
            difference.missing().forEach(row -> out.println("  original:  " + row));
            difference.extra().forEach(row -> out.println("  rewritten: " + row));
        }
        out.println();
        verdict.notes().forEach(out::println);
    }
}
