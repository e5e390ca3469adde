package org.trefoil.runtime.state;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.store.Scratch;
import org.trefoil.runtime.store.StoredFile;

/** The file that says which files make the state. Replacing it is the commit point. */
final class Manifest {
    static final String NAME = "trefoil.manifest";
    static final String HEADER = "trefoil-state 1\n";
    private static final int MOST_BYTES = 1 << 26;

    final Map<String, StoredUnit> units = new TreeMap<>();

    /** The graph whose state this is, or empty if any may take it. */
    String owner = "";

    /** The folder of that graph's project, or empty if it does not matter. */
    String project = "";

    /** Why a unit is not listed. */
    String absence = "there is no earlier state";

    FileTime written = FileTime.fromMillis(0);

    static Manifest read(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            return manifest;
        }
        manifest.written = Files.getLastModifiedTime(file);
        boolean readable = Files.isReadable(file) && Files.size(file) < MOST_BYTES;
        String text = readable ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        String body = text.substring(0, text.lastIndexOf("\nend ") + 1);
        if (!text.equals(signed(body)) || !body.startsWith(HEADER)) {
            manifest.absence = "the manifest is unreadable, damaged or of another format version";
            return manifest;
        }
        Map<String, StoredFile> files = new TreeMap<>();
        for (String line : body.split("\n", -1)) {
            String[] words = line.split(" ", -1);
            if (words[0].equals("owner")) {
                manifest.owner = unescape(words[1]);
                manifest.project = unescape(words[2]);
            } else if (words[0].equals("unit")) {
                files = new TreeMap<>();
                manifest.units.put(unescape(words[1]), new StoredUnit(words[2], words[3], files));
            } else if (words[0].equals("file")) {
                files.put(
                        unescape(words[1]),
                        new StoredFile(words[2], Long.parseLong(words[3]), Long.parseLong(words[4])));
            }
        }
        return manifest;
    }

    void write(Path folder, Scratch scratch) throws IOException {
        StringBuilder body = new StringBuilder(HEADER);
        if (!owner.isEmpty()) {
            body.append("owner " + escape(owner) + " " + escape(project) + "\n");
        }
        for (Map.Entry<String, StoredUnit> unit : units.entrySet()) {
            StoredUnit entry = unit.getValue();
            body.append("unit " + escape(unit.getKey()) + " " + entry.generation() + " " + entry.stamp() + "\n");
            for (Map.Entry<String, StoredFile> slot : entry.files().entrySet()) {
                StoredFile file = slot.getValue();
                body.append("file " + escape(slot.getKey()) + " " + file.name() + " " + file.size() + " "
                        + file.checksum() + "\n");
            }
        }
        Path next = scratch.create(Scratch.TEMPORARY);
        Files.writeString(next, signed(body.toString()), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        sync(folder);
        Files.move(next, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        sync(folder);
    }

    boolean lists(String fileName) {
        for (StoredUnit entry : units.values()) {
            for (StoredFile file : entry.files().values()) {
                if (file.name().equals(fileName)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Makes the folder's names durable. Windows cannot open a folder. */
    private static void sync(Path folder) throws IOException {
        if (folder.getFileSystem().getSeparator().equals("/")) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    private static String signed(String body) {
        return body + "end " + Digest.exact(body) + "\n";
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8);
    }

    private static String unescape(String word) {
        return URLDecoder.decode(word, StandardCharsets.UTF_8);
    }
}
