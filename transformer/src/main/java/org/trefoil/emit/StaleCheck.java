package org.trefoil.emit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.trefoil.component.Dependencies;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.document.Parameters;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Digest;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Stops a graph before it writes anything if a file or parameter that it was written from has changed, where it has no
 * full load to turn to. It is plain CTL.
 */
public final class StaleCheck {
    private static final Outlet TEXT = Outlet.of(new Schema(
            "trefoil_file",
            List.of(Field.of("text", FieldType.STRING).with("eofAsDelimiter", "true")),
            Map.of("type", "delimited")));

    private StaleCheck() {}

    public static List<Step> of(Steps steps, Dependencies dependencies) {
        return stock(steps, dependencies, check(StaleCheck::stop, Tasks.DERIVE_AGAIN));
    }

    /** The last step of the check for a merged graph. */
    public static Step ofMerge(Steps steps, List<WatchedFile> files) {
        return files(steps, check(StaleCheck::stop, "merged. Merge its batch again."), files);
    }

    private static String stop(String message) {
        return "raiseError(" + message + ");";
    }

    private static String check(UnaryOperator<String> onChange, String remedy) {
        return CtlText.function(
                "void check(string name, string text, string digest)",
                "if (byte2hex(sha256(str2byte(replace(nvl(text, \"\"), \"\\r\", \"\"), \"UTF-8\"))) != digest) {",
                "\t" + onChange.apply("name + \" has changed since this graph was " + remedy + "\""),
                "}");
    }

    /** @param onChange makes the statement that deals with a change, from the expression of its message */
    public static List<Step> of(Steps steps, Dependencies dependencies, UnaryOperator<String> onChange) {
        return stock(steps, dependencies, check(onChange, "derived. Derive it again."));
    }

    private static List<Step> stock(Steps steps, Dependencies dependencies, String check) {
        List<Step> checks = new ArrayList<>();
        if (!dependencies.files().isEmpty()) {
            List<WatchedFile> files = dependencies.files().entrySet().stream()
                    .map(file -> new WatchedFile(file.getKey(), file.getValue(), Optional.empty()))
                    .toList();
            checks.add(files(steps, check, files));
        }
        if (!dependencies.shapeParameters().isEmpty()) {
            Parameters parameters = steps.lifter().graph().parameters();
            String calls = dependencies.shapeParameters().stream()
                    .map(name -> call(
                            "The parameter " + name, CtlText.parameter(name), parameters.resolve("${" + name + "}")))
                    .collect(Collectors.joining("\n"));
            String code = CtlText.program(check, CtlText.function("integer generate()", calls, "return SKIP;"));
            checks.add(steps.stock(
                    "DATA_GENERATOR",
                    "Check parameters",
                    Map.of("recordsNumber", "1", "generate", code),
                    List.of(),
                    List.of(TEXT)));
        }
        return checks;
    }

    /** One reader for all files, each of which is one row. An empty file gives none, so those come last. */
    private static Step files(Steps steps, String check, List<WatchedFile> files) {
        List<WatchedFile> ordered = new ArrayList<>(files);
        ordered.sort(Comparator.comparing(file -> file.content().isEmpty()));
        List<String> cases = new ArrayList<>();
        int rows = 0;
        for (WatchedFile file : ordered) {
            String content = file.content();
            String call = call(String.valueOf(file.file().getFileName()), file.partInCtl("text"), file.part(content));
            cases.add("if (seen == " + cases.size() + ") {\n\t" + call + "\n}");
            rows += content.isEmpty() ? 0 : 1;
        }
        String urls = ordered.stream().map(WatchedFile::url).collect(Collectors.joining(";"));
        Map<String, String> attributes = Map.of("fileURL", urls, "charset", "ISO-8859-1", "trim", "false");
        Flow texts = steps.stock("FLAT_FILE_READER", "Read linked files", attributes, List.of(), List.of(TEXT))
                .output(0);
        return steps.reformat(
                        "Check linked files",
                        texts,
                        TEXT,
                        "integer seen;\n",
                        check,
                        CtlText.function("void checkNext(string text)", String.join("\n", cases), "seen++;"),
                        CtlText.transform("checkNext($in.0.text);", "return SKIP;"),
                        CtlText.function("void postExecute()", "if (seen < " + rows + ") {\n\tcheckNext(\"\");\n}"))
                .step();
    }

    private static String call(String name, String expression, String value) {
        String digest = Digest.exact(value.replace("\r", ""));
        return "check(" + Ctl.quote(name) + ", " + expression + ", \"" + digest + "\");";
    }
}
