package org.trefoil.runner;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.ReadOptions;
import org.trefoil.document.Secrets;
import org.trefoil.document.read.GraphReader;

/** A real Clover engine, run as a child process in the project's folder. */
public final class CloverEngine implements Engine {
    private static final Pattern STACK_FRAME = Pattern.compile("\\s+(?:at \\S+\\(.*\\)|\\.\\.\\. \\d+ more)");
    private static final List<String> INHERITED = List.of("user.timezone", "user.language", "user.country");

    /** What CTL prints, and the engine's own warnings. The layout is the engine's, which hides passwords in URLs. */
    private static final Map<String, String> LOGGING = Map.of(
            "log4j.rootLogger", "WARN, console",
            "log4j.logger.org.jetel.ctl.TLCompiler", "INFO",
            "log4j.appender.console", "org.apache.log4j.ConsoleAppender",
            "log4j.appender.console.layout", "org.jetel.logger.SafeLogLayout",
            "log4j.appender.console.layout.ConversionPattern", "%p [%t] %m%n");

    private final Path home;

    /** @param home the folder that holds the engine's {@code lib} and {@code plugins} */
    public CloverEngine(Path home) {
        this.home = home.toAbsolutePath();
        if (!Files.isDirectory(home.resolve("lib")) || !Files.isDirectory(home.resolve("plugins"))) {
            throw TrefoilException.badInput(Diagnostic.of(
                    "no-engine",
                    "There is no Clover engine in " + home,
                    "Set CLOVER_HOME to the folder that holds its lib and plugins, or use --engine builtin"));
        }
    }

    /** The engine that CLOVER_HOME names, if that is set. */
    public static Optional<CloverEngine> fromEnvironment() {
        return Optional.ofNullable(System.getenv("CLOVER_HOME"))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> new CloverEngine(Path.of(folder)));
    }

    @Override
    public void run(Job job, Consumer<String> log) {
        Graph graph = GraphReader.read(job.graph(), Project.at(job.project()), ReadOptions.tolerant(job.parameters()));
        Secrets secrets = Secrets.of(List.of(graph), job.parameters());
        int exitCode;
        try {
            Path settings = Files.createTempDirectory("trefoil-");
            try {
                ProcessBuilder builder = new ProcessBuilder(command(graph.file(), job.parameters(), settings))
                        .directory(job.project().toFile())
                        .redirectErrorStream(true);
                exitCode = relay(builder.start(), line -> log.accept(secrets.hide(line)));
            } finally {
                PathUtils.deleteDirectory(settings);
            }
        } catch (IOException e) {
            throw failed(
                    job,
                    "The engine could not be run: " + e.getMessage(),
                    "Check CLOVER_HOME and the project's folder");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed(job, "The run was interrupted", "Run the graph again");
        }
        if (exitCode != 0) {
            throw failed(job, "The engine ended with exit code " + exitCode, "Its log gives the cause");
        }
    }

    /** Parameters go in a folder that only its owner can read, as a command line is public. */
    private List<String> command(Path graph, Map<String, String> parameters, Path settings) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        INHERITED.stream()
                .filter(name -> !System.getProperty(name, "").isEmpty())
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.addAll(List.of("-cp", home.resolve("lib") + File.separator + "*", "org.jetel.main.runGraph"));
        command.addAll(List.of("-plugins", home.resolve("plugins").toString(), "-noJMX"));
        command.addAll(List.of("-logcfg", store(LOGGING, settings.resolve("log.properties"))));
        command.addAll(List.of("-cfg", store(parameters, settings.resolve("parameters.properties")), graph.toString()));
        return command;
    }

    private static String store(Map<String, String> values, Path file) throws IOException {
        Properties properties = new Properties();
        properties.putAll(values);
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
        return file.toString();
    }

    private static int relay(Process engine, Consumer<String> log) throws IOException, InterruptedException {
        Thread stopper = new Thread(engine::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        try (BufferedReader output = engine.inputReader()) {
            engine.getOutputStream().close();
            output.lines()
                    .filter(line ->
                            !line.isBlank() && !STACK_FRAME.matcher(line).matches())
                    .forEach(log);
            return engine.waitFor();
        } finally {
            engine.destroy();
            Runtime.getRuntime().removeShutdownHook(stopper);
        }
    }

    private static TrefoilException failed(Job job, String cause, String remedy) {
        return TrefoilException.runFailed(
                Diagnostic.of("run-failed", cause, remedy).in(job.graph()));
    }
}
