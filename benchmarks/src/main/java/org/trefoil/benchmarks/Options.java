package org.trefoil.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.incremental.Strategy;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The sizes and choices that scenarios share. */
final class Options {
    @Option(names = "--rows", description = "The rows of the largest source.")
    int rows = 100_000;

    @Option(names = "--per-address", description = "The customers at each address.")
    int customersPerAddress = 1;

    @Option(names = "--components", split = ",", description = "stock, plugin or both.")
    List<Form> forms = List.of(Form.STOCK, Form.PLUGIN);

    @Option(names = "--strategy", description = "How graphs are derived, where the scenario does not say.")
    Strategy strategy = Strategy.AUTO;

    @Option(names = "--repeats", description = "How often a short run is timed. The median counts.")
    int repeats = 3;

    @Option(names = "--heap", paramLabel = "MB", description = "A limit for the engine's heap.")
    Optional<Integer> heap = Optional.empty();

    @Option(
            names = "--derived-heap",
            paramLabel = "MB",
            description = "The same for the derived graphs of `ordinary` and `nights` alone.")
    Optional<Integer> derivedHeap = Optional.empty();

    @Option(
            names = "--jobs",
            split = ",",
            paramLabel = "JOB",
            showDefaultValue = Visibility.NEVER,
            description =
                    "Any of: ${COMPLETION-CANDIDATES}. Default: the first six for `ordinary`, star for `nights`, and the paper's job for `kills`.")
    List<OrdinaryJob> jobs = List.of();

    @Option(
            names = "--work",
            split = ",",
            description = "What `ordinary` times. The numbers are percents of changed rows.")
    List<Work> work = List.of(Work.values());

    @Option(names = "--nights", description = "How many runs follow the first in `nights`.")
    int nights = 100;

    @Option(names = "--percents", split = ",", description = "The sweep's shares of inserted rows.")
    List<Double> percents = List.of(0.1, 1.0, 10.0, 50.0);

    @Option(names = "--chart", description = "Where the sweep's chart goes.")
    Path chart = Path.of("sweep.svg");

    @Option(names = "--examples", paramLabel = "DIR", description = "A project, such as the engine's SimpleExamples.")
    Optional<Path> examples = Optional.empty();

    @Option(names = "--kills", description = "How many runs are killed.")
    int kills = 100;

    @Option(
            names = "--small-disk",
            paramLabel = "DIR",
            description = "An empty file system of at most 256 MB, to be filled. Default: a limit on file sizes.")
    Optional<Path> smallDisk = Optional.empty();

    @Option(names = "--seed", description = "Fixes the data and all random choices.")
    long seed = 1;

    @Option(names = "--keep", description = "Keep the graphs and their data.")
    boolean keep;

    List<OrdinaryJob> jobsOr(List<OrdinaryJob> usual) {
        return jobs.isEmpty() ? usual : jobs;
    }
}
