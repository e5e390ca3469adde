package org.trefoil.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.trefoil.document.Secrets;

/** Spells Trefoil's commands for a POSIX shell, with the options of one request and without its secrets. */
record ShellCommands(Inputs inputs, Secrets secrets) {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}_./:=,+@-]+");

    String incremental(Path graph) {
        return command("incremental", List.of(graph));
    }

    String merge(List<Path> graphs, Path output) {
        return command("merge", graphs) + " -o " + quoted(word(output));
    }

    private String command(String name, List<Path> graphs) {
        List<String> words =
                new ArrayList<>(graphs.stream().map(ShellCommands::word).toList());
        inputs.projectRoot().ifPresent(root -> words.addAll(List.of("--project", root.toString())));
        inputs.settingsFile().ifPresent(file -> words.addAll(List.of("--settings", file.toString())));
        new TreeMap<>(inputs.parameters())
                .forEach((key, value) -> words.addAll(List.of("-P", key + "=" + shown(key, value))));
        return Stream.concat(Stream.of("trefoil", name), words.stream().map(ShellCommands::quoted))
                .collect(Collectors.joining(" "));
    }

    private String shown(String parameter, String value) {
        boolean open =
                !secrets.holds(parameter) && Secrets.withoutCredentials(value).equals(value);
        return open ? value : Secrets.HIDDEN;
    }

    private static String word(Path file) {
        String path = file.toString().replace(file.getFileSystem().getSeparator(), "/");
        return path.startsWith("-") ? "./" + path : path;
    }

    private static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
