package io.dynamicpool.dev.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the project's Spring Boot jars in its own JVM, on loopback. It runs in a temporary directory, which outlives a
 * kill. Closing it, or the end of this JVM, kills it and deletes the directory.
 */
public abstract class JarProcess implements AutoCloseable {

    /** They favour a quick start and little memory over speed. */
    static final List<String> SMALL_JVM = List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path jar;
    private final String healthPath;
    private final int port;
    private final Path directory;
    private final ProcessBuilder builder;
    private @Nullable Process process;
    private boolean closed;

    /** @param port 0 for a free one */
    JarProcess(
            String jar,
            String healthPath,
            int port,
            List<String> jvmOptions,
            Map<String, String> variables,
            List<String> arguments) {
        this.jar = find(jar);
        this.healthPath = healthPath;
        try (ServerSocket socket = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
            this.port = socket.getLocalPort();
            directory = Files.createTempDirectory("local-fleet-");
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + this.jar.getFileName() + " on port " + port, e);
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-Duser.home=" + directory,
                "-Djava.io.tmpdir=" + directory,
                "-jar",
                this.jar.toString(),
                "--server.address=127.0.0.1",
                "--server.port=" + this.port));
        command.addAll(arguments);
        builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
        builder.environment().keySet().removeIf(name -> name.matches("(SERVER|SPRING|MANAGEMENT|DYNAMIC_POOL)_.*"));
        builder.environment().putAll(variables);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Looks from the working directory upwards, as that is a module's folder in a test. */
    private static Path find(String jar) {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(folder -> folder.resolve(jar))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("There is no " + jar + "; run Maven's goal package"));
    }

    /** Starts the JVM, again after a kill, with the same port and directory. It does not wait. */
    public final synchronized void launch() {
        if (closed || isAlive()) {
            throw new IllegalStateException(jar.getFileName() + " is closed, or runs already");
        }
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until its health check passes. If it never does, the exception has all that it printed. */
    public final void awaitHealthy() {
        Instant limit = Instant.now().plus(START_LIMIT);
        try {
            while (!isHealthy()) {
                if (!isAlive() || Instant.now().isAfter(limit)) {
                    kill();
                    throw new IllegalStateException(jar.getFileName() + " did not start. It printed:\n" + output());
                }
                TimeUnit.MILLISECONDS.sleep(100);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while " + jar.getFileName() + " was starting", e);
        }
    }

    private boolean isHealthy() {
        try {
            return send(request(healthPath)).statusCode() == 200;
        } catch (UncheckedIOException _) {
            return false;
        }
    }

    /** As {@code kill -9}. */
    public final synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Kills it if it runs, starts it again, and waits until it is healthy. */
    public final void restart() {
        kill();
        launch();
        awaitHealthy();
    }

    public final synchronized boolean isAlive() {
        return process != null && process.isAlive();
    }

    public final synchronized ProcessHandle handle() {
        return Objects.requireNonNull(process).toHandle();
    }

    public final int port() {
        return port;
    }

    public final String url() {
        return "http://127.0.0.1:" + port;
    }

    public final Path directory() {
        return directory;
    }

    /** The file with all that it has printed, in every run. */
    public final Path log() {
        return directory.resolve("output.log");
    }

    public final String output() {
        try {
            return new String(Files.readAllBytes(log()), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A request with no credentials. */
    public final HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url() + path)).timeout(Duration.ofMinutes(1));
    }

    public final HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public final synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        kill();
        http.shutdownNow();
        Folders.delete(directory);
    }
}
