package org.trefoil.engine;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jetel.component.AbstractGenericTransform;
import org.jspecify.annotations.Nullable;

/**
 * The inline code of a stock node that opens the state. The engine compiles inline code twice in every run, so the
 * tasks' source stands in another attribute. This class compiles it once, and keeps the classes in the temporary
 * folder. Only a file of the same account is ever loaded from there.
 */
public final class TrefoilLoader extends AbstractGenericTransform {
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    private @Nullable AbstractGenericTransform state;

    @Override
    public void execute() throws Exception {
        free();
        String source = getComponent().getAttributes().getProperty("trefoilSource");
        File engine = new File(AbstractGenericTransform.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Object> inputs =
                List.of(source, engine, engine.lastModified(), Runtime.version(), System.getProperty("user.name"));
        byte[] digest =
                MessageDigest.getInstance("SHA-256").digest(inputs.toString().getBytes(StandardCharsets.UTF_8));
        Path kept = Path.of(
                System.getProperty("java.io.tmpdir"),
                "trefoil-" + HexFormat.of().formatHex(digest) + ".classes");
        if (!read(kept)) {
            compile(source, engine.getParentFile());
            write(kept);
        }
        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                ByteArrayOutputStream code = classes.get(name);
                return code == null ? super.findClass(name) : defineClass(name, code.toByteArray(), 0, code.size());
            }
        };
        state = (AbstractGenericTransform)
                loader.loadClass("TrefoilState").getConstructor().newInstance();
        state.setNode(getComponent());
        state.execute();
    }

    private boolean read(Path kept) {
        try {
            Path own = Files.createTempFile("trefoil-", ".temp");
            Object account = Files.getOwner(own);
            Files.delete(own);
            if (!Files.isRegularFile(kept, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(kept, LinkOption.NOFOLLOW_LINKS).equals(account)) {
                return false;
            }
            try (DataInputStream in = new DataInputStream(new GZIPInputStream(Files.newInputStream(kept)))) {
                while (in.readBoolean()) {
                    open(in.readUTF()).write(in.readNBytes(Math.max(0, in.readInt())));
                }
                // Reading the end checks the checksum.
                return in.read() < 0;
            }
        } catch (IOException damaged) {
            return false;
        }
    }

    private void write(Path kept) {
        try {
            Path own = Files.createTempFile("trefoil-", ".temp");
            try {
                try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(own)))) {
                    for (Map.Entry<String, ByteArrayOutputStream> each : classes.entrySet()) {
                        out.writeBoolean(true);
                        out.writeUTF(each.getKey());
                        out.writeInt(each.getValue().size());
                        each.getValue().writeTo(out);
                    }
                    out.writeBoolean(false);
                }
                Files.move(own, kept, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(own);
            }
        } catch (IOException e) {
            getLogger().warn("The compiled tasks could not be kept, so the next run compiles them again: " + e);
        }
    }

    private OutputStream open(String name) {
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        classes.put(name, code);
        return code;
    }

    /** @param libraries the folder of the engine's jars */
    private void compile(String source, File libraries) throws IOException {
        StringBuilder classPath = new StringBuilder(System.getProperty("java.class.path"));
        for (File jar : Objects.requireNonNull(libraries.listFiles())) {
            if (jar.getName().endsWith(".jar")) {
                classPath.append(File.pathSeparator).append(jar);
            }
        }
        JavaFileObject unit = new SimpleJavaFileObject(URI.create("TrefoilState.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean lenient) {
                return source;
            }
        };
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter errors = new StringWriter();
        classes.clear();
        try (JavaFileManager files =
                new ForwardingJavaFileManager<>(compiler.getStandardFileManager(null, null, null)) {
                    @Override
                    public JavaFileObject getJavaFileForOutput(
                            Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                        return new SimpleJavaFileObject(URI.create(name), kind) {
                            @Override
                            public OutputStream openOutputStream() {
                                return open(name);
                            }
                        };
                    }
                }) {
            List<String> options = List.of("-cp", classPath.toString(), "-proc:none", "-XDstringConcat=inline");
            if (!compiler.getTask(errors, files, null, options, null, List.of(unit))
                    .call()) {
                throw new IOException("The tasks do not compile on this engine: " + errors);
            }
        }
    }

    /** The engine calls this after every run, also a failed one. */
    @Override
    public void free() {
        if (state != null) {
            state.free();
        }
    }
}
