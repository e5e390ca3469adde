package org.trefoil.incremental.database;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Configured;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.document.xml.XmlElement;
import org.trefoil.emit.GraphBuilder;

/** A user's connection. */
record Database(Resource connection, Dialect dialect) {
    private static final Pattern SECRET_IN_URL = Pattern.compile("(?i)(?:password|secret|token)=(?!\\$\\{)");

    static Optional<Resource> connectionOf(Graph graph, Configured user) {
        return user.resolved("dbConnection").flatMap(id -> graph.resource(Resource.Kind.CONNECTION, id));
    }

    static Database of(Graph graph, Node node) {
        Resource connection = connectionOf(graph, node)
                .filter(found -> node.raw("dbConnection").equals(Optional.of(found.id())))
                .orElseThrow(() -> new NotUnderstood("does not name its connection plainly"));
        Dialect dialect = connection
                .resolved("dbURL")
                .filter(url -> connection.raw("jndiName").isEmpty())
                .flatMap(Dialect::of)
                .orElseThrow(() -> new NotUnderstood("uses a database that is not known to be H2 or PostgreSQL"));
        if (!connection.flag("threadSafeConnection", true)) {
            throw new NotUnderstood("shares its transaction with other nodes");
        }
        return new Database(connection, dialect);
    }

    /** The raw URL of the file that it is linked from. */
    Optional<String> link() {
        return connection.file().flatMap(file -> connection.raw("dbConfig").or(() -> connection.raw("config")));
    }

    /** Whether another connection may lead to this database. Only their names tell them apart, as hosts have aliases. */
    boolean mayBe(Resource other) {
        return databaseName(other)
                .flatMap(name -> databaseName(connection).map(name::equalsIgnoreCase))
                .orElse(true);
    }

    private static Optional<String> databaseName(Resource connection) {
        return connection
                .resolved("dbURL")
                .filter(connection.parameters()::isResolved)
                .map(url -> url.replaceFirst("[?;].*", "").replaceFirst(".*[/:]", ""))
                .filter(name -> !name.isEmpty());
    }

    /** Raw texts that decide which rows the connection shows. */
    List<String> address() {
        return Stream.of("dbURL", "user", "jdbc.currentSchema")
                .flatMap(key -> connection.raw(key).stream())
                .filter(text -> link().isEmpty() || !SECRET_IN_URL.matcher(text).find())
                .toList();
    }

    /** Declares a copy of an inline connection with a single session, and returns its id. */
    String copy(GraphBuilder builder, String purpose) {
        String id = builder.uniqueId(connection.id() + "_" + purpose);
        Map<String, String> attributes = new TreeMap<>(connection.attributes());
        attributes.putAll(Map.of("id", id, "name", id, "type", "JDBC", "threadSafeConnection", "false"));
        dialect.sessionSettings().forEach(attributes::putIfAbsent);
        builder.addGlobal(XmlElement.withProperties("Connection", attributes));
        return id;
    }
}
