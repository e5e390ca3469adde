package org.trefoil.incremental.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.trefoil.incremental.database.Site.Kind;
import org.trefoil.testing.PostgresServer;

/** Tables that release 0.1 has loaded keep their rows. The folder {@code released} has graphs as that release derived them. */
class FirstMarkersTest extends CustomerTables {
    private static InputStream released(String name) {
        return Objects.requireNonNull(FirstMarkersTest.class.getResourceAsStream("released/" + name));
    }

    @EachPlan
    @Tag("slow")
    void aGraphThatIsDerivedAgainGoesOnWhereTheReleasedOneStopped(Kind kind, boolean magic)
            throws SQLException, IOException {
        String database = kind.name().toLowerCase(Locale.ROOT);
        String plan = magic ? "magic" : "changes";
        try (Site site = sources(kind);
                InputStream job = released(database + ".grf");
                InputStream settings = released(plan + ".xml");
                InputStream derived = new GZIPInputStream(released(database + "-" + plan + ".grf.gz"))) {
            site.useClover();
            site.createTargets("id INT, name VARCHAR(20), street VARCHAR(20)");
            Files.copy(job, folder.resolve("job.grf"));
            Path old = folder.resolve("derived.grf");
            Files.copy(derived, old);
            Map<String, String> login = kind == Kind.H2
                    ? Map.of("URL", site.url())
                    : Map.of("URL", site.url(), "USER", PostgresServer.USER, "PASSWORD", PostgresServer.PASSWORD);
            site.run(old, login, line -> {});
            put(site, "address", "1", "'second', 'CA'");
            assertThat(site.run(old, login, line -> {})).doesNotContain("full load");

            site.derive(new String(settings.readAllBytes(), StandardCharsets.UTF_8).replaceAll("</?trefoil>", ""));
            for (String id : List.of("2", "3")) {
                put(site, "address", id, "'third', 'CA'");
                put(site, "customer", id, "'bob', 4");
                assertThat(site.check("*", login)).doesNotContain("full load");
            }
        }
    }
}
