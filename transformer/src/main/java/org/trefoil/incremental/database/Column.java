package org.trefoil.incremental.database;

import java.util.Optional;

/**
 * A column of a table.
 *
 * @param name as the user wrote it, or empty if it is known by its place
 * @param place from 1
 */
record Column(Optional<String> name, int place) {
    static Column named(String name) {
        return new Column(Optional.of(name), 0);
    }

    static Column at(int place) {
        return new Column(Optional.empty(), place);
    }
}
