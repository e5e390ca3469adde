package org.trefoil.incremental.lower;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.trefoil.component.Widening;
import org.trefoil.component.Writers;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.emit.OutputFile;
import org.trefoil.emit.Pin;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.runtime.Digest;

/**
 * Edited code that several lanes run, as one file beside the runtime's jar.
 *
 * @param url relative to the project
 * @param step the step that links it
 */
record SharedCode(String url, String text, Step step) {
    /** Empty unless the code is inline, and reads the same from a file in whatever charset the node names. */
    static Optional<SharedCode> of(Step step, Graph graph) {
        Transform.Program program = step.transform().flatMap(Transform::program).orElseThrow();
        Node node = step.node();
        return node.raw(program.inlineKey())
                .filter(code -> code.chars().allMatch(character -> character < 128)
                        && (node.raw("charset").isEmpty() || Writers.hasAsciiCharset(node))
                        && Widening.frozen(step, graph).equals(node))
                .map(code -> code + "\n// " + OutputFile.MARKER + "\n")
                .flatMap(text -> {
                    String url = "lib/trefoil-code-" + Digest.exact(text).substring(0, 16) + ".ctl";
                    Step linked = step.as(node.without(program.inlineKey()).with(program.urlKey(), url));
                    return Optional.of(new SharedCode(url, text, linked))
                            .filter(shared -> Widening.frozen(linked, graph).equals(linked.node()));
                });
    }

    /** If the file is altered, the original steps take over. */
    Pin pin() {
        return Pin.file(url, text.getBytes(StandardCharsets.US_ASCII));
    }
}
