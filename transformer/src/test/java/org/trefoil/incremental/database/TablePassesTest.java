package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.trefoil.document.Graph;
import org.trefoil.document.read.GraphReader;
import org.trefoil.emit.TaskNodes;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.database.Site.Kind;
import org.trefoil.incremental.pipeline.Derivation;
import org.trefoil.settings.Settings;
import org.trefoil.testing.Golden;
import org.trefoil.testing.PassLog;

class TablePassesTest extends CustomerTables {
    @Test
    void theScriptAsksFirstAndEachStageGetsAPhase() throws SQLException, IOException {
        try (Site site = site(Kind.H2, false)) {
            Graph graph = GraphReader.read(folder.resolve("job.grf"));
            String log = PassLog.of(
                    graph,
                    Settings.of(graph.project()),
                    new Derivation.Options(Strategy.AUTO, TaskNodes.Form.STOCK, folder.resolve("derived.grf")));
            assertThat(log).contains("\nClearOnlyIfNeeded\n", "\nStages\n");
            Golden.check("passes-table.txt", log);
            site.check();
            remove(site, "customer", "2");
            site.checkIncremental();
        }
    }
}
