package org.trefoil.runtime.host;

import java.io.IOException;

/** Gives the bytes that a flat file writer would write. Both methods append them, and return {@code to}. */
public interface Printer {
    /** Nothing, unless the file has the names of the fields. */
    Row header(Row to) throws IOException;

    Row print(Row row, Row to) throws IOException;
}
