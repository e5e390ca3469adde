package org.trefoil.runner.core;

import java.io.IOException;
import java.sql.SQLException;

/** A step of a run. */
@FunctionalInterface
public interface Action {
    void perform() throws IOException, SQLException;
}
