package org.trefoil.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.parameters;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.document.read.GraphReader;

class ParametersTest {
    @TempDir
    Path folder;

    private Parameters read(String global, ReadOptions options) {
        return GraphReader.read(write(folder, "job.grf", Projects.graph(global, "")), Project.at(folder), options)
                .parameters();
    }

    private Parameters read(String global) {
        return read(global, ReadOptions.strict(Map.of()));
    }

    @Test
    void theFirstDefinitionWinsAndOverridesBeatIt() {
        write(folder, "old.prm", "# comment\r\nA=old\r\nB=old\r\nE=old\r\n");
        write(folder, "new.prm", parameters("B=new", "C=new", "D=new"));
        String global = parameters("A=inline", "C=inline", "new.prm", "D=late")
                + "<Property fileURL='old.prm'/><Property name='B' value='late'/>";
        assertThat(read(global, ReadOptions.strict(Map.of("E", "given", "F", "${A}")))
                        .resolve("${A} ${B} ${C} ${D} ${E} ${F}"))
                .isEqualTo("old old inline new given old");
    }

    @Test
    void aLinkMayUseALaterParameter() {
        write(folder, "conf/prod.prm", "HOST=warehouse");
        assertThat(read(parameters("conf\\${STAGE}.prm", "STAGE=dev"), ReadOptions.strict(Map.of("STAGE", "prod")))
                        .value("HOST"))
                .contains("warehouse");
    }

    @Test
    void resolvesNestedNamesAndLeavesUnknownOnes() {
        Parameters parameters = read(parameters("STAGE=dev", "DIR_dev=${ROOT}/d", "ROOT=$1\\n"));
        assertThat(parameters.resolve("${DIR_${STAGE}} ${NO_SUCH_NAME} ${1} ${"))
                .isEqualTo("$1\\n/d ${NO_SUCH_NAME} ${1} ${");
        assertThat(parameters.transitiveReferences("${DIR_${STAGE}}")).containsExactly("DIR_dev", "ROOT", "STAGE");
        assertThat(parameters.resolve("${java_version}")).isEqualTo(System.getProperty("java.version"));
    }

    @Test
    void secretsStayUnresolved() {
        Parameters parameters = read(
                "<GraphParameters><GraphParameter name='A' secure='true' value='hunter2'/>"
                        + "<GraphParameter name='B' value='enc#hunter2'/></GraphParameters>",
                ReadOptions.strict(Map.of("A", "hunter2")));
        assertThat(parameters.resolve("${A}${B}")).isEqualTo("${A}${B}");
        assertThat(parameters.declared().toString()).doesNotContain("hunter2");
    }

    @Test
    void dynamicValuesNeedAnEvaluator() {
        String global = "<GraphParameters><GraphParameter name='A' value='a'/><GraphParameter name='D'>"
                + "<attr name='dynamicValue'>code ${A}</attr></GraphParameter></GraphParameters>";
        assertThat(read(global).value("D")).isEmpty();
        assertThat(read(global).transitiveReferences("${D}")).containsExactly("A", "D");
        assertThat(read(global, ReadOptions.strict(Map.of()).evaluating((name, code, all) -> name + " from " + code))
                        .value("D"))
                .contains("D from code a");
        assertThat(read(global, ReadOptions.strict(Map.of("D", "given"))).value("D"))
                .contains("given");
    }

    @Test
    void refusesRecursion() {
        assertThat(refusal(() -> read(parameters("A=${B}", "B=x${A}")).value("A"))
                        .cause())
                .contains("A -> B -> A");
        write(folder, "self.prm", parameters("self.prm"));
        assertThat(refusal(() -> read(parameters("self.prm"))).code()).isEqualTo("recursive-parameter");
    }

    @ParameterizedTest
    @CsvSource({"60,2", "5000,1"})
    void refusesEndlessExpansion(int levels, int copies) {
        String[] chain = IntStream.range(0, levels)
                .mapToObj(i -> "P" + i + "=" + ("${P" + (i + 1) + "}").repeat(copies))
                .toArray(String[]::new);
        assertThat(refusal(() -> read(parameters(chain)).value("P0")).code()).isEqualTo("limit-exceeded");
    }

    @Test
    void refusesALargeValueThatIsPastedEverywhere() {
        String nodes = IntStream.range(0, 200)
                .mapToObj(i -> Projects.node("N" + i, "TRASH", "a='${BIG}'"))
                .collect(Collectors.joining());
        assertThat(refusal(() -> Projects.read(folder, parameters("BIG=" + "x".repeat(1 << 20)), nodes))
                        .code())
                .isEqualTo("limit-exceeded");
    }

    @Test
    void anOverrideComesTooLateForALinkThatUsesAProperty() {
        write(folder, "dev.prm", "HOST=dev");
        String global = "<Property name='STAGE' value='dev'/><Property fileURL='${STAGE}.prm'/>";
        assertThat(read(global, ReadOptions.strict(Map.of("STAGE", "prod"))).resolve("${STAGE} ${HOST}"))
                .isEqualTo("prod dev");
    }

    @Test
    void aBrokenXmlFileIsNotTakenForKeysAndValues() {
        write(folder, "broken.prm", "<GraphParameters>\n<GraphParameter name='A'>");
        assertThat(refusal(() -> read(parameters("broken.prm"))).message()).contains("broken.prm:2", "malformed-xml");
    }
}
