package io.dynamicpool.server.internal.link;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.spring.internal.link.Report;
import io.dynamicpool.spring.internal.source.server.ServerConfigSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An instance behind a balancer that loses its last server after the first document. */
class RetriesTest {
    private final List<Long> readNanos = new CopyOnWriteArrayList<>();
    private final List<Long> reportNanos = new CopyOnWriteArrayList<>();
    private final List<JsonNode> reports = new CopyOnWriteArrayList<>();

    @Test
    void anInstanceWaitsLongerEachTimeAndKeepsNoReportForLater() throws IOException {
        HttpServer balancer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        balancer.createContext(ServerConfigSource.PATH, this::read);
        balancer.createContext(Report.PATH, this::report);
        balancer.start();
        String url = "server.url=http://127.0.0.1:" + balancer.getAddress().getPort();
        try (Shop shop = new Shop(TestServer.shared().newApplication(), url)) {
            eventually().until(() -> reports.size() >= 3 && readNanos.size() >= 4);

            assertThat(shop.orders().getCorePoolSize()).isEqualTo(2);
        } finally {
            balancer.stop(0);
        }

        assertPausesAfter(0, reportNanos);
        assertPausesAfter(1, readNanos);
        assertThat(reports.stream().limit(3).map(report -> report.path("number").asInt()))
                .containsExactly(1, 2, 3);
        assertThat(reports.get(2).path("pools")).hasSize(1);
    }

    /** Only the least pauses, which a slow machine cannot undercut. */
    private static void assertPausesAfter(int firstFailure, List<Long> nanos) {
        assertThat(Duration.ofNanos(nanos.get(firstFailure + 1) - nanos.get(firstFailure)))
                .isGreaterThanOrEqualTo(Duration.ofMillis(250));
        assertThat(Duration.ofNanos(nanos.get(firstFailure + 2) - nanos.get(firstFailure + 1)))
                .isGreaterThanOrEqualTo(Duration.ofMillis(500));
    }

    private void read(HttpExchange exchange) throws IOException {
        readNanos.add(System.nanoTime());
        try (exchange) {
            if (readNanos.size() == 1) {
                exchange.getResponseHeaders().add("X-Revision", "\"1-a\"");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(document(2).getBytes(UTF_8));
            } else {
                exchange.sendResponseHeaders(503, -1);
            }
        }
    }

    private void report(HttpExchange exchange) throws IOException {
        reportNanos.add(System.nanoTime());
        try (exchange) {
            reports.add(Api.JSON.readTree(new GZIPInputStream(exchange.getRequestBody())));
            exchange.sendResponseHeaders(503, -1);
        }
    }
}
