package org.trefoil.emit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.JarName;
import org.trefoil.runtime.clover.OpenState;

/** The jar that stock task nodes run, and the inline Java through which they reach it. */
public final class RuntimeJar {
    /** For the node that opens the state. The jar sees only the JDK, so no other version of it can get in. */
    static final String LOADER = """
            import java.net.*;
            import java.nio.file.*;

            // Checks Trefoil's runtime and opens the state with it.
            public class TrefoilLoader extends org.jetel.component.AbstractGenericTransform {
            	URLClassLoader classes;
            	AutoCloseable state;

            	public void execute() throws Exception {
            		free();
            		Path jar = getFile(getProperties().getProperty("%s")).toPath().toAbsolutePath();
            		if (!Files.isRegularFile(jar) || !java.util.HexFormat.of().formatHex(java.security.MessageDigest
            				.getInstance("SHA-256").digest(Files.readAllBytes(jar))).equals(getProperties().getProperty("%s"))) {
            			throw new Exception(String.format("%%s is missing or altered. Restore it, or derive the graph again.", jar));
            		}
            		classes = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            		state = (AutoCloseable) classes.loadClass("%s")
            				.getConstructor(Object.class, Object.class).newInstance(getComponent(), this);
            	}

            	public void free() {
            		try (AutoCloseable last = classes; AutoCloseable first = state) {
            			state = null;
            		} catch (Exception e) {
            			throw new IllegalStateException(e);
            		}
            	}
            }
            """.formatted(Attributes.JAR, Attributes.JAR_DIGEST, OpenState.class.getName());

    /** For every other task. */
    static final String CALLER = """
            public class TrefoilTask extends org.jetel.component.AbstractGenericTransform {
            	public void execute() {
            		((java.util.function.Consumer) java.util.Objects.requireNonNull(
            				getGraph().getDictionary().getValue("%s"), "No state is open.")).accept(getComponent());
            	}
            }
            """.formatted(Attributes.STATE_ENTRY);

    private static final byte[] CONTENT = read();
    private static final String DIGEST = Digest.exact(CONTENT);

    /** Relative to the project. */
    private static final String URL = "lib/" + JarName.of(DIGEST);

    private RuntimeJar() {}

    /** What {@link #LOADER} reads. */
    static Map<String, String> attributes() {
        return Map.of(Attributes.JAR, URL, Attributes.JAR_DIGEST, DIGEST);
    }

    public static boolean isLoadedBy(byte[] graph) {
        return new String(graph, StandardCharsets.ISO_8859_1).contains(URL);
    }

    /** Where a project's graphs look for it. */
    public static Path in(Path project) {
        return project.resolve(URL);
    }

    public static byte[] content() {
        return CONTENT.clone();
    }

    private static byte[] read() {
        try (InputStream in = RuntimeJar.class.getResourceAsStream("trefoil-runtime.jar")) {
            return Objects.requireNonNull(in, "The build lacks the runtime's jar")
                    .readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
