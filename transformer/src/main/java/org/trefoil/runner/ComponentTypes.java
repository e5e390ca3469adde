package org.trefoil.runner;

import static java.util.Map.entry;

import java.util.Map;
import java.util.function.Function;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.database.DatabaseQueries;
import org.trefoil.runner.database.DatabaseWriter;
import org.trefoil.runner.file.CloverFiles;
import org.trefoil.runner.file.FlatReader;
import org.trefoil.runner.file.FlatWriter;
import org.trefoil.runner.file.XmlExtract;
import org.trefoil.runner.group.Aggregate;
import org.trefoil.runner.group.Dedup;
import org.trefoil.runner.group.Denormalizer;
import org.trefoil.runner.group.Rollup;
import org.trefoil.runner.group.Sort;
import org.trefoil.runner.join.CrossJoin;
import org.trefoil.runner.join.HashJoin;
import org.trefoil.runner.join.LookupComponents;
import org.trefoil.runner.join.MergeJoins;
import org.trefoil.runner.row.Partition;
import org.trefoil.runner.row.Routing;
import org.trefoil.runner.row.RowTransforms;
import org.trefoil.runtime.Task;

/** The component types that the built-in runner knows. */
final class ComponentTypes {
    private static final Map<String, Function<Setup, Component>> TYPES = Map.ofEntries(
            entry("FLAT_FILE_READER", FlatReader::create),
            entry("FLAT_FILE_WRITER", FlatWriter::create),
            entry("CLOVER_READER", CloverFiles::reader),
            entry("CLOVER_WRITER", CloverFiles::writer),
            entry("XML_EXTRACT", XmlExtract::new),
            entry("DATA_GENERATOR", RowTransforms::generator),
            entry("REFORMAT", RowTransforms::reformat),
            entry("EXT_FILTER", RowTransforms::filter),
            entry("NORMALIZER", RowTransforms::normalizer),
            entry("DENORMALIZER", Denormalizer::create),
            entry("ROLLUP", Rollup::create),
            entry("AGGREGATE", Aggregate::create),
            entry("DEDUP", Dedup::create),
            entry("PARTITION", Partition::create),
            entry("SIMPLE_COPY", Routing::copy),
            entry("CONCATENATE", Routing::concatenate),
            entry("SIMPLE_GATHER", Routing::concatenate),
            entry("MERGE", Routing::merge),
            entry("TRASH", Routing::trash),
            entry("EXT_SORT", Sort::create),
            entry("FAST_SORT", Sort::create),
            entry("EXT_HASH_JOIN", HashJoin::new),
            entry("EXT_MERGE_JOIN", MergeJoins::join),
            entry("DATA_INTERSECTION", MergeJoins::intersection),
            entry("CROSS_JOIN", CrossJoin::create),
            entry("LOOKUP_JOIN", LookupComponents::join),
            entry("LOOKUP_TABLE_READER_WRITER", LookupComponents::readerWriter),
            entry("DBJOIN", LookupComponents::databaseJoin),
            entry("DB_INPUT_TABLE", DatabaseQueries::inputTable),
            entry("DB_EXECUTE", DatabaseQueries::execute),
            entry("GENERIC_COMPONENT", TaskComponents::create),
            entry("DB_OUTPUT_TABLE", DatabaseWriter::new));

    private ComponentTypes() {}

    static Function<Setup, Component> maker(String type) {
        Function<Setup, Component> maker = Task.of(type, null) == null ? TYPES.get(type) : TaskComponents::create;
        if (maker == null) {
            throw new Refusal("the component " + type);
        }
        return maker;
    }
}
