package org.trefoil.incremental.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.emit.CtlText;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.operator.Mark;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Outlet;
import org.trefoil.plan.Pass;
import org.trefoil.plan.Plan;
import org.trefoil.plan.Splice;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/**
 * Tells the inserted rows from the preserved ones among today's. Changes do not say where a deleted row stood. So where
 * order matters, and such a row had a different group mate, the run fails rather than guess.
 */
public record ExpandMarks(TaskSteps tasks) implements Pass {
    private static final int MOST_HIDDEN_DIGITS = 100;
    private static final String EXPECTED = "\"?\"";

    private static final String UNFOUND = "map[string, integer] unfound;\n";

    @Override
    public Plan apply(Plan plan) {
        return plan.expanding(Mark.class, (step, mark) -> Splice.of(expand(step, mark)));
    }

    private Flow expand(Step step, Mark mark) {
        Tag tag = mark.tag();
        boolean changes = step.inputs().size() > 1;
        if (tasks.isPlugin() && (!changes || mark.orderWithin().isEmpty())) {
            return tasks.as(Task.MARK, step, Map.of(Attributes.TAG, tag.name())).output(0);
        }
        Steps steps = tasks.beside(step);
        Flow today = tag.all(steps, "Today: " + mark.source().name(), step.input(0), Tag.PRESERVED);
        if (!changes) {
            return today;
        }
        return mark.orderWithin()
                .map(group -> inOrder(steps, mark.source(), tag, today, step.input(1), group))
                .orElseGet(() -> inAnyOrder(steps, mark.source(), tag, today, step.input(1)));
    }

    /**
     * The changes, then today's rows without the inserted ones.
     *
     * @param today some of today's rows, all tagged as preserved
     */
    private static Flow inAnyOrder(Steps steps, Step source, Tag tag, Flow today, Flow changes) {
        Flow rows = steps.concatenate("Changes and today: " + source.name(), List.of(changes, today));
        return steps.reformat(
                "Preserved: " + source.name(),
                withAllDigits(steps, source, rows),
                today.outlet(),
                UNFOUND,
                rowText(source),
                CtlText.transform("""
                if (%s) {
                \tstring inserted = rowText();
                \tunfound[inserted] = nvl(unfound[inserted], 0) + 1;
                } else if (%s) {
                \tstring row = rowText();
                \tif (nvl(unfound[row], 0) > 0) {
                \t\tunfound[row] = unfound[row] - 1;
                \t\treturn SKIP;
                \t}
                }
                $out.0.* = $in.0.*;
                return OK;""".formatted(tag.is(Tag.INSERTED), tag.is(Tag.PRESERVED))));
    }

    /** A larger scale shows hidden digits to the row's text. The copy back into the first record keeps them. */
    private static Flow withAllDigits(Steps steps, Step source, Flow rows) {
        Schema record = rows.schema();
        if (!record.hidesDigits()) {
            return rows;
        }
        List<Field> fields = record.fields().stream()
                .map(field -> field.hidesDigits()
                        ? field.with("length", String.valueOf(field.precision() + MOST_HIDDEN_DIGITS))
                                .with("scale", String.valueOf(field.scale() + MOST_HIDDEN_DIGITS))
                        : field)
                .toList();
        Schema wider = new Schema(record.name() + "_digits", fields, record.attributes());
        return steps.narrow("All digits: " + source.name(), rows, Outlet.of(wider));
    }

    private static String rowText(Step source) {
        Schema schema = source.outputs().get(0).schema();
        return CtlText.textFunction("rowText", schema, schema.fieldNames());
    }

    /** Today's rows in their order, then the inserted rows that are not among them and the deleted rows. */
    private static Flow inOrder(Steps steps, Step source, Tag tag, Flow today, Flow changes, List<String> group) {
        Flow expected = steps.reformat(
                "To find: " + source.name(),
                changes,
                changes.outlet(),
                CtlText.transform(
                        "if (" + tag.is(Tag.DELETED) + ") {\n\treturn SKIP;\n}",
                        CtlText.COPY,
                        tag.set(EXPECTED),
                        "return OK;"));
        Flow rows = steps.concatenate("Changes and today: " + source.name(), List.of(expected, today, changes));
        List<String> code = new ArrayList<>(List.of(UNFOUND, rowText(source)));
        code.addAll(orderCheck(source, source.outputs().get(0).schema(), tag, group));
        code.add(CtlText.transform("""
                string row = rowText();
                integer count = nvl(unfound[row], 0);
                if (%s) {
                \tunfound[row] = count + 1;
                \treturn SKIP;
                }
                $out.0.* = $in.0.*;
                if (count > 0) {
                \tunfound[row] = count - 1;
                \t%s
                } else if (%s) {
                \treturn SKIP;
                } else {
                \tcheckOldRow(row);
                }
                return OK;""".formatted(tag.is(EXPECTED), tag.set(Tag.INSERTED), tag.is(Tag.INSERTED))));
        return steps.reformat(
                "Signs: " + source.name(),
                withAllDigits(steps, source, rows),
                today.outlet(),
                code.toArray(String[]::new));
    }

    /** A row's old place is unknown if it is deleted, or equals an inserted row. */
    private static List<String> orderCheck(Step source, Schema schema, Tag tag, List<String> group) {
        String message = source.name() + " had different rows with one " + String.join(", ", group)
                + ", and the result depends on their order, which change files do not tell."
                + " Derive the graph without change files for this reader.";
        return List.of(
                "map[string, string] firstRow;\nmap[string, boolean] mixed;\nmap[string, boolean] unplaced;\n",
                CtlText.textFunction("groupText", schema, group),
                CtlText.function(
                        "void checkOldRow(string row)", """
                        string group = groupText();
                        if (!containsKey(firstRow, group)) {
                        \tfirstRow[group] = row;
                        } else if (firstRow[group] != row) {
                        \tmixed[group] = true;
                        }
                        if (%s || containsKey(unfound, row)) {
                        \tunplaced[group] = true;
                        }
                        if (containsKey(mixed, group) && containsKey(unplaced, group)) {
                        \traiseError(%s);
                        }""".formatted(tag.is(Tag.DELETED), Ctl.quote(message))));
    }
}
