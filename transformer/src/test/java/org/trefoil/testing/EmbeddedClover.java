package org.trefoil.testing;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;

/** The real engine inside this process, so that hundreds of runs pay for one start-up. It relays warnings and errors after each run. */
public final class EmbeddedClover implements Engine {
    private static final StringWriter LOG = new StringWriter();
    private static @Nullable ClassLoader loaded;

    private static synchronized ClassLoader loader() throws IOException, ReflectiveOperationException {
        if (loaded == null) {
            List<URL> jars = new ArrayList<>();
            for (File jar : requireNonNull(Clover.home().resolve("lib").toFile().listFiles())) {
                jars.add(jar.toURI().toURL());
            }
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
            Object loggers = MethodUtils.invokeStaticMethod(
                    loader.loadClass("org.apache.log4j.LogManager"), "getLoggerRepository");
            MethodUtils.invokeMethod(loggers, "setThreshold", "WARN");
            loader.loadClass("org.jetel.graph.runtime.EngineInitializer")
                    .getMethod("initEngine", String.class, String.class, String.class)
                    .invoke(null, Clover.home().resolve("plugins").toString(), null, null);
            Object root = MethodUtils.invokeMethod(loggers, "getRootLogger");
            MethodUtils.invokeMethod(root, "removeAllAppenders");
            MethodUtils.invokeMethod(
                    root,
                    "addAppender",
                    loader.loadClass("org.apache.log4j.WriterAppender")
                            .getConstructor(loader.loadClass("org.apache.log4j.Layout"), Writer.class)
                            .newInstance(
                                    loader.loadClass("org.apache.log4j.SimpleLayout")
                                            .getConstructor()
                                            .newInstance(),
                                    LOG));
            loaded = loader;
        }
        return loaded;
    }

    /** Skips the calling test if there is no engine. */
    public EmbeddedClover() {
        Clover.home();
    }

    @Override
    public void run(Job job, Consumer<String> log) {
        run(job, log, List.of(() -> {}));
    }

    /** Loads the graph once, as a Server may, and runs it after each of the changes. */
    public void run(Job job, Consumer<String> log, List<Runnable> changes) {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (InputStream file = Files.newInputStream(job.graph())) {
            ClassLoader loader = loader();
            Thread.currentThread().setContextClassLoader(loader);
            Object context = loader.loadClass("org.jetel.graph.runtime.GraphRuntimeContext")
                    .getConstructor()
                    .newInstance();
            Properties parameters = new Properties();
            parameters.putAll(job.parameters());
            MethodUtils.invokeMethod(
                    context, "setContextURL", job.project().toUri().toURL());
            Object jobType = MethodUtils.invokeStaticMethod(
                    loader.loadClass("org.jetel.graph.JobType"),
                    "baseTypeFromFileName",
                    job.graph().toString());
            MethodUtils.invokeMethod(context, "setJobType", jobType);
            MethodUtils.invokeMethod(context, "setUseJMX", false);
            MethodUtils.invokeMethod(context, "setBatchMode", changes.size() > 1);
            MethodUtils.invokeMethod(context, "addAdditionalProperties", parameters);
            Object graph = MethodUtils.invokeStaticMethod(
                    loader.loadClass("org.jetel.graph.TransformationGraphXMLReaderWriter"), "loadGraph", file, context);
            try {
                for (Runnable change : changes) {
                    change.run();
                    Object future = MethodUtils.invokeStaticMethod(
                            loader.loadClass("org.jetel.main.runGraph"), "executeGraph", graph, context);
                    Object result = ((Future<?>) future).get();
                    if (!result.toString().equals("FINISHED_OK")) {
                        throw failed(MethodUtils.invokeMethod(
                                MethodUtils.invokeMethod(graph, "getWatchDog"), "getErrorMessage"));
                    }
                }
            } finally {
                MethodUtils.invokeMethod(graph, "free");
            }
        } catch (IOException | ReflectiveOperationException | ExecutionException e) {
            throw failed(org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed(e);
        } finally {
            Thread.currentThread().setContextClassLoader(own);
            LOG.toString().lines().forEach(log);
            LOG.getBuffer().setLength(0);
        }
    }

    private static TrefoilException failed(Object cause) {
        return TrefoilException.runFailed(Diagnostic.of("run-failed", String.valueOf(cause), "See the graph"));
    }
}
