package org.trefoil.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;

/** A pooler on loopback before {@link PostgresServer}. It resets the session after each transaction. */
public final class PgBouncer implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");
    private static final String SKIPPED = "Skipped: there is no " + PROGRAM;

    private final Path folder;
    private final Process process;
    private final String url;

    /** Skips the calling test if PgBouncer is not installed. */
    public PgBouncer(String databaseUrl) throws IOException {
        if (!Files.isExecutable(PROGRAM)) {
            System.out.println(SKIPPED);
        }
        assumeTrue(Files.isExecutable(PROGRAM), SKIPPED);
        URI database = URI.create(databaseUrl.substring("jdbc:".length()));
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        folder = Files.createTempDirectory("trefoil-pgbouncer");
        Files.writeString(
                folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(PostgresServer.USER, PostgresServer.PASSWORD));
        Files.writeString(folder.resolve("pooler.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = md5
                auth_file = users
                pool_mode = transaction
                server_reset_query_always = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(database.getPort(), port));
        process = PostgresServer.asOwnerOf(folder, PROGRAM, "pooler.ini").start();
        url = "jdbc:postgresql://127.0.0.1:" + port + database.getPath() + "?prepareThreshold=0";
        while (!listens(port)) {
            if (!process.isAlive()) {
                throw new IOException("PgBouncer has stopped with " + process.exitValue());
            }
            LockSupport.parkNanos(20_000_000);
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    public String url() {
        return url;
    }

    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        PathUtils.deleteDirectory(folder);
    }
}
