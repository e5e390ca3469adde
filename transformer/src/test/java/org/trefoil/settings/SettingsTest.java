package org.trefoil.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.document.Projects.edges;
import static org.trefoil.document.Projects.node;
import static org.trefoil.document.Projects.refusal;
import static org.trefoil.document.Projects.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.document.Graph;
import org.trefoil.document.Project;
import org.trefoil.document.Projects;
import org.trefoil.document.read.GraphReader;
import org.trefoil.testing.Cases;

class SettingsTest {
    @TempDir
    Path folder;

    private Settings read(String body) {
        write(folder, "trefoil.xml", "<trefoil>\n" + body + "\n</trefoil>");
        return Settings.of(Project.at(folder));
    }

    private Graph graph() {
        return Projects.read(
                folder,
                Projects.metadata("m", "code"),
                node("CUSTOMERS", "DATA_READER", "guiName='People'")
                        + node("W", "DATA_WRITER")
                        + edges("CUSTOMERS:0>W:0 m"));
    }

    @Test
    void readsTheManualsExample() throws IOException {
        Graph other = graph();
        Graph load = GraphReader.read(write(folder, "graph/load.grf", Projects.graph("", node("G", "GEOCODER"))));
        String example =
                StringUtils.substringBetween(Files.readString(Cases.ROOT.resolve("docs/settings.md")), "```xml", "```");
        Settings settings = Settings.read(write(folder, "trefoil.xml", example));
        assertThat(settings.stateDirectory()).contains("${DATATMP_DIR}/state");
        assertThat(settings.changes(load, "CUSTOMERS"))
                .isEqualTo(new Changes.Timestamp("modified", Duration.ofHours(1), false));
        assertThat(settings.changes(load, "STATES")).isEqualTo(new Changes.Static());
        assertThat(settings.changes(other, "STATES")).isEqualTo(new Changes.Snapshot());
        assertThat(settings.target(load, "WAREHOUSE").flatMap(Target::mode)).contains(Target.Mode.REPLACE);
        Stage stage = settings.stage(load, load.nodes().get(0)).orElseThrow();
        assertThat(stage.reads()).contains(List.of("street", "city"));
        assertThat(stage.microsecondsPerRow()).isEqualTo(20_000);
        assertThat(stage.mayFilter()).isFalse();
        assertThat(settings.merge().weights()).isEqualTo(new MergeSettings.Weights(1, 1, 3));
        assertThat(settings.merge().isSignificant(load.nodes().get(0))).isTrue();
        assertThat(settings.merge().sameFields()).containsExactly(List.of("zip", "postcode"));
        assertThat(settings.merge().sameStages().get(0))
                .map(MergeSettings.Member::node)
                .containsExactly("CLEANSE", "TIDY");
    }

    @Test
    void readsTheOtherKindsOfChanges() {
        assertThat(Settings.of(Project.at(folder))).isEqualTo(Settings.NONE);
        Settings settings = read("""
                <source node='A'><snapshot/></source><source node='B'><files inserts='i' deletes='d'/></source>
                <source node='C'><changeTable table='t' operationColumn='o' sequenceColumn='s'/></source>
                <source node='D'><appendOnly column='id'/></source>""");
        assertThat(settings.sources())
                .map(Source::changes)
                .containsExactly(
                        new Changes.Snapshot(),
                        new Changes.Files("i", "d"),
                        new Changes.ChangeTable("t", "o", "s", "I", "D"),
                        new Changes.AppendOnly(Optional.of("id")));
    }

    @Test
    void theCommandLineBeatsADeclarationForTheGraphWhichBeatsAGeneralOne() {
        Graph graph = graph();
        Settings settings = read(
                "<source node='CUSTOMERS' graph='job.grf' key='code'><static/></source><source node='CUSTOMERS'/>");
        settings.check(List.of(graph));
        assertThat(settings.changes(graph, "CUSTOMERS")).isEqualTo(new Changes.Static());
        Changes.Files files = new Changes.Files("i", "d");
        Settings changed = settings.withChangeFiles(graph, "CUSTOMERS", files).withChangeFiles(graph, "W", files);
        assertThat(changed.changes(graph, "CUSTOMERS")).isEqualTo(files);
        assertThat(changed.source(graph, "CUSTOMERS").map(Source::key)).contains(List.of("code"));
        assertThat(changed.target(graph, "W").flatMap(Target::changeFiles)).contains(files);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<sorce node='A'/>|sorce",
                "<source/>|'node' must appear",
                "<target node='W' mode='upsert'/>|upsert",
                "<stage cost='1'/>|a node or a type",
                "<stage type='X' cost='-1'/>|-1",
                "<target node='W'/><target node='W'/>|declared twice",
                "<source node='A'><timestamp column='c' overlap='P1M'/></source>|no fixed length",
                "<source node='A' graph='jbo.grf'/>|no graph jbo.grf",
                "<source node='custmers'/>|Did you mean CUSTOMERS?",
                "<source node='People'/>|display name",
                "<target node='W' key='cod'/>|Did you mean code?"
            })
    void pointsAtMistakes(String body, String expected) {
        assertThat(refusal(() -> read(body).check(List.of(graph()))).message()).contains("trefoil.xml:2: ", expected);
    }
}
