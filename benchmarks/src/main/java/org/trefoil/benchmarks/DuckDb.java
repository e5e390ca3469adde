package org.trefoil.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Times DuckDB's full recomputation of an ordinary job. */
final class DuckDb {
    private static final Path DRIVER = Bench.ROOT.resolve("benchmarks/target/duckdb/duckdb_jdbc.jar");

    private DuckDb() {}

    /**
     * Checks the rows against the original's last run, and adds the process's time to the results.
     *
     * @return the seconds of the statements alone, without the start of Java and the unpacking of the driver
     */
    static double measure(Bench bench, JobSite site) throws IOException {
        Path project = site.folder().resolve("duckdb");
        Path targets = Files.createDirectories(project.resolve("data-out"));
        Path script = JobCopy.JOBS.resolve("sql/" + site.job() + ".sql").toAbsolutePath();
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + DRIVER.toAbsolutePath();
        Launcher launcher = Launcher.java("-cp", classPath, DuckDbScript.class.getName());
        List<Double> statements = new ArrayList<>();
        Timing process = bench.median(() -> {
            Timing timing = launcher.time(project, script);
            statements.add(Double.valueOf(Files.readString(project.resolve(DuckDbScript.SECONDS))));
            return timing;
        });
        Path expected = site.original().targets();
        for (Path name : Folders.sizes(expected).keySet()) {
            Lines.require(lines(targets.resolve(name)) == lines(expected.resolve(name)), targets.resolve(name));
        }
        statements.sort(Comparator.naturalOrder());
        double seconds = statements.get(statements.size() / 2);
        String result = String.format(Locale.ROOT, "%.2f s in its statements", seconds);
        bench.results().add(site.label("DuckDB, in full"), process, result, "");
        return seconds;
    }

    private static long lines(Path file) throws IOException {
        long lines = 0;
        byte[] block = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (int length = in.read(block); length >= 0; length = in.read(block)) {
                for (int i = 0; i < length; i++) {
                    lines += block[i] == '\n' ? 1 : 0;
                }
            }
        }
        return lines;
    }
}
