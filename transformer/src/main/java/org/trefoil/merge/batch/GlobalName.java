package org.trefoil.merge.batch;

/** A name that two graphs cannot use for different things once they stand in one file. */
record GlobalName(Kind kind, String text) {
    /** A name space. */
    enum Kind {
        /** The ids of nodes, metadata and resources. */
        ID("id"),
        RECORD("record name"),
        LOOKUP("lookup table name"),
        SEQUENCE("sequence name"),
        ENTRY("dictionary entry"),
        PARAMETER("parameter");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }
    }

    static GlobalName id(String text) {
        return new GlobalName(Kind.ID, text);
    }

    static GlobalName parameter(String text) {
        return new GlobalName(Kind.PARAMETER, text);
    }

    @Override
    public String toString() {
        return kind.words + " " + text;
    }
}
