package org.trefoil.incremental.database;

/**
 * Where the nodes of a derived graph reach a database.
 *
 * @param connection its id
 * @param shared whether they share one transaction. Otherwise each commits its own.
 * @param place CTL for a digest of the database's address, which is null if that is now of another dialect
 */
record Session(String connection, boolean shared, String place) {
    /** CTL for whether the dialect's SQL may be sent. */
    String isKnown() {
        return "!isnull(" + place + ")";
    }
}
