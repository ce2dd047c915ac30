package io.dynamicpool.dev.scale;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Sends the simulated instances' requests to the servers in turn, as a balancer does, and counts them. */
final class Network {
    final LongAdder reports = new LongAdder();
    final LongAdder bodyBytes = new LongAdder();
    final Map<String, Integer> failures = new ConcurrentHashMap<>();

    private final List<String> servers;
    private final AtomicInteger turn = new AtomicInteger();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();

    Network(List<String> servers) {
        this.servers = servers;
    }

    HttpRequest.Builder request(String path, String token, Duration timeOut) {
        return HttpRequest.newBuilder(
                        URI.create(servers.get(Math.floorMod(turn.incrementAndGet(), servers.size())) + path))
                .header("Authorization", "Bearer " + token)
                .timeout(timeOut);
    }

    /** Returns an answer with the status 200 or 304. */
    HttpResponse<String> send(HttpRequest.Builder builder) throws IOException, InterruptedException {
        HttpRequest request = builder.build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200 && response.statusCode() != 304) {
                throw new IOException("HTTP " + response.statusCode());
            }
            request.bodyPublisher().ifPresent(body -> bodyBytes.add(body.contentLength()));
            bodyBytes.add(response.body().length());
            return response;
        } catch (IOException e) {
            if (!Thread.currentThread().isInterrupted()) {
                failures.merge(request.uri().getPath() + " " + e.getMessage(), 1, Integer::sum);
            }
            throw e;
        }
    }
}
