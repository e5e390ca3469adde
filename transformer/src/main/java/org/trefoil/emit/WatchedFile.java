package org.trefoil.emit;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.document.xml.InputFiles;

/**
 * A file that must stay as it was when a graph was written.
 *
 * @param url raw
 * @param excerpt a regular expression, if only its matches must stay, in any order
 */
public record WatchedFile(String url, Path file, Optional<String> excerpt) {
    String content() {
        return new String(InputFiles.bytes(file), StandardCharsets.ISO_8859_1);
    }

    /** The watched part of the content. */
    String part(String content) {
        return excerpt.map(regex -> Pattern.compile(regex)
                        .matcher(content)
                        .results()
                        .map(MatchResult::group)
                        .sorted()
                        .collect(Collectors.joining("\n")))
                .orElse(content);
    }

    /** The same in CTL, from an expression for the content. */
    String partInCtl(String content) {
        return excerpt.map(regex -> "join(\"\\n\", sort(find(nvl(" + content + ", \"\"), " + Ctl.quote(regex) + ")))")
                .orElse(content);
    }
}
