package org.trefoil.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.trefoil.merge.Drawing.Rows;

/** A decimal of over 18 digits keeps those past its scale, and a sum shows whether they were cut off on the way. */
class HiddenDigitsTest {
    private static final String FIELDS =
            Drawing.FIELDS.replace("name='v' type='integer'", "name='v' type='decimal' length='20' scale='1'");

    private final Batch batch;

    HiddenDigitsTest(@TempDir Path folder) {
        batch = new Batch(folder);
        batch.file("in/a", "1|x|1.5\n1|x|1.59\n1|x|1.59\n");
        batch.file("in/b", "1|y|1\n1|y|1.0\n");
        batch.file("in/c", "1|z|2\n");
    }

    private static Rows read(Drawing graph, String source) {
        return graph.read(source).as("long");
    }

    private Drawing graph() {
        Drawing graph = batch.graph();
        return graph.metadata("long", graph.name() + "_long", FIELDS);
    }

    @Test
    void rowsThatDifferInHiddenDigitsAreEachProcessed() {
        read(graph(), "a").cleanse().sum().write("first");
        read(graph(), "b").cleanse().write("second");
        batch.settings("<merge overlap='1'/>");

        assertThat(Batch.pools(batch.check())).hasSize(1);
    }

    @Test
    void aPoolOfOtherFieldNamesKeepsThem() {
        batch.useEngine();
        String renamed = FIELDS.replace("'v'", "'w'");
        read(graph(), "b").cleanse().write("first");
        Rows rows = graph().metadata("other", "other", renamed).read("a").as("other");
        rows.cleanse()
                .then("AGGREGATE", "aggregateKey", "k", "mapping", "$k:=$k;$w:=sum($w);")
                .write("second");
        batch.settings("<merge><sameField names='v w'/></merge>");

        assertThat(Batch.pools(batch.check())).hasSize(1);
    }

    @Test
    void sortedGroupsStaySorted() {
        batch.useEngine();
        for (String source : new String[] {"a", "b"}) {
            read(graph(), source)
                    .then("AGGREGATE", "aggregateKey", "v", "mapping", "$v:=$v;$k:=count();")
                    .write(source);
        }

        assertThat(Batch.nearMisses(batch.check())).anyMatch(text -> text.contains("over 18 digits"));
    }

    @Test
    void joinsAreNotReorderedByCopiesThatCut() {
        Drawing first = graph();
        join(read(first, "a"), read(first, "c")).write("first");
        Drawing second = graph();
        join(join(read(second, "a"), read(second, "b")), read(second, "c"))
                .sum()
                .write("second");

        assertThat(Batch.rules(batch.check())).isEmpty();
    }

    private static Rows join(Rows driver, Rows slave) {
        return driver.with(slave, "EXT_HASH_JOIN", "joinKey", "k", "transform", Drawing.transform(""));
    }
}
