package io.dynamicpool.dev.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** One run of {@link SoakApplication} in a JVM of its own, and what was measured of it. */
final class Instance {

    private static final String PREFIX = "--spring.dynamic.thread-pool.";

    final String name;
    private final Path folder;
    private final Process process;
    private final HttpClient http = HttpClient.newHttpClient();
    private final List<Memory> samples = new CopyOnWriteArrayList<>();

    record Memory(long heap, long threads) {}

    /** @param copies the folder of its last good copy */
    Instance(Path folder, Path copies, String nacos, Agent agent, SoakServer server) throws IOException {
        this.name = folder.getFileName().toString();
        this.folder = Files.createDirectories(folder);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx192m",
                        "-XX:+UseSerialGC",
                        "-XX:MarkSweepDeadRatio=0",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-DJM.SNAPSHOT.PATH=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        SoakApplication.class.getName(),
                        "--server.port=0",
                        PREFIX + "nacos.server-addr=" + nacos,
                        PREFIX + "nacos.data-id=" + Soak.DATA_ID,
                        PREFIX + "last-good-directory=" + copies)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.command().addAll(1, agent.jvmOptions());
        builder.environment().putAll(server.variables());
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    boolean isReady() {
        if (!process.isAlive()) {
            throw new IllegalStateException(name + " has ended; see " + folder.resolve("log"));
        }
        return Files.exists(folder.resolve(SoakApplication.PORT_FILE));
    }

    Map<String, String> state() {
        return values(get("/state"));
    }

    /** Reads it as Prometheus and an open console would, and then samples its heap and threads. */
    void measure() {
        List.of("prometheus", "threadpools", "threadpools/standard").forEach(path -> get("/actuator/" + path));
        Map<String, String> memory = values(get("/memory"));
        samples.add(new Memory(number(memory, "heap"), number(memory, "threads")));
    }

    /** The median of one fifth of its samples, the first being 0. */
    long median(int fifth, ToLongFunction<Memory> part) {
        long[] sorted = samples.subList(samples.size() * fifth / 5, samples.size() * (fifth + 1) / 5).stream()
                .mapToLong(part)
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    /** Sends SIGTERM, and returns how long the process took to end. */
    Duration terminate() throws InterruptedException {
        long begun = System.nanoTime();
        process.destroy();
        if (!process.waitFor(60, TimeUnit.SECONDS)) {
            throw new IllegalStateException(name + " has not ended a minute after SIGTERM");
        }
        return Duration.ofNanos(System.nanoTime() - begun);
    }

    /** One of the ledger's counts, once the process has ended. */
    long count(String what) throws IOException {
        return number(values(Files.readString(folder.resolve(SoakApplication.COUNTS_FILE))), what);
    }

    /** The warnings and errors in its log that came with a stack trace, none of which the soak's faults should cause. */
    long stackTraces() throws IOException {
        try (var lines = Files.lines(folder.resolve("log"))) {
            return lines.filter(line -> line.matches("(Exception in thread .*|[\\w.$]+(Exception|Error)(: .*)?)"))
                    .count();
        }
    }

    private String get(String path) {
        try {
            String port = Files.readString(folder.resolve(SoakApplication.PORT_FILE));
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                    .timeout(Duration.ofSeconds(60))
                    .build();
            HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (answer.statusCode() != 200) {
                throw new IOException("HTTP " + answer.statusCode());
            }
            return answer.body();
        } catch (IOException e) {
            throw new UncheckedIOException(name + " did not answer " + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, String> values(String lines) {
        return lines.lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    private static long number(Map<String, String> values, String name) {
        return Long.parseLong(values.getOrDefault(name, "none"));
    }
}
