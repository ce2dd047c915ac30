package io.dynamicpool.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls one server about one application, with a personal token of the administrator. */
record Script(LocalServer server, String token, String path) {
    static final JsonMapper JSON = new JsonMapper();
    static final String SHOP = "/api/applications/shop";

    static Script of(LocalServer server) {
        return new Script(
                server,
                JSON.readTree(server.sendJson("POST", "/api/session/tokens", "{}"))
                        .path("token")
                        .asString(),
                SHOP);
    }

    Script at(LocalServer other) {
        return new Script(other, token, path);
    }

    Script ofNewApplication(String name) {
        server.createApplication(name);
        return new Script(server, token, "/api/applications/" + name);
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(2)).pollInSameThread();
    }

    static String document(long threads) {
        return """
                spring.dynamic.thread-pool:
                  check-state-interval: 1s
                  executors:
                    - {thread-pool-id: orders, core-pool-size: %d, maximum-pool-size: 5000}
                """.formatted(threads);
    }

    /** A figure of the pool {@code orders}, as the shop itself tells it. */
    static long figure(LocalShop shop, String name) {
        return JSON.readTree(shop.send(shop.request("/actuator/threadpools?id=orders"))
                        .body())
                .at("/pool/now/" + name)
                .asLong();
    }

    static void awaitThreads(List<LocalShop> shops, long threads) {
        eventually().until(() -> shops.stream().allMatch(shop -> figure(shop, "corePoolSize") == threads));
    }

    static void awaitMoreTasks(LocalShop shop) {
        long completed = figure(shop, "completed");
        eventually().until(() -> figure(shop, "completed") > completed + 20);
    }

    HttpResponse<String> call(String method, String rest, String body) {
        return server.send(server.request(path + rest)
                .header("Authorization", "Bearer " + token)
                .header("If-Match", "*")
                .method(method, HttpRequest.BodyPublishers.ofString(body)));
    }

    JsonNode get(String rest) {
        return success(call("GET", rest, ""));
    }

    /** Returns the revision. */
    long publish(String text) {
        return success(call("PUT", "/document", text)).path("revision").asLong();
    }

    static JsonNode success(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
        return JSON.readTree(response.body());
    }

    /** Publishes without a pause, kills the server meanwhile, and returns the texts of the acknowledged revisions. */
    Map<Long, String> publishUntilKilled() {
        Map<Long, String> acknowledged = new ConcurrentHashMap<>();
        CompletableFuture<Void> editor = CompletableFuture.runAsync(() -> {
            for (int threads = 100; ; threads++) {
                acknowledged.put(publish(document(threads)), document(threads));
            }
        });
        eventually().until(() -> acknowledged.size() >= 20 || editor.isDone());
        server.kill();
        assertThat(editor.handle((_, failure) -> failure).join()).hasCauseInstanceOf(UncheckedIOException.class);
        assertThat(acknowledged).hasSizeGreaterThanOrEqualTo(20);
        return acknowledged;
    }

    void assertHas(Map<Long, String> revisions) {
        revisions.forEach((number, text) ->
                assertThat(get("/revisions/" + number).path("text").asString()).isEqualTo(text));
    }
}
