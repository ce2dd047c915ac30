package io.dynamicpool.dev.scale;

import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import io.dynamicpool.spring.internal.source.server.Backoff;
import io.dynamicpool.spring.internal.source.server.ServerConfigSource;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Reports and waits for its document as the starter does, with the same pauses and time-outs, on two virtual threads. */
final class SimulatedInstance {
    private static final Duration TIME_OUT = Duration.ofSeconds(10);

    private final Network network;
    private final ReportBodies bodies;
    private final String token;
    private final Report.Identity identity;
    private final Thread reporter = Thread.ofVirtual().unstarted(() -> repeat(() -> report(false)));
    private final Thread watcher = Thread.ofVirtual().unstarted(() -> repeat(this::watch));
    private long number;
    private String version = "";
    private volatile Held held = new Held(0, 0);

    /** The document that it runs, and when that came. */
    record Held(long hash, long sinceNanos) {}

    /** Returns the milliseconds until the next call. */
    private interface Call {
        long make() throws IOException, InterruptedException;
    }

    SimulatedInstance(Network network, ReportBodies bodies, String token) {
        this.network = network;
        this.bodies = bodies;
        this.token = token;
        String id = UUID.randomUUID().toString();
        String host = "shop-" + id.substring(0, 8);
        identity = new Report.Identity(id, host + ":8080", host, "default", Map.of("zone", "a"));
    }

    SimulatedInstance start() {
        watcher.start();
        reporter.start();
        return this;
    }

    Held held() {
        return held;
    }

    void kill() {
        watcher.interrupt();
        reporter.interrupt();
    }

    void stop() {
        kill();
        Thread.startVirtualThread(() -> {
            try {
                reporter.join();
                report(true);
            } catch (IOException | InterruptedException _) {
                // The network has counted it.
            }
        });
    }

    private static void repeat(Call call) {
        Backoff backoff = new Backoff();
        try {
            while (true) {
                try {
                    Thread.sleep(call.make());
                    backoff.reset();
                } catch (IOException _) {
                    Thread.sleep(backoff.afterFailure());
                }
            }
        } catch (InterruptedException _) {
            // It has been killed.
        }
    }

    private long report(boolean stopping) throws IOException, InterruptedException {
        Report.Source source =
                new Report.Source(new Report.Words("the server", "服务端"), held.hash, false, null, List.of());
        Report report =
                new Report(identity, ++number, stopping, source, List.of(), 0, List.of(), List.of(), null, List.of());
        String reply = network.send(network.request(Report.PATH, token, TIME_OUT)
                        .header("Content-Type", "application/gzip")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(bodies.of(report))))
                .body();
        network.reports.increment();
        return (long) (Reply.read(reply).orElseThrow().interval().toMillis()
                * ThreadLocalRandom.current().nextDouble(0.9, 1.1));
    }

    private long watch() throws IOException, InterruptedException {
        HttpRequest.Builder request =
                network.request(ServerConfigSource.PATH, token, ServerConfigSource.HOLD.plus(TIME_OUT));
        HttpResponse<String> response =
                network.send(version.isEmpty() ? request : request.header("If-None-Match", version));
        if (response.statusCode() == 200) {
            version = response.headers().firstValue("X-Revision").orElseThrow();
            held = new Held(SourceStatus.revisionOf(response.body()), System.nanoTime());
        }
        return response.headers().firstValue("Retry-After").isPresent()
                ? ThreadLocalRandom.current().nextLong(2000, 5000)
                : 100;
    }
}
