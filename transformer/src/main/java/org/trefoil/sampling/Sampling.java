package org.trefoil.sampling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.diagnostic.TrefoilException;
import org.trefoil.document.Node;
import org.trefoil.document.Project;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.GraphBuilder;
import org.trefoil.merge.advice.XmlEscapes;
import org.trefoil.merge.result.Lookalike;
import org.trefoil.merge.result.NodeRef;
import org.trefoil.merge.result.Suggestion;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Job;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * Suggests that stages with different code compute the same, if they agree on sample rows. The samples hold the
 * constants of the code, and their neighbours. Agreement is evidence, not proof.
 */
public final class Sampling {
    private static final int ROWS = 300;
    private static final long SEED = 20_080_101;
    private static final List<String> TEXTS =
            List.of("", " ", "a", "A", "  mary   ann ", "O'Neil", "van der Berg", "x-1", "42", "\u00e9t\u00e9");
    private static final List<Long> NUMBERS = List.of(0L, 1L, -1L, 2L, 7L, 10L, 99L, 100L, 1000L);
    private static final long DAY_MILLIS = 86_400_000;
    private static final int DAYS = 20_000;

    private final Project project;
    private final Path folder;

    private Sampling(Project project, Path folder) {
        this.project = project;
        this.folder = folder;
    }

    /**
     * Runs the stages on the built-in runner.
     *
     * @param checkpoint is called for each group, and cancels by throwing
     */
    public static List<Suggestion> among(List<List<Lookalike>> groups, Project project, Runnable checkpoint) {
        try {
            Path folder = Files.createTempDirectory("trefoil-sample");
            try {
                Sampling sampling = new Sampling(project, folder);
                List<Suggestion> found = new ArrayList<>();
                for (List<Lookalike> group : groups) {
                    checkpoint.run();
                    found.addAll(sampling.compare(group));
                }
                return found;
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            throw TrefoilException.runFailed(Diagnostic.of(
                    "output-unwritable",
                    "Sampling cannot use the temporary folder (" + e.getMessage() + ")",
                    "Check its permissions and free space"));
        }
    }

    private List<Suggestion> compare(List<Lookalike> group) throws IOException {
        Schema input = group.get(0).step().input(0).schema();
        List<String> generators = List.of(generator(input, group, false), generator(input, group, true));
        Map<List<Optional<String>>, List<Lookalike>> byResults = new LinkedHashMap<>();
        for (Lookalike stage : group) {
            List<Optional<String>> results = new ArrayList<>();
            for (String generator : generators) {
                results.add(run(stage.step(), generator));
            }
            byResults.computeIfAbsent(results, unseen -> new ArrayList<>()).add(stage);
        }
        List<Suggestion> found = new ArrayList<>();
        byResults.forEach((results, same) -> {
            if (same.size() > 1
                    && results.get(0).filter(rows -> !rows.isEmpty()).isPresent()) {
                List<NodeRef> nodes =
                        same.stream().map(stage -> stage.origins().get(0)).toList();
                String evidence = "Their code differs, but they gave the same results for " + ROWS + " sample rows"
                        + (results.get(1).isPresent()
                                ? ", and for " + ROWS + " more with nulls."
                                : ". All fail on rows with nulls.");
                found.add(new Suggestion(
                        nodes,
                        evidence,
                        same.stream()
                                .flatMap(stage -> stage.origins().stream())
                                .map(node -> "<member graph=\"" + XmlEscapes.attribute(node.graph()) + "\" node=\""
                                        + XmlEscapes.attribute(node.id()) + "\"/>")
                                .collect(Collectors.joining("", "<sameStage>", "</sameStage>"))));
            }
        });
        return found;
    }

    /** Empty if the run fails. */
    private Optional<String> run(Step step, String generator) throws IOException {
        Transform.Program program = step.transform().flatMap(Transform::program).orElseThrow();
        Path results = folder.resolve("results.txt");
        Schema output = step.output(0).schema();
        Schema text = Schema.of("sample_text", List.of(Field.of("text", FieldType.STRING)));
        String print = CtlText.program(
                CtlText.textFunction("content", output, output.fieldNames()),
                CtlText.transform("$out.0.text = content();", "return OK;"));
        GraphBuilder graph = GraphBuilder.empty("sample");
        List<Node> nodes = List.of(
                graph.add(
                        "DATA_GENERATOR",
                        0,
                        "rows",
                        Map.of("recordsNumber", String.valueOf(ROWS), "generate", generator)),
                graph.add(
                        step.node().type(),
                        0,
                        "stage",
                        Map.of(program.inlineKey(), program.code().raw())),
                graph.add("REFORMAT", 0, "print", Map.of("transform", print)),
                graph.add(
                        "FLAT_FILE_WRITER",
                        0,
                        "write",
                        Map.of("fileURL", results.toString().replace('\\', '/'))));
        List<Schema> records = List.of(step.input(0).schema(), output, text);
        IntStream.range(0, records.size())
                .forEach(i ->
                        graph.connect(nodes.get(i).id(), 0, nodes.get(i + 1).id(), 0, records.get(i)));
        Path file = Files.write(folder.resolve("sample.grf"), graph.toBytes());
        return succeeds(file) ? Optional.of(Files.readString(results)) : Optional.empty();
    }

    private boolean succeeds(Path graph) {
        try {
            new BuiltinEngine().run(new Job(graph, project.root()), line -> {});
            return true;
        } catch (TrefoilException e) {
            return false;
        }
    }

    /** CTL that makes the same rows for each stage of the group. */
    private static String generator(Schema schema, List<Lookalike> group, boolean withNulls) {
        List<String> texts = new ArrayList<>(TEXTS);
        List<Long> numbers = new ArrayList<>(NUMBERS);
        literals(group).forEach(literal -> {
            String digits = literal.text().replaceFirst("\\D.*", "");
            if (literal.kind() == Expr.Literal.Kind.STRING) {
                texts.add(literal.text());
            } else if (digits.matches("\\d{1,9}")) {
                Stream.of(-1, 0, 1).forEach(step -> numbers.add(Long.parseLong(digits) + step));
            }
        });
        Random random = new Random(SEED);
        List<String> lists = new ArrayList<>(List.of("integer row = 0;"));
        List<String> assignments = new ArrayList<>();
        for (Field field : schema.fields()) {
            String list = "values" + assignments.size();
            String type =
                    field.type() == FieldType.CBYTE ? "byte" : field.type().text();
            lists.add(Stream.generate(() -> value(field, texts, numbers, random))
                    .limit(ROWS)
                    .collect(Collectors.joining(", ", type + "[] " + list + " = [", "];")));
            String assignment = "$out.0." + field.name() + " = " + list + "[row];";
            assignments.add(
                    withNulls && field.nullable()
                            ? "if (row % " + (assignments.size() + 2) + " != 0) " + assignment
                            : assignment);
        }
        return CtlText.program(
                String.join("\n", lists),
                CtlText.function("integer generate()", String.join("\n", assignments), "row++;", "return OK;"));
    }

    private static Stream<Expr.Literal> literals(List<Lookalike> group) {
        return group.stream()
                .flatMap(stage -> stage.step().transform().flatMap(Transform::program).stream())
                .flatMap(program -> program.site().template() == Template.FILTER
                        ? Ctl.parseExpression(program.code().text()).walk().stream()
                        : program.code().script().units().stream().flatMap(unit -> unit.program().walk().stream()))
                .filter(Expr.Literal.class::isInstance)
                .map(Expr.Literal.class::cast);
    }

    private static String value(Field field, List<String> texts, List<Long> numbers, Random random) {
        long number = numbers.get(random.nextInt(numbers.size()));
        String text = Ctl.quote(texts.get(random.nextInt(texts.size())));
        String fraction = random.nextBoolean() ? ".0" : ".5";
        return switch (field.type()) {
            case INTEGER -> String.valueOf(number);
            case LONG -> number + "L";
            case NUMBER -> number + fraction;
            case DECIMAL ->
                number % (long) Math.pow(10, Math.max(0, field.precision() - field.scale())) + fraction + "D";
            case BOOLEAN -> String.valueOf(random.nextBoolean());
            case DATE -> "long2date(" + random.nextInt(DAYS) * DAY_MILLIS + "L)";
            case BYTE, CBYTE -> "str2byte(" + text + ", \"UTF-8\")";
            default -> text;
        };
    }
}
