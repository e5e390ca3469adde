package org.trefoil.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.trefoil.api.IncrementalRequest;
import org.trefoil.api.IncrementalResult;
import org.trefoil.api.Inputs;
import org.trefoil.api.MergeRequest;
import org.trefoil.api.MergeResult;
import org.trefoil.api.Monitor;
import org.trefoil.api.Trefoil;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.read.GraphReader;
import org.trefoil.merge.result.Match;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.verify.Bags;
import org.trefoil.verify.H2File;

/** Rewrites the example projects, runs them beside their originals and compares the results. */
public final class Demo {
    private static final Change CHANGE = new Change(Change.Kind.MIXED, 0.01);
    private static final Change SALES_CHANGE = new Change(Change.Kind.MIXED, 0.001);
    private static final int SALES_PER_CUSTOMER = 50;
    private static final int MOST_SALES = 3_000_000;
    private static final Map<String, String> FULL_LOAD = Map.of("DATAOUT_DIR", "./full-load");
    private static final String ROW = "  %-34s %15s %15s %9s";

    private final Engine engine;
    private final Path folder;
    private final Consumer<String> out;

    /** @param folder empty, and the only place that is written to */
    public Demo(Engine engine, Path folder, Consumer<String> out) {
        this.engine = engine;
        this.folder = folder;
        this.out = out;
    }

    /** @throws TrefoilException if a graph fails, or results differ */
    public void run(int customers) throws IOException {
        totals(new SalesData(Math.min(customers * SALES_PER_CUSTOMER, MOST_SALES), customers));
        cleansing(new CustomerData(customers, 1, 1));
        merge();
    }

    private void totals(SalesData data) throws IOException {
        Path project = ExampleProjects.unpack(ExampleProjects.SALES_TOTALS, folder);
        Path sources = project.resolve("data-in");
        Path original = project.resolve("graph/totals.grf");
        out.accept("");
        out.accept(count(data.sales()) + " sales are sorted, joined with " + count(data.customers())
                + " customers and added up, from files");
        out.accept("to a file. Trefoil derives the incremental form of totals.grf, with nothing declared:");
        Job incremental = new Job(derive(IncrementalRequest.of(original)), project);
        data.write(sources, SALES_CHANGE);
        time("First load, by the derived graph", incremental);
        data.write(sources, Change.NONE);
        out.accept("  Now 0.1% of the sales and of the customers are inserted, updated or deleted.");
        double full = time("Original graph", new Job(original, project, FULL_LOAD));
        double fast = time("Derived graph", incremental);

        requireEqual(
                Files.mismatch(project.resolve("full-load/totals.txt"), project.resolve("data-out/totals.txt")) < 0);
        out.accept("");
        out.accept("Both files hold the same bytes. " + speed(full / fast));
    }

    private void cleansing(CustomerData data) throws IOException {
        Path project = ExampleProjects.unpack(ExampleProjects.CUSTOMER_DIMENSION, folder);
        Path sources = project.resolve("data-in");
        Path original = project.resolve("graph/to-warehouse.grf");
        data.writeYesterday(sources, CHANGE);
        out.accept("");
        out.accept(count(data.customers()) + " customers are cleansed, joined with their addresses and states, and");
        out.accept("loaded into an H2 table. Trefoil derives the incremental form of " + original.getFileName() + ":");
        Inputs inputs = Inputs.DEFAULT.withSettings(project.resolve("warehouse.xml"));
        Job incremental = new Job(derive(IncrementalRequest.of(original).withInputs(inputs)), project);
        out.accept(String.format(Locale.ROOT, ROW, "", "Phones cleansed", "Addresses", "Seconds"));
        timeCleansing("First load, by the derived graph", incremental);
        data.writeToday(sources);
        out.accept("  Now 1% of the customers and of the addresses are inserted, updated or deleted.");
        double full = timeCleansing("Original graph", new Job(original, project, FULL_LOAD));
        double fast = timeCleansing("Derived graph", incremental);

        List<List<String>> expected = warehouse(project.resolve("full-load"));
        requireEqual(Bags.equal(expected, warehouse(project.resolve("data-out"))));
        out.accept("");
        out.accept("Both tables hold the same " + count(expected.size()) + " rows. " + speed(full / fast));
    }

    private void merge() throws IOException {
        Path project = ExampleProjects.unpack(ExampleProjects.PREMIUM_AND_OVERDUE, folder);
        List<Path> batch = List.of(project.resolve("graph/premium.grf"), project.resolve("graph/overdue.grf"));
        out.accept("");
        out.accept(
                "premium.grf and overdue.grf both join orders with customers, but the second joins the bills first.");
        out.accept("Trefoil merges them:");
        MergeResult merged = Trefoil.merge(MergeRequest.of(batch), Monitor.SILENT);
        merged.outputs().write();
        for (Match match : merged.matches()) {
            String stages =
                    match.stages().stream().map(nodes -> nodes.get(0).name()).collect(Collectors.joining(", "));
            String rules = match.rules().isEmpty() ? "" : " (after " + String.join(", ", match.rules()) + ")";
            out.accept("  common " + match.kind().name().toLowerCase(Locale.ROOT) + ": " + stages + rules);
        }
        batch.forEach(graph -> engine.run(new Job(graph, project, Map.of("DATAOUT_DIR", "./batch")), line -> {}));
        merged.toRun().forEach(graph -> engine.run(new Job(graph, project), line -> {}));
        int rows = 0;
        for (String target : List.of("premium.txt", "overdue.txt")) {
            List<String> expected = Files.readAllLines(project.resolve("batch/" + target));
            requireEqual(Bags.equal(expected, Files.readAllLines(project.resolve("data-out/" + target))));
            rows += expected.size();
        }
        out.accept("");
        out.accept("The merged graph has " + nodes(merged.toRun()) + " nodes for the batch's " + nodes(batch)
                + ", and writes the same " + count(rows) + " rows.");
    }

    /** Writes the derived graph, shows the decisions, and returns its file. */
    private Path derive(IncrementalRequest request) {
        IncrementalResult derived = Trefoil.incremental(request, Monitor.SILENT);
        derived.outputs().write();
        derived.decisions()
                .forEach(decision -> out.accept("  " + decision.choice() + ": " + String.join(", ", decision.nodes())));
        out.accept("");
        return request.output();
    }

    private static int nodes(List<Path> graphs) {
        return graphs.stream()
                .mapToInt(graph -> GraphReader.read(graph).nodes().size())
                .sum();
    }

    private static List<List<String>> warehouse(Path folder) throws IOException {
        H2File database = new H2File(folder.resolve("warehouse"), "", "sa", "");
        return database.rows(database.tables().stream()
                .filter(table -> table.name().equals("CUSTOMER_DIMENSION"))
                .findFirst()
                .orElseThrow());
    }

    private double time(String title, Job job) {
        double seconds = seconds(job, line -> {});
        out.accept(String.format(Locale.ROOT, "  %-34s %9.2f s", title, seconds));
        return seconds;
    }

    private double timeCleansing(String title, Job job) {
        CleansingCount cleansed = new CleansingCount();
        double seconds = seconds(job, cleansed);
        String shown = String.format(Locale.ROOT, "%.2f", seconds);
        out.accept(
                String.format(Locale.ROOT, ROW, title, count(cleansed.phones()), count(cleansed.addresses()), shown));
        return seconds;
    }

    private double seconds(Job job, Consumer<String> log) {
        long start = System.nanoTime();
        engine.run(job, log);
        return (System.nanoTime() - start) / 1e9;
    }

    private static void requireEqual(boolean equal) {
        if (!equal) {
            throw TrefoilException.runFailed(Diagnostic.of(
                    "results-differ", "The rewritten graph does not give what the original does", "Report this"));
        }
    }

    private static String speed(double ratio) {
        return String.format(Locale.ROOT, "The derived graph was %.1f times as fast.", ratio);
    }

    private static String count(long amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }
}
