package io.dynamicpool.dev.fleet;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database server of the system, on loopback, with its files in a temporary directory. Closing it, or the end of this
 * JVM, stops it and deletes the directory. If this JVM is killed, it ends after 20 minutes.
 */
public abstract class LocalDatabase implements AutoCloseable {
    /** Of the user and of the database. */
    static final String NAME = "fleet";

    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    final String password = UUID.randomUUID().toString();
    final int port;
    final Path directory;
    private final String scheme;
    private @Nullable Process process;

    LocalDatabase(String scheme) {
        this.scheme = scheme;
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
            directory = Files.createTempDirectory("local-database-");
            if (IS_ROOT) {
                Files.setOwner(
                        directory,
                        directory
                                .getFileSystem()
                                .getUserPrincipalLookupService()
                                .lookupPrincipalByName("nobody"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the one for a JDBC URL's scheme: {@code postgresql}, {@code mariadb} or {@code mysql}. */
    public static LocalDatabase start(String scheme) {
        LocalDatabase database = switch (scheme) {
            case "postgresql" -> new LocalPostgreSql();
            case "mariadb" -> new LocalMariaDb();
            case "mysql" -> new LocalMySql();
            default -> throw new IllegalArgumentException("There is no database " + scheme);
        };
        Runtime.getRuntime().addShutdownHook(new Thread(database::close));
        database.install();
        database.startAgain();
        database.empty();
        return database;
    }

    abstract void install();

    abstract List<String> serverCommand();

    /** Runs one SQL statement, whichever databases there are. */
    abstract List<String> clientCommand(String sql);

    abstract List<String> stopCommand();

    /** Backs the database up as the manual says, and returns the file. */
    public abstract Path dump();

    public abstract void load(Path dump);

    /** Replaces the database with one that has no tables. */
    public final void empty() {
        run(clientCommand("DROP DATABASE IF EXISTS " + NAME));
        run(clientCommand("CREATE DATABASE " + NAME));
    }

    /** What moves a fleet server to the database. */
    public final List<String> arguments() {
        return List.of(
                "--spring.datasource.url=jdbc:" + scheme + "://127.0.0.1:" + port + "/" + NAME,
                "--spring.datasource.username=" + NAME,
                "--spring.datasource.password=" + password);
    }

    /** After {@link #stop}, on the same port and files. Waits until it answers. */
    public final synchronized void startAgain() {
        Process server = launch(Stream.concat(Stream.of("timeout", "-k", "10", "20m"), serverCommand().stream())
                .toList());
        process = server;
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!succeeds(clientCommand("SELECT 1"))) {
            if (!server.isAlive() || Instant.now().isAfter(limit)) {
                throw failure("The database did not start");
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    /** Breaks off its connections. */
    public final synchronized void stop() {
        if (process != null) {
            if (!succeeds(stopCommand())) {
                process.destroy();
            }
            process.onExit().join();
            process = null;
        }
    }

    final void run(List<String> command) {
        if (!succeeds(command)) {
            throw failure(command.getFirst() + " failed");
        }
    }

    private boolean succeeds(List<String> command) {
        return launch(command).onExit().join().exitValue() == 0;
    }

    /** What stands before each command if this JVM runs as root, which PostgreSQL refuses. */
    List<String> asOtherUser() {
        return List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");
    }

    private Process launch(List<String> command) {
        List<String> all = new ArrayList<>(IS_ROOT ? asOtherUser() : List.of());
        all.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(all)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        builder.environment().keySet().retainAll(List.of("PATH"));
        // Debian keeps servers in a folder that is only on root's PATH.
        builder.environment().merge("PATH", "/usr/sbin", (path, more) -> path + File.pathSeparator + more);
        builder.environment().put("PGPASSWORD", password);
        builder.environment().put("MYSQL_PWD", password);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final Path write(String name, String text) {
        try {
            return Files.writeString(directory.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log() {
        return directory.resolve("output.log");
    }

    private IllegalStateException failure(String what) {
        try {
            return new IllegalStateException(what + ". The log:\n" + Files.readString(log()));
        } catch (IOException e) {
            return new IllegalStateException(what, e);
        }
    }

    @Override
    public final synchronized void close() {
        stop();
        Folders.delete(directory);
    }
}
