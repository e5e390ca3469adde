package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The source folder of an ordinary job, as it changes from one night to the next. */
final class Nights {
    private static final double USUAL_SHARE = 0.001;

    private final OrdinaryJob job;
    private final int rows;
    private final long seed;
    private final Path folder;
    private final List<SourceFile> files;
    private final Random random;

    /** Writes the first night's files. */
    Nights(OrdinaryJob job, int rows, long seed, Path folder) throws IOException {
        this.job = job;
        this.rows = rows;
        this.seed = seed;
        this.folder = folder;
        files = new ArrayList<>(job.sources(rows));
        random = new Random(seed);
        write();
    }

    static String usualName(OrdinaryJob job) {
        return job == OrdinaryJob.DAILY ? "one new file" : "0.1% mixed changes";
    }

    Path folder() {
        return folder;
    }

    void usual() throws IOException {
        if (job == OrdinaryJob.DAILY) {
            files.add(SourceFiles.requests(rows, files.size()));
            write();
        } else {
            mixed(USUAL_SHARE);
        }
    }

    /** Each file's part is rounded at random, so a small one changes on some nights only. The first always changes. */
    void mixed(double share) throws IOException {
        int least = 1;
        for (SourceFile file : files) {
            file.change(Math.max(least, (int) (file.rows() * share + random.nextDouble())), random);
            least = 0;
        }
        write();
    }

    void updateAll() throws IOException {
        files.forEach(SourceFile::updateAll);
        write();
    }

    private void write() throws IOException {
        for (SourceFile file : files) {
            file.write(folder, seed);
        }
    }
}
