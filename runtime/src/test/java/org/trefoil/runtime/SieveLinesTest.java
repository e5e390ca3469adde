package org.trefoil.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.runtime.dispatch.Tasks;

class SieveLinesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"long,false", "string,false", "long,true", "string,true"})
    void keepsEveryLineThatMayMeetAndFewOthers(String type, boolean crlf) throws Exception {
        Random random = new Random(5);
        boolean text = type.equals("string");
        String plain = text ? "[!-~]([ -~]*[!-~])?" : "0|[1-9][0-9]{0,17}";
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            StringBuilder key = new StringBuilder();
            for (int length = random.nextInt(21); length > 0; length--) {
                String choices = random.nextInt(100) == 0 ? " /:-\t\u00e9" : text ? "ab!~09" : "0123456789";
                key.append(choices.charAt(random.nextInt(choices.length())));
            }
            keys.add(key.toString());
        }
        Set<String> wanted = keys.stream()
                .filter(key -> key.matches(plain) && key.length() > 3 && random.nextInt(20) == 0)
                .collect(Collectors.toSet());
        String ending = crlf ? "\r\n" : "\n";
        String lines = keys.stream().map(key -> "x;" + key + ending).collect(Collectors.joining());

        List<String> passed = Files.readAllLines(sift("name;key" + ending + lines, type, List.copyOf(wanted), crlf));

        List<String> needed = keys.stream()
                .filter(key -> wanted.contains(key) || !key.matches(plain))
                .map(key -> "x;" + key)
                .toList();
        Set<String> known = Set.copyOf(needed);
        assertThat(passed.get(0)).isEqualTo("name;key");
        assertThat(passed.stream().filter(known::contains).toList()).isEqualTo(needed);
        assertThat(passed.size() - needed.size()).isLessThan(keys.size() / 50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"h;k\na\nb\n", "h;k\na;1;2;3\n", "h;k\na;1;2\nb\n", "h;k\n\n"})
    void leavesAFileWithAnOddLineToTheReader(String content) throws Exception {
        assertThat(sift(content, "long", List.of("7"), false)).isEqualTo(folder.resolve("in.txt"));
    }

    private Path sift(String content, String type, List<String> keys, boolean crlf) throws Exception {
        Files.writeString(folder.resolve("in.txt"), content);
        MemoryNode node = new MemoryGraph(folder)
                .node(Task.SIEVE, "file", "in.txt", "delimiterCode", "59", "headerLines", "1", "columns", "2")
                .in(0, "key:" + type, keys);
        node.attributes.put("key", "1");
        node.attributes.put("crlf", String.valueOf(crlf));
        List<String> url = node.out(0, "url");
        Tasks.run(node, folder);
        return folder.resolve(url.get(0));
    }
}
