package org.trefoil.runtime;

/** The names of task nodes' attributes. */
public final class Attributes {
    public static final String TASK = "trefoilTask";
    public static final String STATE_DIR = "stateDir";
    public static final String OWNER = "owner";
    public static final String ONE_PROJECT = "oneProject";
    public static final String JAR = "runtimeJar";
    public static final String JAR_DIGEST = "runtimeDigest";
    public static final String UNIT = "unit";
    public static final String SLOT = "slot";
    public static final String STAMP = "stamp";
    public static final String STAMP_CLASSES = "stampClassesOf";

    // These four are followed by a number, counted from 1.
    public static final String PIN_FILE = "pinFile";
    public static final String PIN_TEXT = "pinText";
    public static final String PIN_NAME = "pinName";
    public static final String PIN_DIGEST = "pinDigest";

    public static final String OLD_GENERATION_ENTRY = "oldGenerationEntry";
    public static final String NEW_GENERATION_ENTRY = "newGenerationEntry";
    public static final String ORIGIN = "origin";
    public static final String ORIGINS = "origins";
    public static final String INDEXES = "indexes";
    public static final String ERROR_PORT = "errorPort";
    public static final String SORT_KEY = "sortKey";
    public static final String BY_KEY = "inKeyOrder";
    public static final String CHECKED_ORDER = "checkedOrder";
    // Its values.
    public static final String ASCENDING = "ascending";
    public static final String EITHER_WAY = "either";

    public static final String TOTALS = "totals";
    public static final String CONSTANTS = "constants";
    public static final String CARRIED = "carriedField";
    public static final String MAKE_DIRS = "makeDirs";

    public static final String TAG = "tag";
    public static final String ORDER_WITHIN = "orderWithin";
    public static final String KEY = "key";
    public static final String COPIES = "copies";
    public static final String NUMBER = "number";
    public static final String LANES = "lanes";
    public static final String STATUS = "statusField";
    public static final String NULLS_MATCH = "nullsMatch";
    public static final String OUTER = "leftOuterJoin";
    public static final String DUPLICATES = "slaveDuplicates";
    public static final String FIELD = "field";
    public static final String FILE = "file";
    public static final String DELIMITER = "delimiterCode";
    public static final String CRLF = "crlf";
    public static final String COLUMNS = "columns";
    public static final String HEADER_LINES = "headerLines";

    /** Not an attribute: the dictionary entry, made at run time, through which the nodes share the open state. */
    public static final String STATE_ENTRY = "trefoil.state";

    private Attributes() {}
}
