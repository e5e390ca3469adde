package org.trefoil.runner.file;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Dictionary;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Ports;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** What file writers share: which rows go to which file, and when files are made and emptied. */
final class TargetWriter implements Component {
    private static final Pattern DICTIONARY = Pattern.compile("dict:(\\w+):source");
    private static final Pattern KEY_TAG = Pattern.compile("#+(?=[^#]*$)");
    private static final Pattern COUNTER = Pattern.compile("\\$+(?=[^$/]*$)");

    /** Adds rows to a file. */
    @FunctionalInterface
    interface Format {
        void write(OutputStream out, List<Object[]> rows, boolean fileIsEmpty) throws IOException;
    }

    private enum Tag {
        NUMBERFILETAG,
        KEYNAMEFILETAG
    }

    private final Run run;
    private final Format format;
    private final boolean append;
    private final boolean makeFolders;
    private final int skip;
    private final int most;
    private final int perFile;
    private final Tag tag;
    private final List<Integer> key;
    private final RowType type;
    private final Set<Path> opened = new HashSet<>();
    private String url;

    TargetWriter(Setup setup, Format format) {
        setup.ports(1, 1, 0, 0);
        Attributes attributes = setup.attributes();
        Schema schema = setup.input(0);
        run = setup.run();
        this.format = format;
        url = attributes.url("fileURL");
        append = attributes.flag("append", false);
        makeFolders = attributes.flag("makeDirs", false);
        skip = Math.max(0, attributes.integer("recordSkip", 0));
        most = SourceReader.limit(attributes.integer("recordCount", 0));
        perFile = SourceReader.limit(attributes.integer("recordsPerFile", 0));
        tag = attributes.choice("partitionFileTag", Tag.NUMBERFILETAG);
        key = Keys.names(attributes.text("partitionKey").orElse(""), schema).stream()
                .map(schema::indexOf)
                .toList();
        type = new RowType(schema);
        if (attributes.flag("sortedInput", false) && !key.isEmpty()) {
            throw new Refusal("the attribute sortedInput");
        }
        boolean createEmpty = attributes.flag("createEmptyFiles", true) && key.isEmpty();
        Matcher dictionary = DICTIONARY.matcher(url);
        boolean indirect = dictionary.matches();
        if (!indirect) {
            Path folder = run.path(url).resolve("..").normalize();
            // The engine checks this before the first phase, so a folder that an earlier phase makes comes too late.
            setup.atGraphStart(() -> {
                if (!makeFolders && !Files.isDirectory(folder)) {
                    throw new Failure(
                            "The folder " + run.graph().project().url(folder) + " does not exist, and makeDirs is off");
                }
            });
        }
        setup.atPhaseStart(() -> {
            if (indirect) {
                if (!(Dictionary.of(run).get(dictionary.group(1)) instanceof String named)) {
                    throw new Failure("The dictionary holds no URL in " + dictionary.group(1));
                }
                url = named;
            }
            if (createEmpty) {
                write(numbered(COUNTER, url, 0), List.of());
            }
        });
    }

    @Override
    public void run(Ports ports) throws IOException {
        Map<String, List<Object[]>> parts = ports.input(0).stream()
                .skip(skip)
                .limit(most)
                .collect(Collectors.groupingBy(this::keyText, LinkedHashMap::new, Collectors.toList()));
        int number = 0;
        for (Map.Entry<String, List<Object[]>> part : parts.entrySet()) {
            String name = url;
            if (!key.isEmpty()) {
                String marked = url.contains("#") ? url : url + "#";
                name = tag == Tag.NUMBERFILETAG
                        ? numbered(KEY_TAG, marked, number++)
                        : KEY_TAG.matcher(marked).replaceFirst(Matcher.quoteReplacement(part.getKey()));
            }
            List<Object[]> rows = part.getValue();
            if (rows.size() > perFile && !COUNTER.matcher(name).find()) {
                throw new Failure("recordsPerFile needs a $ in the file's name");
            }
            for (int start = 0; start < rows.size(); start += perFile) {
                write(
                        numbered(COUNTER, name, start / perFile),
                        rows.subList(start, start + Math.min(perFile, rows.size() - start)));
            }
        }
    }

    private String keyText(Object[] row) {
        return key.isEmpty()
                ? ""
                : key.stream().map(i -> type.format(i, row[i])).collect(Collectors.joining());
    }

    private static String numbered(Pattern mask, String name, int number) {
        return mask.matcher(name)
                .replaceFirst(found -> StringUtils.leftPad(
                        Integer.toString(number), found.group().length(), '0'));
    }

    private void write(String name, List<Object[]> rows) throws IOException {
        Path file = run.path(name);
        if (makeFolders) {
            Files.createDirectories(file.resolve("..").normalize());
        }
        OpenOption mode =
                opened.add(file) && !append ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND;
        try (OutputStream out = new BufferedOutputStream(
                Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode))) {
            format.write(out, rows, Files.size(file) == 0);
        }
    }
}
