package org.trefoil.runner.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.document.Parameters;
import org.trefoil.document.Resource;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;

/**
 * A JDBC connection of a graph. Each node gets a session of its own, unless {@code threadSafeConnection} is false.
 * What is still pending at the end of the run is committed if the run succeeded, and else rolled back.
 */
public final class Database {
    private static final Pattern H2_FILE = Pattern.compile("(jdbc:h2:(?:file:)?)(\\.\\.?/[^;]*)(.*)", Pattern.DOTALL);
    private static final String H2_MEMORY = "jdbc:h2:mem:";

    /** The databases of a run. Those in memory end with it, as they do with the engine's process. */
    private static final class All {
        private final Map<String, Database> byId = new HashMap<>();
        private final List<Connection> sessions = new ArrayList<>();
        private final Map<String, Connection> inMemory = new HashMap<>();
        private final String memoryPrefix = UUID.randomUUID() + "-";

        All(Run run) {
            run.atEnd(this::end);
        }

        private void end(boolean succeeded) throws SQLException {
            SQLException first = null;
            for (Connection session : sessions) {
                try (session) {
                    if (session.isClosed()) {
                        continue;
                    }
                    if (succeeded && first == null) {
                        session.commit();
                    } else {
                        session.rollback();
                    }
                } catch (SQLException e) {
                    first = first == null ? e : first;
                }
            }
            for (Connection keeper : inMemory.values()) {
                try (keeper;
                        Statement statement = keeper.createStatement()) {
                    statement.execute("SHUTDOWN");
                }
            }
            if (first != null) {
                throw first;
            }
        }
    }

    private final All all;
    private final String url;
    private final Properties properties = new Properties();
    private final boolean sessionPerNode;
    private final boolean savepoints;
    private final Map<String, Connection> sessions = new HashMap<>();

    private Database(Run run, All all, Resource resource) {
        this.all = all;
        Attributes attributes = new Attributes(resource);
        attributes.ignore("dbDriver", "driverLibrary", "holdability");
        url = located(secret(run, attributes.url("dbURL")), run);
        if (!url.startsWith("jdbc:h2:") && !url.startsWith("jdbc:postgresql:")) {
            throw new Refusal("the connection " + resource.id() + ", which is to neither H2 nor PostgreSQL");
        }
        if (attributes.flag("passwordEncrypted", false)) {
            throw new Refusal("the encrypted password of the connection " + resource.id());
        }
        properties.putAll(attributes.prefixed("jdbc."));
        attributes.text("user").ifPresent(user -> properties.put("user", secret(run, user)));
        attributes.raw("password").ifPresent(password -> properties.put("password", secret(run, password)));
        sessionPerNode = attributes.flag("threadSafeConnection", true);
        String kind = attributes.text("database").orElse("");
        savepoints = attributes.text("jdbcSpecific").orElse(kind).equalsIgnoreCase("POSTGRE");
        attributes.refuseUnread();
    }

    /** The database that the attribute {@code dbConnection} names. */
    public static Database named(Run run, Attributes attributes) {
        All all = run.shared(All.class, () -> new All(run));
        return all.byId.computeIfAbsent(
                attributes.required("dbConnection"),
                id -> new Database(
                        run,
                        all,
                        run.graph()
                                .resource(Resource.Kind.CONNECTION, id)
                                .orElseThrow(() -> new Failure("There is no connection " + id))));
    }

    /** Secure parameters are never pasted into a graph's text, but the caller may have given their values. */
    private static String secret(Run run, String text) {
        String resolved = text;
        for (String name : Parameters.references(text)) {
            String value = run.graph().options().overrides().get(name);
            if (value == null) {
                throw new Failure("The connection needs the parameter " + name + ", which -P must give");
            }
            resolved = resolved.replace("${" + name + "}", value);
        }
        return resolved;
    }

    private String located(String stated, Run run) {
        Matcher file = H2_FILE.matcher(stated);
        if (file.matches()) {
            return file.group(1)
                    + run.graph().project().root().resolve(file.group(2)).normalize()
                    + file.group(3);
        }
        return stated.startsWith(H2_MEMORY)
                ? H2_MEMORY + all.memoryPrefix + stated.substring(H2_MEMORY.length())
                : stated;
    }

    /** Whether a failed statement must be undone for the transaction to go on. */
    boolean usesSavepoints() {
        return savepoints;
    }

    /** The session of a node. One that a reader opens is read-only, even if it is shared. */
    public Connection connection(String node, boolean reading) throws SQLException {
        String owner = sessionPerNode ? node : "";
        Connection session = sessions.get(owner);
        if (session == null) {
            String name = StringUtils.substringBefore(url, ";");
            if (url.startsWith(H2_MEMORY) && !all.inMemory.containsKey(name)) {
                all.inMemory.put(name, DriverManager.getConnection(url, properties));
            }
            session = DriverManager.getConnection(url, properties);
            all.sessions.add(session);
            sessions.put(owner, session);
            session.setAutoCommit(false);
            session.setReadOnly(reading);
            session.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
        }
        return session;
    }
}
