package org.trefoil.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.trefoil.report.GraphReport.Finding;
import org.trefoil.report.GraphView.Rule;

/** A report for a console. Only {@code explain} lists the rules. */
final class TextReport {
    private final boolean symbols;
    private final StringBuilder text = new StringBuilder();

    TextReport(boolean symbols) {
        this.symbols = symbols;
    }

    String render(Report report) {
        if (report instanceof GraphReport graphs) {
            graphs(graphs);
        } else if (report instanceof Survey survey) {
            survey(survey);
        }
        return text.toString();
    }

    private void line(int depth, String line) {
        if (!line.isEmpty()) {
            text.append("  ".repeat(depth)).append(line).append('\n');
        }
    }

    private void heading(String heading) {
        text.append(text.isEmpty() ? "" : "\n");
        line(0, heading);
    }

    private void graphs(GraphReport report) {
        boolean explains = report.command().equals(GraphReport.EXPLAIN);
        if (explains) {
            report.before().forEach(this::rules);
        }
        if (!report.problems().isEmpty()) {
            heading("Problems");
            report.problems().forEach(problem -> line(1, problem.message()));
        }
        if (!report.findings().isEmpty()) {
            heading(explains ? "What derivation would do" : "Decisions");
            for (Finding found : report.findings()) {
                line(
                        1,
                        (found.fallback() ? "FALLBACK " : "")
                                + found.choice()
                                + (found.nodes().isEmpty() ? "" : ": ")
                                + English.some(found.nodes()));
                line(3, found.reason());
            }
        }
        report.state().ifPresent(state -> {
            heading("State " + (explains ? "would be" : "is") + " kept in " + state.directory());
            state.contents().forEach(content -> line(1, content));
        });
        heading("");
        report.summary().forEach(sentence -> line(0, sentence));
    }

    private void rules(GraphView graph) {
        Map<String, String> names = new HashMap<>();
        graph.nodes().stream()
                .filter(node -> !node.name().equalsIgnoreCase(node.id()))
                .forEach(node -> names.put(node.id(), "   \"" + node.name() + "\""));
        heading("Rules of " + graph.file());
        for (Rule rule : graph.rules()) {
            line(
                    1,
                    (symbols ? rule.formula() : Symbol.spelled(rule.formula()))
                            + rule.node().map(names::get).orElse(""));
            line(3, PlanAsRules.facts(rule));
            rule.notes().forEach(note -> line(3, note));
        }
    }

    private void survey(Survey survey) {
        for (Survey.Status status : Survey.Status.values()) {
            List<Survey.Entry> entries = survey.with(status);
            if (!entries.isEmpty()) {
                heading(status.heading());
            }
            for (Survey.Entry entry : entries) {
                line(1, entry.file() + (status == Survey.Status.GAINS ? ": saves " + Survey.saving(entry) : ""));
                line(3, entry.reason());
                entry.command().ifPresent(command -> line(3, command));
            }
            if (status == Survey.Status.GAINS) {
                groups(survey.groups());
            }
        }
        heading(survey.summary());
        survey.notes().forEach(note -> line(0, note));
    }

    private void groups(List<Survey.Group> groups) {
        if (!groups.isEmpty()) {
            heading(Survey.GROUPS);
        }
        for (Survey.Group group : groups) {
            line(1, English.some(group.graphs()));
            group.shared().forEach(shared -> line(3, shared));
            line(3, group.command());
        }
    }
}
