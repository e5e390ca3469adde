package org.trefoil.runtime.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Task;

/** A task's node, as an engine presents it. Different ports may be used by different threads at once. */
public interface Host {
    Task task();

    /** With parameters pasted in and escapes left alone. Null if absent. */
    @Nullable
    String attribute(String name);

    SortedMap<Integer, Layout> inputs();

    SortedMap<Integer, Layout> outputs();

    /** Replaces the content of {@code row}. Returns false at the end of the input. */
    boolean read(int port, Row row) throws IOException, InterruptedException;

    void write(int port, Row row) throws IOException, InterruptedException;

    /** Ends an output early. The host ends the others when the task returns. */
    void close(int port) throws IOException, InterruptedException;

    /** Every task node of the graph, to look at their attributes and records. */
    List<Host> tasks();

    Path path(String url);

    InputStream open(String url) throws IOException;

    /** Starts the file anew, as a writer with that URL would. */
    OutputStream create(String url) throws IOException;

    /** Formats rows of one of the node's records as its attributes say. */
    Printer printer(Layout record);

    /** Sets a string entry of the dictionary. */
    void setEntry(String name, String value);

    void warn(String message);

    /** Why {@link #engine} and {@link #classPath} cannot be asked, or null. If they cannot, no state is trusted. */
    default @Nullable String doubt() {
        return null;
    }

    /** The engine's name and version, and those of its settings that change results. */
    String engine();

    /** All that results depend on outside the graph. */
    default String environment() {
        return String.join(
                " ",
                engine(),
                String.valueOf(Runtime.version().feature()),
                TimeZone.getDefault().getID(),
                Locale.getDefault().toString(),
                Locale.getDefault(Locale.Category.FORMAT).toString(),
                Charset.defaultCharset().name());
    }

    /** The engine's defaults for formats, on which rows that are stored unparsed or printed depend. */
    default String formats() {
        return "";
    }

    /** The jars and folders from which a component of this type, or Java code in it, may load classes. */
    default List<Path> classPath(String type) {
        return List.of();
    }

    /** The charset of a reader that names none, or the empty text if the engine does not tell. */
    default String readerCharset() {
        return "UTF-8";
    }

    /** A thread, not yet started, that may use the ports. */
    default Thread thread(Runnable work) {
        return new Thread(work);
    }
}
