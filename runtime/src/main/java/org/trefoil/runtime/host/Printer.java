package org.trefoil.runtime.host;

import java.io.IOException;

/** Gives the bytes that a flat file writer would write. Both methods append them, and return {@code to}. */
public interface Printer {
    /** Nothing, unless the file has the names of the fields. */
    Row header(Row to) throws IOException;

    /** The fields from {@code first} up to {@code end}, each with its delimiter. */
    Row print(Row row, int first, int end, Row to) throws IOException;
}
