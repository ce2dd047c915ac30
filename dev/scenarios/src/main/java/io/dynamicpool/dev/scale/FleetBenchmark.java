package io.dynamicpool.dev.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.dev.fleet.LocalDatabase;
import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Measures the server's jar under the simulated instances of one application, and fails if it misses a target. */
public final class FleetBenchmark {
    private static final String APPLICATION = "/api/applications/shop";
    private static final List<String> JVM_OPTIONS = List.of("-Xmx1g");
    private static final Duration EDIT_TARGET = Duration.ofSeconds(2);
    private static final Duration PAGE_TARGET = Duration.ofMillis(300);

    private final List<LocalServer> servers;
    private final LocalServer first;
    private final int count;
    private final Network network;
    private final ReportBodies bodies = new ReportBodies();
    private final Deque<SimulatedInstance> instances = new ArrayDeque<>();
    private final String token;
    private boolean missed;

    private FleetBenchmark(List<LocalServer> servers, int count) {
        this.servers = servers;
        this.count = count;
        first = servers.getFirst();
        network = new Network(servers.stream().map(LocalServer::url).toList());
        token = first.createApplication("shop");
        first.publish("shop", ReportBodies.document(1), "");
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String mode = arguments.length > 0 ? arguments[0] : "h2";
        int count = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 1000;
        int turnovers = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 3;
        List<LocalServer> servers = switch (mode) {
            case "h2", "instance" -> List.of(LocalServer.startWith(JVM_OPTIONS));
            case "postgresql" -> {
                String[] database = LocalDatabase.start(mode).arguments().toArray(String[]::new);
                LocalServer server = LocalServer.startWith(JVM_OPTIONS, database);
                yield List.of(server, server.startAnother(database));
            }
            default -> throw new IllegalArgumentException("Choose h2, postgresql or instance, not " + mode);
        };
        FleetBenchmark benchmark = new FleetBenchmark(servers, count);
        if (mode.equals("instance")) {
            LinkCost.measure(benchmark.first.url(), benchmark.token);
        } else {
            benchmark.run(turnovers);
        }
        // The servers and the database end with this JVM.
        System.exit(benchmark.missed ? 1 : 0);
    }

    private void run(int turnovers) throws IOException, InterruptedException {
        double emptyHeap = heapMegabytes();
        for (int i = 0; i < count; i++) {
            add();
            Thread.sleep(Duration.ofSeconds(15).dividedBy(count));
        }
        Thread.sleep(Duration.ofSeconds(15));
        System.out.println("Failed requests while warming up: " + network.failures);
        network.failures.clear();
        edits();
        pages();
        steadyCost();
        double heap = heapMegabytes();
        System.out.printf(
                "Heap after GC: %.0f MB, from %.0f MB; %.0f KB for each instance%n",
                heap, emptyHeap, (heap - emptyHeap) * 1000 / count);
        for (LocalServer server : servers) {
            String row = server.get("/api/applications");
            check(row.contains("\"instances\":" + count + ","), "The server shows " + row);
        }
        turnOver(turnovers);
        check(network.failures.isEmpty(), "Failed requests: " + network.failures);
    }

    private void add() {
        instances.add(new SimulatedInstance(network, bodies, token).start());
    }

    /** From before the request that publishes. */
    private void edits() throws InterruptedException {
        List<Duration> times = new ArrayList<>();
        for (int threads = 2; threads <= 6; threads++) {
            String document = ReportBodies.document(threads);
            long hash = SourceStatus.revisionOf(document);
            long begun = System.nanoTime();
            first.publish("shop", document, "");
            while (!instances.stream().allMatch(each -> each.held().hash() == hash)) {
                if (since(begun).toMinutes() > 0) {
                    throw new IllegalStateException("An edit has not reached all instances in a minute");
                }
                Thread.sleep(50);
            }
            times.add(instances.stream()
                    .map(each -> Duration.ofNanos(each.held().sinceNanos() - begun))
                    .sorted()
                    .toList()
                    .get(Math.ceilDiv(count * 99, 100) - 1));
            Thread.sleep(1500);
        }
        print("An edit reaches 99%", times, EDIT_TARGET);
    }

    /** A personal token stands for the session: each costs a query, where Basic would cost a password's hash. */
    private void pages() throws InterruptedException {
        String personal = Pattern.compile("dpu_[\\w-]+")
                .matcher(first.sendJson("POST", "/api/session/tokens", "{}"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        for (String path : Stream.concat(
                        Stream.of("/api/applications"),
                        Stream.of("/instances", "/pools", "/pool?id=pool-7", "/alarms", "/revisions", "/changes")
                                .map(APPLICATION::concat))
                .toList()) {
            HttpRequest.Builder request = first.request(path).header("Authorization", "Bearer " + personal);
            List<Duration> times = new ArrayList<>();
            for (int i = 0; i < 11; i++) {
                long begun = System.nanoTime();
                int status = first.send(request).statusCode();
                times.add(since(begun));
                if (status != 200) {
                    throw new IllegalStateException(path + " answered " + status);
                }
                Thread.sleep(100);
            }
            print("GET " + path, times, PAGE_TARGET);
        }
    }

    private void steadyCost() throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(5));
        network.reports.reset();
        network.bodyBytes.reset();
        Duration cpu = serversCpu();
        long begun = System.nanoTime();
        Thread.sleep(Duration.ofSeconds(20));
        double seconds = since(begun).toMillis() / 1e3;
        System.out.printf(
                "Each server: %.2f cores. %.0f reports a second; %.0f bytes a second of bodies for each instance%n",
                serversCpu().minus(cpu).toMillis() / 1e3 / seconds / servers.size(),
                network.reports.sum() / seconds,
                network.bodyBytes.sum() / seconds / count);
    }

    /** Each round replaces half of the instances in ten seconds. Every second one of them is killed, not stopped. */
    private void turnOver(int rounds) throws IOException, InterruptedException {
        for (int round = 1; round <= rounds; round++) {
            for (int i = 0; i < count / 2; i++) {
                if (i % 2 == 0) {
                    instances.remove().kill();
                } else {
                    instances.remove().stop();
                }
                add();
                Thread.sleep(Duration.ofSeconds(20).dividedBy(count));
            }
            File h2 = first.directory().resolve("dynamic-pool-data/fleet.mv.db").toFile();
            System.out.printf(
                    "After %d replaced instances: heap %.0f MB%s%n",
                    round * (count / 2),
                    heapMegabytes(),
                    h2.exists() ? ", H2's file " + h2.length() / 1000 + " KB" : "");
        }
    }

    private Duration serversCpu() {
        return servers.stream()
                .map(server -> server.handle().info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** The first server's live objects. The histogram comes after a full collection, and ends with their bytes. */
    private double heapMegabytes() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(first.handle().pid()),
                        "GC.class_histogram")
                .start();
        String histogram = new String(jcmd.getInputStream().readAllBytes(), UTF_8).strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1e6;
    }

    /** The median has to meet the target; the slowest is mostly the first, before the JIT has compiled its code. */
    private void print(String what, List<Duration> times, Duration target) {
        List<Long> millis = times.stream().map(Duration::toMillis).sorted().toList();
        long median = millis.get(millis.size() / 2);
        check(median <= target.toMillis(), "%s: median %d ms, slowest %d ms".formatted(what, median, millis.getLast()));
    }

    private void check(boolean met, String line) {
        missed |= !met;
        System.out.println(met ? line : line + "  MISSED");
    }

    private static Duration since(long nanos) {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }
}
