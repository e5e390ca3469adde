package org.trefoil.runtime.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;

/** Ways of moving whole streams. */
public final class Ports {
    private Ports() {}

    /** Copies an input to an output, by name. Behind a gate, ports that get no rows need no edge. */
    public static void forward(Host host, int input, int output, boolean gated)
            throws IOException, InterruptedException {
        if (!gated) {
            Config.input(host, input);
            Config.output(host, output);
        }
        Row row = new Row();
        if (host.inputs().containsKey(input) && host.read(input, row)) {
            Fields fields = Fields.making(Config.input(host, input), Config.output(host, output));
            Row copy = new Row();
            do {
                host.write(output, fields.copy(row, copy.clear()));
            } while (host.read(input, row));
        }
    }

    /** Discards the inputs from {@code first} up to, but not including, {@code end}. */
    public static void drain(Host host, int first, int end) throws IOException, InterruptedException {
        Row row = new Row();
        for (int port : host.inputs().subMap(first, end).keySet()) {
            while (host.read(port, row)) {
                row.clear();
            }
        }
    }

    /** Runs each job in a thread of its own. The first failure stops the others. */
    @SuppressWarnings("FutureReturnValueIgnored") // The service hands the futures back as they finish.
    public static void atOnce(Host host, List<? extends Callable<Long>> jobs) throws IOException, InterruptedException {
        List<Thread> threads = new ArrayList<>();
        ExecutorCompletionService<Long> service = new ExecutorCompletionService<>(work -> {
            Thread thread = host.thread(work);
            threads.add(thread);
            thread.setDaemon(true);
            thread.start();
        });
        try {
            for (Callable<Long> job : jobs) {
                service.submit(job);
            }
            for (int i = 0; i < jobs.size(); i++) {
                service.take().get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new IOException(e.getCause());
        } finally {
            for (Thread thread : threads) {
                thread.interrupt();
            }
        }
    }
}
