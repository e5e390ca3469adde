package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.metadata;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.write;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.IncrementalResult;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.runner.Job;
import org.trefoil.testing.Clover;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.Jobs;

/** The cache of a black box must know what else its results came from. */
class DeclaredStagesTest {
    private static final String COPY = "$out.0.body = $in.1.content;";

    @TempDir
    Path folder;

    private SmallJob job;

    @BeforeEach
    void declare() {
        job = new SmallJob(folder);
        write(folder, "trefoil.xml", "<trefoil><stage node='T' mayFilter='false'/></trefoil>");
        write(folder, "in.txt", "a\n");
    }

    @Test
    void aParameterOrAnImportOfItsCodeIsFollowed() {
        write(folder, "lib.ctl", "function string suffix() { return \"${ONE}\" + getParamValue(\"TWO\"); }");
        job.derive(Jobs.around(Jobs.reformat("import \"lib.ctl\";", "$out.0.s = $in.0.s + suffix();"))
                .replace("<Global>", "<Global>" + parameters("ONE=1", "TWO=2")));
        job.run();
        job.run(new BuiltinEngine(), Map.of("ONE", "x"));
        assertThat(folder.resolve("out.txt")).hasContent("ax2");
        job.run(new BuiltinEngine(), Map.of("ONE", "x", "TWO", "y"));
        assertThat(folder.resolve("out.txt")).hasContent("axy");

        write(folder, "lib.ctl", "function string suffix() { return \"new\"; }");
        job.run(new BuiltinEngine(), Map.of("ONE", "x", "TWO", "y"));
        assertThat(folder.resolve("out.txt")).hasContent("anew");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dictionary.rate",
                "lookup(rates).get($in.0.s).s",
                "date2str(str2date($in.0.s, \"yy\"), \"yyyy\")",
                "getParamValue($in.0.s)"
            })
    void codeThatBeliesTheDeclarationIsNotCached(String value) {
        IncrementalResult result = job.derive(Jobs.around(Jobs.reformat("", "$out.0.s = " + value + ";")));

        assertThat(result.gains()).isFalse();
        assertThat(SmallJob.reasons(result)).contains("is declared a stage, but");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type='REST_CONNECTOR'",
                "type='HTTP_CONNECTOR' responseAsFileName='true'",
                "type='GEOCODER' redirectErrorOutput='true'"
            })
    void answersThatCannotBeJudgedAreNotCached(String attributes) {
        assertThat(job.derive(Jobs.around("<Node id='T' " + attributes + "/>")).gains())
                .isFalse();
    }

    /** Only a cache sees its classes and its answers, so no delta rule may pass over its rows. */
    @Test
    void itNeedsStateInSpiteOfChangeFiles() {
        IncrementalResult result =
                job.derive(Jobs.around(node("T", "REFORMAT", "transformClass='Stage'")), SmallJob::withoutState);

        assertThat(SmallJob.reasons(result)).contains("State is needed in spite of the change files");
        assertThat(job.derived()).content().contains("stampClassesOf=\"REFORMAT\"");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {COPY + " $out.0.status = $in.1.statusCode;", COPY, ""})
    void aFailedCallIsMadeAgain(String mapping) throws IOException {
        Engine engine = new EmbeddedClover();
        AtomicInteger status = new AtomicInteger(200);
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI().getPath());
            byte[] body = (status.get() + exchange.getRequestURI().getPath()).getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status.get(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            String code = mapping.isEmpty()
                    ? "outputField='body'"
                    : "standardOutputMapping='//#CTL2&#10;function integer transform() { " + mapping
                            + " return ALL; }'";
            write(
                    folder,
                    "m.fmt",
                    "<Record name='m' type='delimited' fieldDelimiter='|' recordDelimiter='\\n'><Field name='s' type='string'/><Field name='status' type='integer'/><Field name='body' type='string'/></Record>");
            job.derive(Jobs.around(node(
                            "T",
                            "HTTP_CONNECTOR",
                            "url='http://127.0.0.1:" + server.getAddress().getPort() + "/*{s}'",
                            code))
                    .replace(metadata("m", "s"), "<Metadata id='m' fileURL='m.fmt'/>"));
            write(folder, "in.txt", "a||\n");
            job.run(engine, Map.of());
            write(folder, "in.txt", "a||\nb||\nb||\n");
            status.set(503);
            job.run(engine, Map.of());
            assertThat(folder.resolve("out.txt")).content().contains("200/a", "503/b");
            status.set(200);
            job.run(engine, Map.of());
            assertThat(asked).containsExactly("/a", "/b", "/b");

            String derived = Files.readString(folder.resolve("out.txt"));
            engine.run(new Job(folder.resolve("job.grf"), folder), line -> {});
            assertThat(folder.resolve("out.txt")).hasContent(derived);
        } finally {
            server.stop(0);
        }
    }

    @Tag("slow")
    @Test
    void aRecompiledHelperClassMeansAFullLoad() throws IOException, InterruptedException {
        write(folder, "src/Stage.java", """
public class Stage extends org.jetel.component.DataRecordTransform {
    public int transform(org.jetel.data.DataRecord[] in, org.jetel.data.DataRecord[] out) {
        System.err.println("@computed");
        out[0].getField(0).setValue(in[0].getField(0) + Helper.suffix());
        return ALL;
    }
}""");
        job.derive(Jobs.around(node("T", "REFORMAT", "transformClass='Stage'")));

        assertThat(runWithSuffix("1")).contains("@computed");
        assertThat(runWithSuffix("1")).doesNotContain("@computed");
        runWithSuffix("2");
        assertThat(folder.resolve("out.txt")).hasContent("a2");
    }

    private String runWithSuffix(String suffix) throws IOException, InterruptedException {
        Path helper = write(
                folder,
                "src/Helper.java",
                "public class Helper { public static String suffix() { return \"" + suffix + "\"; } }");
        String engine = Clover.home().resolve("lib/cloveretl.engine.jar").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                engine,
                                "-d",
                                folder.resolve("trans").toString(),
                                helper.toString(),
                                folder.resolve("src/Stage.java").toString()))
                .isZero();
        ProcessBuilder command = Clover.command(job.derived(), "-XX:TieredStopAtLevel=1");
        command.command().addAll(command.command().size() - 1, List.of("-classpath", "trans/"));
        Process process = command.start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(log).isZero();
        return log;
    }
}
