package org.trefoil.runtime.file;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Row;
import org.trefoil.runtime.store.Hash;

/**
 * The records in the files of a FLAT_FILE_READER, found without parsing them. Their ordinals count from 0 through all
 * files. The reader gives one row or error row for each, or fails, provided that each has passed {@link #extract}, now or in an
 * earlier run under the same hash.
 */
public final class SourceFiles implements Closeable {
    private static final int MOST_RECORDS = 2_000_000_000;

    private final FileFormat format;
    private final List<Path> paths;
    private final Grammar grammar;
    private final Splitter splitter;
    private final AutoFields autoFields;

    // What the last digest found.
    private final List<SourceFile> files = new ArrayList<>();
    private Blocks blocks = new Blocks();
    private long formatSeed;
    private int count;

    /** The file of the record that was asked for last. */
    private int current;

    private SourceFiles(FileFormat format, List<Path> paths) {
        this.format = format;
        this.paths = paths;
        grammar = new Grammar(format);
        splitter = new Splitter(format, grammar);
        autoFields = new AutoFields(format.kinds);
    }

    /** Null unless the URL names only plain local files, and the parameters leave a format that is understood. */
    public static @Nullable SourceFiles open(Host host) {
        List<Path> paths = LocalFiles.of(host, url(host));
        try {
            return paths == null
                    ? null
                    : new SourceFiles(new FileFormat(name -> Config.text(host, name), host.readerCharset()), paths);
        } catch (FileFormat.Unsupported e) {
            return null;
        }
    }

    /** The rows on the reader's port with which it reads what its own URL names. */
    public static List<String> urls(Host host) {
        return List.of(url(host));
    }

    /** Whether a reader takes this URL from its port as it would from its attribute. */
    public static boolean passesByPort(String url) {
        for (String part : LocalFiles.parts(url)) {
            if (part.matches("(?is)(.*\\()?\\s*(port|dict|request|response):.*")) {
                return false;
            }
        }
        return true;
    }

    private static String url(Host host) {
        Config.required(host, Attributes.FILE);
        String url = Config.text(host, Attributes.FILE);
        if (!passesByPort(url)) {
            throw new TaskException(
                    Attributes.FILE, "it names a port or the dictionary. Name files, or derive the graph again.");
        }
        return url;
    }

    /**
     * Gives the hash of each record, in order. It stands for the record's bytes, the format, and the values of the
     * autofilled fields. Returns false if the files are seen to be irregular.
     */
    public boolean digest(long seed, LongConsumer each) throws IOException {
        byte[] description = format.description.getBytes(StandardCharsets.UTF_8);
        formatSeed = Hash.of(seed, description, 0, description.length);
        files.clear();
        blocks = new Blocks();
        count = 0;
        Window window = new Window();
        int toSkip = format.skipRows;
        for (Path path : paths) {
            File file = path.toFile();
            String name = autoFields.namesFiles() || format.errorFields > 4 ? sourceName(file) : "";
            try (FileChannel channel = FileChannel.open(path)) {
                long size = file.length();
                long modified = file.lastModified();
                window.moveTo(0);
                int skipped = skip(channel, window, format.header) < 0 ? -1 : skip(channel, window, toSkip);
                if (skipped < 0 || name == null) {
                    return false;
                }
                toSkip -= skipped;
                SourceFile source = new SourceFile(path, name, size, modified, count, skipped);
                files.add(source);
                if (!digest(channel, window, source, each)) {
                    return false;
                }
            } catch (NoSuchFileException e) {
                return false;
            }
        }
        return true;
    }

    /** Null if the engine might put escapes into it. */
    private static @Nullable String sourceName(File file) throws IOException {
        String both = file.getAbsolutePath().concat(file.getCanonicalPath());
        return both.matches("[\\p{L}\\w+()./\\\\:=,~-]*") ? file.getCanonicalPath() : null;
    }

    /** Returns how many whole records it has passed, or -1 if one is irregular. */
    private int skip(FileChannel channel, Window window, int records) throws IOException {
        int skipped = 0;
        while (skipped < records && !(window.eof && window.at == window.limit)) {
            int found = window.at == window.limit
                    ? Grammar.OPEN
                    : grammar.skipped(window.data, window.at, window.limit, window.eof);
            if (found == Grammar.OPEN && !window.eof) {
                if (!window.slide(channel)) {
                    return -1;
                }
                continue;
            }
            int end = found == Grammar.OPEN ? window.limit : found;
            if (found == Grammar.IRREGULAR || !isText(window.data, window.at, end)) {
                return -1;
            }
            window.at = end;
            skipped += found == Grammar.OPEN ? 0 : 1;
        }
        return skipped;
    }

    /** Other bytes fail the reader, which sees those of a record, but not those of a header. */
    private boolean isText(byte[] data, int from, int to) {
        try {
            format.charset.newDecoder().decode(ByteBuffer.wrap(data, from, to - from));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    private boolean digest(FileChannel channel, Window window, SourceFile file, LongConsumer each) throws IOException {
        long seed = autoFields.seed(formatSeed, file);
        while (!window.eof || window.at < window.limit) {
            int records = digestBlock(window, file, seed, each);
            if (records < 0 || count > MOST_RECORDS || (records == 0 && !window.slide(channel))) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many records it has found in the window, or -1 if one is irregular. */
    private int digestBlock(Window window, SourceFile file, long seed, LongConsumer each) {
        byte[] data = window.data;
        int limit = window.limit;
        int stop = Math.min(limit, window.at + Blocks.BYTES);
        int at = window.at;
        int records = 0;
        long check = 0;
        for (; records < Blocks.RECORDS && at < stop; records++) {
            int end = splitter.end(data, at, limit, window.eof);
            if (end < 0) {
                if (end == Grammar.IRREGULAR) {
                    return -1;
                }
                if (!window.eof) {
                    break;
                }
                end = limit;
            }
            long hash = Hash.of(seed, data, at, end);
            check = Blocks.check(check, hash);
            each.accept(autoFields.counted(hash, file, count + records));
            at = end;
        }
        if (records > 0) {
            count += records;
            blocks.add(window.offset(), at - window.at, count, check);
            window.at = at;
        }
        return records;
    }

    /**
     * Writes a file in which the reader finds just the chosen records of the last digest. Returns false if one of them
     * is irregular, or no longer what it was.
     */
    public boolean extract(BitSet chosen, Path to) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(to), Window.USUAL)) {
            byte[] filler = grammar.filler();
            for (int i = 0; i < format.header + format.skipRows; i++) {
                if (filler == null) {
                    return false;
                }
                out.write(filler);
            }
            Extraction extraction = new Extraction(grammar, splitter, blocks, chosen, count, out);
            for (int i = 0; i < files.size(); i++) {
                if (!extraction.copy(files.get(i), end(i), autoFields.seed(formatSeed, files.get(i)))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Gives a row of the extracted file the autofilled values of its record. It is fastest in ascending order. */
    public void complete(int ordinal, Row row, Layout layout) {
        if (!autoFields.isEmpty()) {
            autoFields.complete(fileOf(ordinal), ordinal, row, layout);
        }
    }

    /** A record's number in an error row. It counts from 1 in each file, without the records that are skipped. */
    public int numberInFile(int ordinal) {
        return ordinal - fileOf(ordinal).first() + 1;
    }

    /** The name of a record's file in an error row. */
    public String fileName(int ordinal) {
        return fileOf(ordinal).name();
    }

    private SourceFile fileOf(int ordinal) {
        if (current >= files.size() || ordinal < files.get(current).first()) {
            current = 0;
        }
        while (current + 1 < files.size() && ordinal >= end(current)) {
            current++;
        }
        return files.get(current);
    }

    private int end(int file) {
        return file + 1 < files.size() ? files.get(file + 1).first() : count;
    }

    /** No file stays open between calls, so this only frees memory. {@link #complete} still works. */
    @Override
    public void close() {
        blocks = new Blocks();
    }
}
