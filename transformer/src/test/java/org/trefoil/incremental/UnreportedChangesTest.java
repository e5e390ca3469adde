package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.write;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.emit.TaskNodes.Form;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.Jobs;

/** Rows can change although no source does: by a parameter, or by the time. */
class UnreportedChangesTest {
    private static final String TIDY = "function string tidy(string s) { printErr(\"@tidy\"); return trim(s); }";

    @TempDir
    Path folder;

    private SmallJob job;

    @BeforeEach
    void reportOneRow() {
        job = new SmallJob(folder);
        write(folder, "in.txt", "24-01-01\n");
        write(folder, "plus", "24-01-01\n");
        write(folder, "minus", "");
    }

    private static String withRegion(String value, String declarations) {
        return Jobs.around(Jobs.reformat("", "$out.0.s = " + value + ";"))
                .replace("<Global>", "<Global>" + declarations);
    }

    @ParameterizedTest
    @CsvSource({
        "'\"${REGION}\"', STOCK, false",
        "'\"${REGION}\"', STOCK, true",
        "'getParamValue(\"REGION\")', PLUGIN, false",
        "'\"${LABEL}\"', STOCK, false"
    })
    void anotherValueStopsAGraphWithoutState(String value, Form form, boolean clover) {
        Engine engine = clover ? new EmbeddedClover() : new BuiltinEngine();
        job.derive(
                withRegion(value, parameters("REGION=E\\tU", "LABEL=in ${REGION}")),
                request -> SmallJob.withoutState(request).withComponents(form));
        job.run(engine, Map.of());
        write(folder, "added", "untouched");

        assertThatThrownBy(() -> job.run(engine, Map.of("REGION", "US")))
                .hasMessageContaining("The parameter")
                .hasMessageContaining("has changed");
        assertThat(folder.resolve("added")).hasContent("untouched");
        assertThat(folder.resolve("data-state")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"R", "W"})
    void anotherSettingOfAReaderOrWriterStopsItToo(String end) {
        write(folder, "tidy.ctl", TIDY);
        job.derive(
                withRegion("$in.0.s", parameters("CHARSET=UTF-8", "DIR=."))
                        .replace("//#CTL2", "//#CTL2\nimport \"${DIR}/tidy.ctl\";")
                        .replace("id='" + end + "'", "id='" + end + "' charset='${CHARSET}'")
                        .replace("in.txt", "${DIR}/in.txt"),
                SmallJob::withoutState);
        job.run(new BuiltinEngine(), Map.of("DIR", folder.toString()));

        assertThatThrownBy(() -> job.run(new BuiltinEngine(), Map.of("CHARSET", "ISO-8859-2")))
                .hasMessageContaining("CHARSET has changed");
    }

    @ParameterizedTest
    @CsvSource({"REGION, OTHER=x", "SECRET_SALT, SECRET_SALT=EU"})
    void aValueThatCannotBeFixedIsFollowedByState(String name, String declared) {
        job.derive(withRegion("\"${" + name + "}\"", parameters(declared)), SmallJob::withoutState);
        job.run(new BuiltinEngine(), Map.of(name, "EU"));
        write(folder, "plus", "");
        job.run(new BuiltinEngine(), Map.of(name, "US"));

        assertThat(folder.resolve("removed")).hasContent("EU");
        assertThat(folder.resolve("added")).hasContent("US");
    }

    /** The marker shows whether the date is parsed again. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "\"yy-MM-dd\"|true",
                "\"y-MM-dd\"|true",
                "\"joda:yy-MM-dd\"|true",
                "\"${FORMAT}\"|true",
                "\"y\" + \"y-MM-dd\"|true",
                "length(s) > 8 ? LONG : \"yy-MM-dd\"|true",
                "\"yyyy-MM-dd\"|false",
                "LONG|false",
                "length(s) > 8 ? \"yyyy 'y' MM\" : LONG|false"
            })
    void aDateIsCachedOnlyIfItsCenturyIsFixed(String pattern, boolean parsedAgain) {
        String parse =
                "string LONG = \"yyyy-MM-dd\"; function date parse(string s) { printErr(\"@parse\"); return str2date(s, "
                        + pattern + "); }";
        job.derive(Jobs.around(Jobs.reformat(TIDY + parse, "$out.0.s = date2str(parse(tidy($in.0.s)), \"yyyy\");"))
                .replace("<Global>", "<Global>" + parameters("FORMAT=yyyy-MM-dd")));
        assertThat(job.run()).contains("@parse", "@tidy");

        String log = job.run();
        assertThat(log.contains("@parse")).isEqualTo(parsedAgain);
        assertThat(log).doesNotContain("@tidy");
    }

    @ParameterizedTest
    @CsvSource({"yy-MM-dd, true", "yyyy-MM-dd, false"})
    void aReaderOfTwoDigitYearsNeedsState(String format, boolean needsState) {
        String text = Jobs.cheap().replace("type='string'", "type='date' format='" + format + "'");

        assertThat(job.derive(text, SmallJob::withoutState)
                        .derived()
                        .stateDirectory()
                        .isPresent())
                .isEqualTo(needsState);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "ISO-8859-1, false"})
    void aReaderOfBytesAndWideCharactersNeedsState(String charset, boolean needsState) {
        assertThat(job.derive(withBytes(charset), SmallJob::withoutState)
                        .derived()
                        .stateDirectory()
                        .isPresent())
                .isEqualTo(needsState);
    }

    /** The engine stops reading at the emoji, so the order of the lines decides which rows it gives. */
    @Tag("slow")
    @Test
    void aReaderThatLosesRowsLosesTheSameAsInTheOriginal() {
        Engine engine = new EmbeddedClover();
        write(folder, "in.txt", "1|a\n2|b\n3|\ud83d\ude00\n");
        write(folder, "plus", "1|a\n3|\ud83d\ude00\n2|b\n");
        job.derive(withBytes("UTF-8"), SmallJob::withoutState);
        job.run(engine, Map.of());
        engine.run(new Job(folder.resolve("job.grf"), folder), line -> {});

        assertThat(folder.resolve("added")).hasSameTextualContentAs(folder.resolve("out.txt"));
        assertThat(folder.resolve("added")).content().contains("2|b");
    }

    private static String withBytes(String charset) {
        return Jobs.around(Jobs.reformat("", "$out.0.* = $in.0.*;"))
                .replace(
                        metadata("m", "s"),
                        "<Metadata id='m'><Record name='m' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'><Field name='b' type='byte'/><Field name='s' type='string'/></Record></Metadata>")
                .replace("id='R'", "id='R' charset='" + charset + "'");
    }

    @Test
    void aBadRowFailsTheRunThatReportsItEvenIfNothingMeetsIt() {
        JobGraph graph = new JobGraph();
        JobGraph.Port slave =
                graph.map(graph.source("r"), "$out.0.* = $in.0.*; $out.0.v = str2integer(clean($in.0.t));");
        graph.target("p", graph.join(graph.source("q"), slave, "$k=$k", "inner", true));
        Trial trial = new Trial(graph, folder, new BuiltinEngine());
        trial.derive("derived", Strategy.MAGIC, Form.STOCK, true);
        trial.set("q", List.of("1|a|1|x|0"));
        trial.set("r", List.of("1|a|1|7|0", "2|a|1|bad|0"));

        assertThatThrownBy(trial::full).hasMessageContaining("bad");
        assertThatThrownBy(() -> trial.apply("derived")).hasMessageContaining("bad");
    }
}
