package io.dynamicpool.faults;

import static io.dynamicpool.faults.Script.JSON;
import static io.dynamicpool.faults.Script.SHOP;
import static io.dynamicpool.faults.Script.awaitMoreTasks;
import static io.dynamicpool.faults.Script.awaitThreads;
import static io.dynamicpool.faults.Script.document;
import static io.dynamicpool.faults.Script.eventually;
import static io.dynamicpool.faults.Script.figure;
import static io.dynamicpool.faults.Script.success;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.dynamicpool.dev.fleet.LocalDatabase;
import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two servers on one PostgreSQL behind a round-robin nginx, with two shops. The tests that break something come last. */
@Tag("system-tools")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoServersTest {
    private LocalDatabase database;
    private Script first;
    private Script second;
    private TlsProxy proxy;
    private String token;
    private List<LocalShop> shops;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        database = LocalDatabase.start("postgresql");
        String[] arguments = Stream.concat(
                        database.arguments().stream(),
                        Stream.of("--server.forward-headers-strategy=native", "--dynamic-pool.report-interval=1s"))
                .toArray(String[]::new);
        first = Script.of(LocalServer.start(arguments));
        second = first.at(first.server().startAnother(arguments));
        proxy = new TlsProxy(folder, first.server(), second.server());
        token = first.server().createApplication("shop");
        first.publish(document(8));
        shops = LocalShop.start(2, proxy.jvmOptions(), proxy.url(), token, "--shop.orders-per-second=20");
    }

    @AfterAll
    void stop() throws Exception {
        shops.forEach(LocalShop::close);
        proxy.close();
        first.server().close();
        second.server().close();
        database.close();
    }

    @Test
    void bothShowTheSameInstancesPoolsAndCharts() {
        awaitBothOn(first.publish(document(9)));

        assertThat(second.get("/instances").findValuesAsString("id"))
                .isEqualTo(first.get("/instances").findValuesAsString("id"));
        // The figures are equal whenever no report is on its way from one server to the other.
        eventually().untilAsserted(() -> {
            JsonNode one = first.get("/pool?id=orders");
            JsonNode other = second.get("/pool?id=orders");
            assertThat(one.at("/pool/now/corePoolSize").asInt()).isEqualTo(18);
            assertThat(one.at("/history/core").valueStream()).anyMatch(point -> point.asInt() == 18);
            assertThat(other.path("history")).isEqualTo(one.path("history"));
            assertThat(other.at("/pool/now")).isEqualTo(one.at("/pool/now"));
        });
        assertThat(second.get("/pools").findValuesAsString("id"))
                .isEqualTo(first.get("/pools").findValuesAsString("id"));
    }

    @Test
    void eachShowsTheStacksOfAnyInstance() {
        awaitBothOn(first.publish(document(10)));
        List<String> instances = first.get("/instances").findValuesAsString("id");

        for (Script script : List.of(first, second)) {
            String path = "/instances/" + instances.get(script == first ? 0 : 1) + "/pool?id=orders&stacks=true";
            eventually()
                    .untilAsserted(() -> assertThat(script.get(path).toString()).contains("OrderDesk.fulfil"));
        }
    }

    @Test
    void aSessionWorksOnBothWithASecureCookieAndTheClientsAddress() throws Exception {
        try (HttpClient browser = proxy.browser()) {
            HttpResponse<String> signIn = send(
                    browser,
                    "POST",
                    "/api/sign-in",
                    "username=admin&password=" + first.server().password());
            assertThat(signIn.statusCode()).isEqualTo(204);
            assertThat(signIn.headers().firstValue("Set-Cookie").orElseThrow()).contains("Secure");
            String session =
                    signIn.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
            for (LocalServer server : List.of(first.server(), second.server())) {
                assertThat(status(server, session)).isEqualTo(200);
            }

            String large = "# 订单\n".repeat(200_000) + document(11);
            success(send(browser, "PUT", SHOP + "/document", large));
            awaitThreads(shops, 11);
            assertThat(second.get("/audit").get(0).path("address").asString()).isEqualTo(TlsProxy.CLIENT);
            first.publish(document(12));

            assertThat(send(browser, "POST", "/api/sign-out", "").statusCode()).isEqualTo(204);
            for (LocalServer server : List.of(first.server(), second.server())) {
                assertThat(status(server, session)).isEqualTo(401);
            }
        }
    }

    private static int status(LocalServer server, String cookie) {
        return server.send(server.request(SHOP).header("Cookie", cookie)).statusCode();
    }

    private HttpResponse<String> send(HttpClient browser, String method, String path, String body) throws Exception {
        JsonNode csrf = success(browser.send(
                        HttpRequest.newBuilder(URI.create(proxy.url() + "/api/session"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString()))
                .path("csrf");
        return browser.send(
                HttpRequest.newBuilder(URI.create(proxy.url() + path))
                        .header(
                                csrf.path("header").asString(),
                                csrf.path("token").asString())
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .header("If-Match", "*")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void noInstanceGoesBackARevision() {
        for (int threads = 1000; threads < 1020; threads++) {
            Script writer = threads % 2 == 0 ? first : second;
            Script other = threads % 2 == 0 ? second : first;
            writer.publish(document(threads));

            String revision = readAsInstance(writer.server(), "")
                    .headers()
                    .firstValue("X-Revision")
                    .orElseThrow();

            assertThat(readAsInstance(other.server(), revision).body()).isEqualTo(document(threads));
        }
        awaitThreads(shops, 1019);
        for (LocalShop shop : shops) {
            assertThat(Pattern.compile("core-pool-size \\d+ -> (10\\d\\d)")
                            .matcher(shop.output())
                            .results()
                            .map(change -> change.group(1))
                            .toList())
                    .isNotEmpty()
                    .isSorted();
        }
    }

    private HttpResponse<String> readAsInstance(LocalServer server, String known) {
        return server.send(server.request("/link/document")
                .header("Authorization", "Bearer " + token)
                .header("X-Known-Revision", known));
    }

    @Test
    void anEditMakesOneNotice() throws IOException {
        List<String> notices = new CopyOnWriteArrayList<>();
        HttpServer webhook =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    notices.add(JSON.readTree(exchange.getRequestBody())
                            .path("details")
                            .toString());
                    exchange.sendResponseHeaders(204, -1);
                    exchange.close();
                });
        webhook.start();
        String channel = "  notify-platforms: [{platform: WEBHOOK, url: 'http://127.0.0.1:"
                + webhook.getAddress().getPort() + "/'}]\n";
        try {
            awaitBothOn(first.publish(document(20) + channel));
            // An instance learns from a reply that it is not alone.
            awaitReports();

            awaitBothOn(second.publish(document(21) + channel));

            // Each instance's notices keep their order, so once these have arrived, so have all earlier ones.
            for (int i = 0; i < shops.size(); i++) {
                override(shops.get(i), "{\"maximum-pool-size\": 88" + i + "}");
            }
            eventually()
                    .until(() -> Stream.of("-> 880", "-> 881")
                            .allMatch(size -> notices.stream().anyMatch(notice -> notice.contains(size))));
            assertThat(notices)
                    .filteredOn(notice -> notice.contains("20 -> 21"))
                    .hasSize(1);
            awaitBothOn(first.publish(document(22)));
        } finally {
            webhook.stop(0);
        }
    }

    private static void override(LocalShop shop, String json) {
        success(shop.send(shop.request("/actuator/threadpools/order-events")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))));
    }

    @Test
    void aTrialThatOneStartsIsShownAndStoppedByTheOther() {
        awaitBothOn(first.publish(document(30)));

        String change = success(first.call("POST", "/trials?instances=1&duration=1h", document(31)))
                .path("change")
                .asString();

        eventually().until(() -> threadsOfAll() == 61);
        for (Script script : List.of(first, second)) {
            eventually()
                    .untilAsserted(() -> assertThat(script.get("/instances").findValuesAsString("onTrial"))
                            .containsExactlyInAnyOrder("true", "false"));
        }
        assertThat(second.call("POST", "/changes/" + change + "/reject", "").statusCode())
                .isEqualTo(204);
        awaitThreads(shops, 30);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void withoutTheDatabasePoolsRunOnAndLaterCatchUp() {
        awaitBothOn(first.publish(document(40)));

        database.stop();

        assertThat(first.call("PUT", "/document", document(41)).statusCode()).isEqualTo(503);
        for (LocalServer server : List.of(first.server(), second.server())) {
            eventually().until(() -> server.send(server.request("/health")).statusCode() == 503);
            assertThat(readAsInstance(server, "").body()).isEqualTo(document(40));
        }
        shops.forEach(Script::awaitMoreTasks);
        assertThat(threadsOfAll()).isEqualTo(80);

        database.startAgain();

        first.server().awaitHealthy();
        second.server().awaitHealthy();
        awaitBothOn(second.publish(document(42)));
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aKilledServerLosesNoRevisionAndTheOtherTakesItsTrialBack() {
        awaitBothOn(first.publish(document(48)));
        success(first.call("POST", "/trials?instances=1&duration=1h", document(49)));
        eventually().until(() -> threadsOfAll() == 97);
        // A new revision of the shop's document would end the trial.
        Script other = first.ofNewApplication("other");

        Map<Long, String> acknowledged = other.publishUntilKilled();

        other.at(second.server()).assertHas(acknowledged);
        awaitThreads(shops, 48);
        eventually()
                .untilAsserted(
                        () -> assertThat(second.get("/changes").at("/0/reasons").toString())
                                .contains("server that watched the trial has stopped"));
        second.publish(document(50));
        awaitThreads(shops, 50);
        awaitMoreTasks(shops.getFirst());
    }

    private long threadsOfAll() {
        return shops.stream().mapToLong(shop -> figure(shop, "corePoolSize")).sum();
    }

    private void awaitBothOn(long revision) {
        for (Script script : List.of(first, second)) {
            eventually()
                    .untilAsserted(() -> assertThat(script.get("/instances").findValuesAsString("revision"))
                            .containsExactly("" + revision, "" + revision));
        }
    }

    private void awaitReports() {
        Instant now = Instant.now();
        eventually()
                .until(() -> first.get("/instances").findValuesAsString("lastSeen").stream()
                        .allMatch(time -> Instant.parse(time).isAfter(now)));
    }
}
