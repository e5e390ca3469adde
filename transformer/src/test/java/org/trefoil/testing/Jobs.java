package org.trefoil.testing;

import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.graph;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;

/** Graphs of a reader R, one step and a writer W, over a record with the field {@code s}. */
public final class Jobs {
    private Jobs() {}

    /** A REFORMAT T with {@code statements} in its transform. */
    public static String reformat(String before, String statements) {
        return "<Node id='T' type='REFORMAT'><attr name='transform'><![CDATA[//#CTL2\n" + before
                + "\nfunction integer transform() { " + statements + " return ALL; }]]></attr></Node>\n";
    }

    /** The more rounds, the more it costs. */
    public static String costlyStep(int rounds) {
        return reformat(
                "",
                "string s = $in.0.s; for (integer i = 0; i < " + rounds
                        + "; i++) { s = replace(s, \"a+\", \"b\"); } $out.0.s = s;");
    }

    public static String around(String step) {
        return graph(
                metadata("m", "s"),
                node("R", "FLAT_FILE_READER", "fileURL='in.txt'")
                        + step
                        + node("W", "FLAT_FILE_WRITER", "fileURL='out.txt'")
                        + edges("R:0>T:0 m", "T:0>W:0 m"));
    }

    public static String costly() {
        return around(costlyStep(100));
    }

    public static String cheap() {
        return around(reformat("", "$out.0.s = $in.0.s;"));
    }

    /** The same job on files whose records can be neither found in their bytes nor patched. */
    public static String onBinaryFiles(String job) {
        return job.replace("FLAT_FILE_", "CLOVER_");
    }

    public static String gainless() {
        return onBinaryFiles(cheap());
    }

    public static String unknown() {
        return around(node("T", "GEOCODER"));
    }
}
