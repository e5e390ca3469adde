package org.trefoil.runner.core;

import java.io.IOException;
import java.sql.SQLException;

/** A node that is ready to run. It runs once, when all its input is there. */
@FunctionalInterface
public interface Component {
    void run(Ports ports) throws IOException, SQLException;
}
