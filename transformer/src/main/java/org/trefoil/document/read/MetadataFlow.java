package org.trefoil.document.read;

import java.util.Set;

/** How metadata passes through a type of component. */
enum MetadataFlow {
    /** All ports share one record. */
    THROUGH(
            "SIMPLE_COPY CONCATENATE SIMPLE_GATHER MERGE PARTITION SORT EXT_SORT FAST_SORT SORT_WITHIN_GROUPS DEDUP",
            "EXT_FILTER FILTER SEQUENCE_CHECKER SPEED_LIMITER SLEEP CLUSTER_SIMPLE_COPY CLUSTER_SIMPLE_GATHER",
            "CLUSTER_MERGE CLUSTER_PARTITION CLUSTER_REPARTITION CLUSTER_LOAD_BALANCING_PARTITION"),
    /** Input 0 and the port for unmatched rows share one. */
    JOIN("EXT_HASH_JOIN EXT_MERGE_JOIN LOOKUP_JOIN DBJOIN"),
    INTERSECTION("DATA_INTERSECTION"),
    /** Outputs get the input's record if nothing else reaches them. */
    REFORMAT("REFORMAT"),
    CROSS_JOIN("CROSS_JOIN"),
    /** Port 0 has the input's record with two error fields. */
    DB_OUTPUT_TABLE("DB_OUTPUT_TABLE"),
    /** Port 1 has a template. */
    FLAT_FILE_READER("FLAT_FILE_READER"),
    /** Each input shares a record with the output of the same number. */
    BOUNDARY("SUBGRAPH_INPUT SUBGRAPH_OUTPUT"),
    /** Whatever its file declares. */
    SUBGRAPH("SUBGRAPH"),
    NONE(
            "FLAT_FILE_WRITER DELIMITED_DATA_READER DELIMITED_DATA_WRITER FIXLEN_DATA_READER FIXLEN_DATA_WRITER TRASH",
            "DB_INPUT_TABLE DB_EXECUTE AGGREGATE NORMALIZER DENORMALIZER ROLLUP LOOKUP_TABLE_READER_WRITER",
            "DATA_GENERATOR CLOVER_WRITER STRUCTURE_WRITER TEXT_TABLE_WRITER DBF_DATA_READER DBF_DATA_WRITER",
            "XLS_READER XLS_WRITER SPREADSHEET_WRITER XML_WRITER EXT_XML_WRITER JSON_WRITER XML_XPATH_READER",
            "XML_EXTRACT JSON_EXTRACT XML_READER XSL_TRANSFORMER CHECK_FOREIGN_KEY KEY_GEN SYS_EXECUTE",
            "JMS_READER JMS_WRITER LDAP_READER LDAP_WRITER"),
    /** It may have templates, or pass records through. */
    UNKNOWN;

    private final Set<String> types;

    MetadataFlow(String... lines) {
        types = Set.of(String.join(" ", lines).split(" ", -1));
    }

    static MetadataFlow of(String type) {
        for (MetadataFlow flow : values()) {
            if (flow.types.contains(type)) {
                return flow;
            }
        }
        return UNKNOWN;
    }
}
