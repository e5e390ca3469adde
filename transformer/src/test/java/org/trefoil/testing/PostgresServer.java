package org.trefoil.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server on loopback. The first caller starts it, and it is removed when the JVM ends. The benchmarks compile this file too. */
public final class PostgresServer {
    public static final String USER = "trefoil";
    /** Random, so that other accounts of the machine cannot use the server. */
    public static final String PASSWORD = UUID.randomUUID().toString();

    /** PostgreSQL refuses to run as root. */
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private static final String ACCOUNT = "postgres";
    private static @Nullable PostgresServer running;

    private final Path programs;
    private final Path folder;
    private final int port;
    private int databases;

    private PostgresServer(Path programs) throws IOException {
        this.programs = programs;
        this.folder = Files.createTempDirectory("trefoil-postgres");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
    }

    public static boolean isInstalled() {
        try {
            return programs().isPresent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JDBC URL of a new, empty database. */
    public static synchronized String newDatabase() {
        try {
            if (running == null) {
                PostgresServer server = new PostgresServer(programs()
                        .orElseThrow(() ->
                                new IOException("There is no PostgreSQL in POSTGRES_BIN or /usr/lib/postgresql")));
                server.start();
                running = server;
            }
            return running.create();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url, USER, PASSWORD);
    }

    /** The Connection element of a graph. */
    public static String connection(String id, String url) {
        return "<Connection id='%s' type='JDBC' dbDriver='org.postgresql.Driver' dbURL='%s' user='%s' password='%s' jdbcSpecific='POSTGRE'/>"
                .formatted(id, url, USER, PASSWORD);
    }

    private static Optional<Path> programs() throws IOException {
        String stated = System.getenv("POSTGRES_BIN");
        Path debian = Path.of("/usr/lib/postgresql");
        if (stated != null || !Files.isDirectory(debian)) {
            return Optional.ofNullable(stated).map(Path::of);
        }
        try (Stream<Path> versions = Files.list(debian)) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }

    private void start() throws IOException {
        Files.writeString(folder.resolve("password"), PASSWORD);
        run("initdb", "-D", "data", "-U", USER, "--pwfile=password", "--auth=md5", "-E", "UTF8", "--locale=C", "-N");
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        String options = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off";
        run("pg_ctl", "-D", "data", "-l", "server.log", "-o", options, "-w", "start");
    }

    private void stop() {
        try {
            run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String create() throws SQLException {
        String name = "test" + ++databases;
        try (Connection connection = connect(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return url(name);
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
    }

    /** A program that runs in the folder, which its account gets, and logs there under its own name. */
    static ProcessBuilder asOwnerOf(Path folder, Path program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(ACCOUNT));
            command.addAll(List.of("runuser", "-u", ACCOUNT, "--"));
        }
        command.add(program.toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program.getFileName() + ".log").toFile());
    }

    private void run(String program, String... arguments) throws IOException {
        Process process =
                asOwnerOf(folder, programs.resolve(program), arguments).start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + Files.readString(folder.resolve(program + ".log")));
        }
    }
}
