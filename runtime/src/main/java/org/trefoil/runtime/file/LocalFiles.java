package org.trefoil.runtime.file;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Host;

/** The files that a reader's URL names, in the engine's order. */
final class LocalFiles {
    /** Without what the engine may take for a protocol, an anchor, an escape or a parameter. */
    private static final Pattern PLAIN = Pattern.compile(
            "(?!-$|//|.*\\$\\{)(file:(?=/[^/])|[A-Za-z]:(?=/))?[^:#%\\\\\\p{Cntrl}]*[^:#%\\\\\\p{Cntrl} /]");

    private LocalFiles() {}

    /** Blanks around a semicolon belong to the names. */
    static String[] parts(String url) {
        return url.split(";", 0);
    }

    /** Null unless all are plain, readable, regular files. */
    static @Nullable List<Path> of(Host host, String url) {
        List<Path> files = new ArrayList<>();
        try {
            for (String part : parts(url)) {
                if (!isPlain(part) || !add(host, part.replace(File.separatorChar, '/'), files)) {
                    return null;
                }
            }
        } catch (RuntimeException e) {
            // The host has no path for it. The reader will say what is wrong, if anything is.
            return null;
        }
        for (Path file : files) {
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                return null;
            }
        }
        return files;
    }

    private static boolean isPlain(String url) {
        return !url.startsWith(" ")
                && PLAIN.matcher(url.replace(File.separatorChar, '/')).matches();
    }

    private static boolean add(Host host, String url, List<Path> files) {
        int wildcard = url.replace('?', '*').indexOf('*');
        if (wildcard < 0) {
            return files.add(host.path(url));
        }
        int slash = url.lastIndexOf('/', wildcard);
        String folder = slash < 0 ? "./" : url.substring(0, slash + 1);
        // The engine decodes no escapes in the folder of a wildcard, nor in a URL that has a space.
        Path plain = host.path(folder.concat("x"));
        if (!plain.resolveSibling("x x").equals(host.path(folder.concat("x x")))) {
            return false;
        }
        List<String> names = List.of(url.substring(slash + 1).split("/", -1));
        return !names.contains("..")
                && !names.contains("")
                && addMatches(plain.toAbsolutePath().resolveSibling("").toFile(), names, files);
    }

    private static boolean addMatches(File folder, List<String> names, List<Path> files) {
        String name = names.get(0);
        List<String> rest = names.subList(1, names.size());
        if (!rest.isEmpty() && name.indexOf('*') < 0 && name.indexOf('?') < 0) {
            return addMatches(new File(folder, name), rest, files);
        }
        String[] entries = folder.list();
        if (entries == null) {
            return !folder.exists();
        }
        Pattern pattern =
                Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
        Arrays.sort(entries);
        if (!rest.isEmpty()) {
            // Folders go in the order of the platform, which may ignore case.
            Arrays.sort(entries, (one, other) -> new File(one).compareTo(new File(other)));
        }
        for (String entry : entries) {
            File match = new File(folder, entry);
            if (!pattern.matcher(entry).matches() || match.isDirectory() == rest.isEmpty()) {
                continue;
            }
            // The engine reads the path of a match as a URL.
            if (!isPlain(match.getPath()) || entry.indexOf('?') >= 0 || entry.indexOf('*') >= 0) {
                return false;
            }
            if (rest.isEmpty()) {
                files.add(match.toPath());
            } else if (!addMatches(match, rest, files)) {
                return false;
            }
        }
        return true;
    }
}
