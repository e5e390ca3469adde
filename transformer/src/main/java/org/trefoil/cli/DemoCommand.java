package org.trefoil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.trefoil.demo.Demo;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.verify.TemporaryFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code trefoil demo}. */
@Command(
        name = "demo",
        description = "Shows two incremental loads and a merge on made-up data, in a temporary folder.",
        footer = {"%nExamples:", "  trefoil demo", "  trefoil demo --engine clover --rows 200000 --keep"})
final class DemoCommand implements Callable<Integer> {
    private static final int FEWEST_ROWS = 100;
    private static final int MOST_ROWS = 10_000_000;
    private static final int ROWS = 20_000;

    /** Enough to outweigh the engine's start-up and the compiling of inline Java. */
    private static final int ROWS_ON_CLOVER = 150_000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "The customers, on whom the other rows depend. Default: 20000, or 150000 on Clover.")
    private @Nullable Integer wantedRows;

    @Option(names = "--keep", description = "Keep the folder, with its graphs and data.")
    private boolean keep;

    @Mixin
    private EngineOption engine;

    @Override
    public Integer call() throws IOException {
        Engine chosen = engine.engine();
        int rows = Objects.requireNonNullElse(wantedRows, chosen instanceof BuiltinEngine ? ROWS : ROWS_ON_CLOVER);
        if (rows < FEWEST_ROWS || rows > MOST_ROWS) {
            throw TrefoilException.badInput(
                    Diagnostic.of("usage", "--rows is " + rows, "Give from " + FEWEST_ROWS + " to " + MOST_ROWS));
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println(chosen instanceof BuiltinEngine ? "Graphs run on the built-in runner." : "Graphs run on Clover.");
        try (TemporaryFolder folder = new TemporaryFolder("trefoil-demo-", keep)) {
            new Demo(chosen, folder.path(), out::println).run(rows);
            if (keep) {
                out.println();
                out.println("The projects are in " + folder.path());
            }
        }
        return 0;
    }
}
