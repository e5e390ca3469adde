package org.trefoil.incremental.slice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a graph whose edges carry the record "row", unless they are told otherwise. */
final class Sketch {
    final List<String> sources = new ArrayList<>();
    final List<String> targets = new ArrayList<>();
    int phase;

    private final StringBuilder global = new StringBuilder("<Metadata id='row' fileURL='row.fmt'/>\n");
    private final Map<Integer, StringBuilder> phases = new TreeMap<>();
    private final Map<Port, List<Port>> readers = new LinkedHashMap<>();
    private final Map<String, Integer> phaseOf = new LinkedHashMap<>();
    private final Map<String, String> records = new LinkedHashMap<>();

    /** Any number of nodes may read an output. */
    record Port(String node, int number) {
        Port port(int other) {
            return new Port(node, other);
        }
    }

    static String transform(String statements) {
        return "//#CTL2\nfunction integer transform() { " + statements + " return ALL; }";
    }

    void declare(String xml) {
        global.append(xml).append('\n');
    }

    /** Returns the URL of a new source. */
    String file() {
        sources.add("in" + sources.size() + ".txt");
        return sources.get(sources.size() - 1);
    }

    Port reader(String url) {
        return node("FLAT_FILE_READER", List.of(), "fileURL", url, "charset", "UTF-8");
    }

    /** Returns its URL. */
    String target(Port rows) {
        String url = "out" + targets.size() + ".txt";
        targets.add(url);
        node("FLAT_FILE_WRITER", List.of(rows), "fileURL", url, "charset", "UTF-8");
        return url;
    }

    /** @param attributes names and values in turn */
    Port node(String type, List<Port> inputs, String... attributes) {
        String id = "N" + phaseOf.size();
        phaseOf.put(id, phase);
        StringBuilder xml = phases.computeIfAbsent(phase, key -> new StringBuilder());
        xml.append("<Node id='%s' type='%s'>".formatted(id, type));
        for (int i = 0; i < attributes.length; i += 2) {
            xml.append("<attr name='%s'><![CDATA[%s]]></attr>".formatted(attributes[i], attributes[i + 1]));
        }
        xml.append("</Node>\n");
        for (int i = 0; i < inputs.size(); i++) {
            readers.computeIfAbsent(inputs.get(i), port -> new ArrayList<>()).add(new Port(id, i));
        }
        return new Port(id, 0);
    }

    /** Gives a node's outputs another record. */
    Port giving(String record, Port output) {
        records.put(output.node(), record);
        return output;
    }

    boolean isRead(Port output) {
        return readers.containsKey(output);
    }

    /** It can be asked for once. */
    String text() {
        Map.copyOf(readers).keySet().stream()
                .sorted((one, other) -> one.toString().compareTo(other.toString()))
                .forEach(this::connect);
        StringBuilder text = new StringBuilder("<Graph name='job'><Global>\n" + global + "</Global>\n");
        phases.forEach((number, xml) -> text.append("<Phase number='%d'>\n%s</Phase>\n".formatted(number, xml)));
        return text + "</Graph>";
    }

    private void connect(Port from) {
        List<Port> to = readers.getOrDefault(from, List.of());
        String record = records.getOrDefault(from.node(), "row");
        phase = phaseOf.getOrDefault(from.node(), 0);
        if (to.size() == 1) {
            edge(from, to.get(0), record);
            return;
        }
        Port fork = node("SIMPLE_COPY", List.of());
        edge(from, fork, record);
        for (int i = 0; i < to.size(); i++) {
            edge(fork.port(i), to.get(i), record);
        }
    }

    private void edge(Port from, Port to, String record) {
        phases.computeIfAbsent(phase, key -> new StringBuilder())
                .append("<Edge id='%1$s_%2$d' fromNode='%1$s:%2$d' toNode='%3$s:%4$d' metadata='%5$s'/>\n"
                        .formatted(from.node(), from.number(), to.node(), to.number(), record));
    }
}
