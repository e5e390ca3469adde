package org.trefoil.merge;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Draws a graph of a test batch. Every edge has the fields k, s and v, unless other metadata is named. */
public final class Drawing {
    public static final String FIELDS =
            "<Field name='k' type='integer'/><Field name='s' type='string'/><Field name='v' type='integer'/>";
    public static final String COPY = "$out.0.* = $in.0.*;";

    private final String name;
    private final StringBuilder global = new StringBuilder();
    private final StringBuilder parameters = new StringBuilder();
    private final SortedMap<Integer, StringBuilder> phases = new TreeMap<>();
    private final String fields;
    private String row;
    private int phase;
    private int nodes;
    private int edges;

    Drawing(String name, String fields) {
        this.name = name;
        this.fields = fields;
        this.row = "<Metadata id='row'>" + rowRecord() + "</Metadata>";
    }

    /** An output port. */
    public record Rows(Drawing graph, String node, int port, String metadata) {
        public Rows port(int other) {
            return new Rows(graph, node, other, metadata);
        }

        public Rows as(String other) {
            return new Rows(graph, node, port, other);
        }

        /** @param settings keys and values in turn */
        public Rows then(String type, String... settings) {
            return graph.node(type, List.of(this), settings).as(metadata);
        }

        public Rows with(Rows other, String type, String... settings) {
            return graph.node(type, List.of(this, other), settings).as(metadata);
        }

        public Rows filter(String condition) {
            return then("EXT_FILTER", "filterExpression", "//#CTL2\n" + condition);
        }

        public Rows map(String statements) {
            return then("REFORMAT", "transform", transform(statements));
        }

        /** A costly step on s that cannot fail, and marks each call in the log. */
        public Rows cleanse() {
            return map("printErr(\"@cleansed\"); $out.0.s = nvl($in.0.s, \"\") + \"!\";");
        }

        public Rows sort(String key) {
            return then("EXT_SORT", "sortKey", key);
        }

        public Rows sum(String... settings) {
            Stream<String> fixed = Stream.of("aggregateKey", "k", "mapping", "$k:=$k;$s:=max($s);$v:=sum($v);");
            return then("AGGREGATE", Stream.concat(fixed, Stream.of(settings)).toArray(String[]::new));
        }

        /** Takes one field from the slave. */
        public Rows join(Rows slave, String field, String... settings) {
            String copies = Stream.of(StringUtils.substringsBetween(graph.fields, "name='", "'"))
                    .map(each -> "$out.0." + each + " = $in." + (each.equals(field) ? 1 : 0) + "." + each + ";")
                    .collect(Collectors.joining(" "));
            Stream<String> fixed = Stream.of(
                    "joinKey",
                    "$k=$k",
                    "transform",
                    "//#CTL2\nfunction integer transform() { " + copies + " return ALL; }");
            return with(
                    slave,
                    "EXT_HASH_JOIN",
                    Stream.concat(fixed, Stream.of(settings)).toArray(String[]::new));
        }

        public void insert(String table) {
            then(
                    "DB_OUTPUT_TABLE",
                    "dbConnection",
                    "DB",
                    "sqlQuery",
                    "insert into " + table + " (k, s, v) values ($k, $s, $v)");
        }

        public void write(String file, String... settings) {
            then(
                    "FLAT_FILE_WRITER",
                    Stream.concat(Stream.of("fileURL", "${OUT}/" + file), Stream.of(settings))
                            .toArray(String[]::new));
        }
    }

    /** Code that copies its input and then runs the statements. */
    public static String transform(String statements) {
        return "//#CTL2\nfunction integer transform() { " + COPY + " " + statements + " return ALL; }";
    }

    String name() {
        return name;
    }

    static String record(String name, String fields) {
        return "<Record name='" + name + "' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'>" + fields
                + "</Record>";
    }

    String rowRecord() {
        return record(name + "_row", fields);
    }

    /** Takes the record of its edges from a file. */
    Drawing linkRow(String url) {
        row = "<Metadata id='row' fileURL='" + url + "'/>";
        return this;
    }

    public Drawing metadata(String id, String record, String ownFields) {
        return global("<Metadata id='" + id + "'>" + record(record, ownFields) + "</Metadata>");
    }

    public Drawing global(String xml) {
        global.append(xml);
        return this;
    }

    /** @param value after "=", a CTL expression that computes it */
    static String definition(String parameter, String value) {
        return "<GraphParameter name='" + parameter + "'"
                + (value.startsWith("=")
                        ? "><attr name='dynamicValue'><![CDATA[//#CTL2\nfunction string getValue() { return "
                                + value.substring(1) + "; }]]></attr></GraphParameter>"
                        : " value='" + value + "'/>");
    }

    /** See {@link #definition}. */
    public Drawing parameter(String parameter, String value) {
        parameters.append(definition(parameter, value));
        return this;
    }

    public Drawing parameterFile(String url) {
        parameters.append("<GraphParameterFile fileURL='").append(url).append("'/>");
        return this;
    }

    public Drawing execute(String sql) {
        node("DB_EXECUTE", List.of(), "dbConnection", "DB", "sqlQuery", sql);
        return this;
    }

    public Rows query(String table) {
        return node(
                "DB_INPUT_TABLE",
                List.of(),
                "dbConnection",
                "DB",
                "sqlQuery",
                "select k, s, v from " + table + " order by k, s, v");
    }

    public Drawing nextPhase() {
        phase++;
        return this;
    }

    public Rows read(String file) {
        return readUrl("${IN}/" + file);
    }

    public Rows readUrl(String url) {
        return node("FLAT_FILE_READER", List.of(), "fileURL", url);
    }

    public Rows node(String type, List<Rows> inputs, String... settings) {
        String id = "N" + nodes++;
        StringBuilder xml = phases.computeIfAbsent(phase, number -> new StringBuilder());
        xml.append("<Node id='")
                .append(id)
                .append("' type='")
                .append(type)
                .append("' guiName='")
                .append(name)
                .append(' ')
                .append(id)
                .append("'>");
        for (int i = 0; i < settings.length; i += 2) {
            xml.append("<attr name='")
                    .append(settings[i])
                    .append("'><![CDATA[")
                    .append(settings[i + 1])
                    .append("]]></attr>");
        }
        xml.append("</Node>\n");
        for (int port = 0; port < inputs.size(); port++) {
            Rows from = inputs.get(port);
            xml.append("<Edge id='E%d' fromNode='%s:%d' toNode='%s:%d' metadata='%s'/>%n"
                    .formatted(edges++, from.node(), from.port(), id, port, from.metadata()));
        }
        return new Rows(this, id, 0, "row");
    }

    String xml() {
        String body = phases.entrySet().stream()
                .map(each -> "<Phase number='" + each.getKey() + "'>\n" + each.getValue() + "</Phase>")
                .collect(Collectors.joining());
        // The engine reads ids and enabled from XML attributes only.
        return ("<Graph name='" + name + "'><Global>" + row + global + "<GraphParameters>" + parameters
                        + "<GraphParameterFile fileURL='workspace.prm'/></GraphParameters></Global>" + body
                        + "</Graph>")
                .replaceAll("><attr name='enabled'><!\\[CDATA\\[(.*?)]]></attr>", " enabled='$1'>");
    }
}
