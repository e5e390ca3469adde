package org.trefoil.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.trefoil.api.IncrementalResult;
import org.trefoil.document.Projects;
import org.trefoil.runner.BuiltinEngine;
import org.trefoil.runner.Engine;
import org.trefoil.testing.EmbeddedClover;
import org.trefoil.testing.Jobs;

class SharedCodeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lanesShareOneFileAndTheOriginalTakesOverIfThatIsAltered(boolean clover) throws IOException {
        Engine engine = clover ? new EmbeddedClover() : new BuiltinEngine();
        Projects.write(folder, "tidy.ctl", """
                function string tidy(string s) {
                    for (integer i = 0; i < 100; i++) { s = replace(s, "a+", "b"); }
                    return s + "${END}";
                }""");
        SmallJob job = new SmallJob(folder);
        IncrementalResult result =
                job.derive(Jobs.around(Jobs.reformat("import 'tidy.ctl';", "$out.0.s = tidy($in.0.s);"))
                        .replace("</Global>", Projects.parameters("END=!") + "</Global>"));
        String url = result.derived().files().keySet().iterator().next();
        assertThat(StringUtils.countMatches(Files.readString(job.derived()), "transformURL=\"" + url))
                .isEqualTo(2);

        Projects.write(folder, "in.txt", "a\n");
        job.run(engine, Map.of());
        assertThat(folder.resolve("out.txt")).hasContent("b!");

        Projects.write(folder, url, Files.readString(folder.resolve(url)).replace("= tidy(", "= \"wrong\" + tidy("));
        assertThat(result.outputs().outOfDate()).containsExactly(folder.resolve(url));
        Projects.write(folder, "in.txt", "ca\n");
        assertThat(job.run(engine, Map.of())).contains("full load");
        assertThat(folder.resolve("out.txt")).hasContent("cb!");
    }
}
