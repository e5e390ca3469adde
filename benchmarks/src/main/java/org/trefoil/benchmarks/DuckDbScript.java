package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** A process that runs a file of SQL in DuckDB, with no extension but those built in. */
public final class DuckDbScript {
    /** The file that gets the statements' time. */
    static final String SECONDS = "seconds.txt";

    private DuckDbScript() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        String script = Files.readString(Path.of(arguments[0]));
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            statement.execute(script);
            Files.writeString(Path.of(SECONDS), String.valueOf((System.nanoTime() - start) / 1e9));
        }
    }
}
