package org.trefoil.runner.file;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.trefoil.document.Wildcards;
import org.trefoil.runner.core.Dictionary;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** What a reader's URL names: files, lists of them, wildcards, and URLs or contents on a port or in the dictionary. */
public final class SourceUrls {
    private static final Pattern INDIRECT = Pattern.compile("(port:\\$0\\.|dict:)(\\w+)(?::(source|discrete))?");

    /** A file, or else content that is already in memory. */
    public record Source(
            String name, @Nullable Path file, @Nullable Object content) {
        InputStream open(Charset charset) throws IOException {
            if (file != null) {
                return Files.newInputStream(file);
            }
            return new ByteArrayInputStream(
                    content instanceof byte[] bytes
                            ? bytes
                            : String.valueOf(content).getBytes(charset));
        }

        public String text(Charset charset, CodingErrorAction onError) throws IOException {
            try (InputStream in = open(charset)) {
                return charset.newDecoder()
                        .onMalformedInput(onError)
                        .onUnmappableCharacter(onError)
                        .decode(ByteBuffer.wrap(in.readAllBytes()))
                        .toString();
            } catch (CharacterCodingException e) {
                throw new Failure(name + " is not in the charset " + charset, e);
            }
        }
    }

    private final Run run;
    private final List<String> urls;
    private final List<Schema> inputs;
    private final Map<String, List<Source>> found = new HashMap<>();

    /** Files are looked for when the phase starts, as in the engine. */
    public SourceUrls(Setup setup, String url) {
        run = setup.run();
        inputs = setup.inputs();
        urls = split(url);
        for (String one : urls) {
            Matcher indirect = INDIRECT.matcher(one);
            if (!indirect.matches()) {
                run.path(Wildcards.masked(one));
                setup.atPhaseStart(() -> found.put(one, files(run, one)));
            } else if (indirect.group(1).startsWith("port")) {
                Keys.names(indirect.group(2), setup.input(0));
            }
        }
        if (!inputs.isEmpty() && urls.stream().noneMatch(one -> one.startsWith("port:"))) {
            throw new Refusal("an input edge that no port: URL reads");
        }
    }

    public List<Source> resolve(Ports ports) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String url : urls) {
            Matcher indirect = INDIRECT.matcher(url);
            if (!indirect.matches()) {
                sources.addAll(found.getOrDefault(url, List.of()));
                continue;
            }
            for (Object value : values(indirect.group(1), indirect.group(2), ports)) {
                if (value == null) {
                    throw new Failure(url + " has no value");
                }
                if (!"source".equals(indirect.group(3))) {
                    sources.add(new Source(url, null, value));
                    continue;
                }
                for (String one : split(value.toString())) {
                    sources.addAll(files(run, one));
                }
            }
        }
        return sources;
    }

    private List<?> values(String kind, String name, Ports ports) {
        if (kind.startsWith("port")) {
            int position = inputs.get(0).indexOf(name);
            return ports.input(0).stream().map(row -> row[position]).toList();
        }
        Object value = Dictionary.of(run).get(name);
        return value instanceof List<?> list ? list : Collections.singletonList(value);
    }

    /** The file that a URL names, which must exist, or those that its wildcards match, by name. */
    static List<Source> files(Run run, String url) throws IOException {
        String plain = Wildcards.masked(url);
        Path path = run.path(plain);
        if (plain.equals(url)) {
            if (!Files.isRegularFile(path)) {
                throw new Failure("The file " + run.graph().project().url(path) + " does not exist");
            }
            return List.of(new Source(path.toRealPath().toString(), path, null));
        }
        List<Source> sources = new ArrayList<>();
        for (Path file : Wildcards.files(path)) {
            sources.add(new Source(file.toRealPath().toString(), file, null));
        }
        return sources;
    }

    /** As in the engine, a blank behind a semicolon belongs to the name. */
    private static List<String> split(String urls) {
        return Arrays.stream(urls.split(";"))
                .map(String::stripTrailing)
                .filter(url -> !url.isEmpty())
                .toList();
    }
}
