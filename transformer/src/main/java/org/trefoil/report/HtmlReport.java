package org.trefoil.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.trefoil.diagnostic.Diagnostic;
import org.trefoil.emit.OutputFile;
import org.trefoil.report.GraphReport.Finding;
import org.trefoil.report.GraphView.Rule;

/** A report as one page that loads nothing. */
final class HtmlReport {
    private final Html page = new Html();

    private HtmlReport() {}

    static String render(Report report) {
        HtmlReport html = new HtmlReport();
        if (report instanceof GraphReport graphs) {
            html.graphs(graphs);
        } else if (report instanceof Survey survey) {
            html.survey(survey);
        }
        return html.page.add("</main></body></html>\n").toString();
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void begin(String title, List<String> summary) {
        page.add("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8"><meta name="generator" content="{}">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1"><title>{}</title><style>
                """, OutputFile.MARKER, title);
        page.add(resource("report.css")).add("</style></head><body><header><h1>{}</h1>\n", title);
        summary.forEach(sentence -> page.add("<p>{}</p>\n", sentence));
        page.add("</header><main>\n");
    }

    private void graphs(GraphReport report) {
        begin(report.title(), report.summary());
        list("Problems", report.problems().stream().map(Diagnostic::message).toList());
        new GraphPanels(page, report).write();
        if (!report.findings().isEmpty()) {
            page.add("<h2>Decisions</h2><table><tr><th>Choice</th><th>Nodes</th><th>Reason</th></tr>\n");
            for (Finding found : report.findings()) {
                page.add(found.fallback() ? "<tr><td><span class=\"fallback\">Fallback:</span> " : "<tr><td>");
                page.add(
                        "{}</td><td>{}</td><td>{}</td></tr>\n",
                        found.choice(),
                        String.join(", ", found.nodes()),
                        found.reason());
            }
            page.add("</table>\n");
        }
        report.state().ifPresent(state -> list("State in " + state.directory(), state.contents()));
        page.add("<h2>Relational algebra</h2>\n");
        report.before().forEach(this::rules);
        report.after().forEach(this::rules);
        page.add("<script>\n").add(resource("report.js")).add("</script>\n");
    }

    private void list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            page.add("<h2>{}</h2><ul>\n", heading);
            items.forEach(item -> page.add("<li>{}</li>\n", item));
            page.add("</ul>\n");
        }
    }

    private void rules(GraphView graph) {
        page.add("<details open><summary>{}</summary><table>\n", graph.file());
        for (Rule rule : graph.rules()) {
            page.add(
                    "<tr><td><code>{}</code></td><td>{}<p>{}</p></td></tr>\n",
                    rule.formula(),
                    PlanAsRules.facts(rule),
                    String.join(" ", rule.notes()));
        }
        page.add("</table></details>\n");
    }

    private void survey(Survey survey) {
        begin("trefoil explain", List.of(survey.summary()));
        list("Not examined", survey.notes());
        for (Survey.Status status : Survey.Status.values()) {
            if (!survey.with(status).isEmpty()) {
                page.add("<h2>{}</h2><table>\n", status.heading());
                for (Survey.Entry entry : survey.with(status)) {
                    String saving = status == Survey.Status.GAINS ? "Saves " + Survey.saving(entry) + ". " : "";
                    row(entry.file(), saving + entry.reason(), entry.command().orElse(""));
                }
                page.add("</table>\n");
            }
            if (status == Survey.Status.GAINS && !survey.groups().isEmpty()) {
                page.add("<h2>{}</h2><table>\n", Survey.GROUPS);
                survey.groups()
                        .forEach(group -> row(
                                String.join(", ", group.graphs()), String.join(" ", group.shared()), group.command()));
                page.add("</table>\n");
            }
        }
    }

    private void row(String files, String text, String command) {
        page.add("<tr><th>{}</th><td>{}<p><code>{}</code></p></td></tr>\n", files, text, command);
    }
}
