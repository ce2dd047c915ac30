package io.dynamicpool.server.internal.change;

import static io.dynamicpool.server.internal.TestApplication.document;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DocumentsTest {
    private final TestServer server = TestServer.shared();
    private final TestApplication shop = server.newApplication();
    private final String path = shop.path("/document");

    @Test
    void keepsTheTextAsTypedWithItsAuthorTimeAndNote() {
        String typed = "\uFEFF# 订单 & 100% +\r\n" + document(2).replace("\n", "\r\n");

        server.admin()
                .call("PUT", path + "?note=" + URLEncoder.encode("更多 <b>", UTF_8), typed)
                .expect(200);

        Api.Answer read = server.admin().call("GET", path, "");
        assertThat(read.text()).isEqualTo(typed);
        assertThat(read.headers().firstValue("ETag")).contains("\"1\"");
        JsonNode revision = shop.get("/revisions").get(0);
        assertThat(revision.path("author").asString()).isEqualTo("admin");
        assertThat(revision.path("note").asString()).isEqualTo("更多 <b>");
        assertThat(Instant.parse(revision.path("time").asString())).isBeforeOrEqualTo(Instant.now());
    }

    @Test
    void refusesABadDocumentWithEveryFaultAndItsLine() {
        JsonNode refusal = server.admin()
                .call("PUT", path, document(2, "queue-capacty: 5", "keep-alive-time: soon"))
                .expect(400)
                .json();

        assertThat(refusal.path("faults").toString()).contains("queue-capacty", "soon");
        assertThat(refusal.path("lines").toString()).isEqualTo("[6,7]");
        server.admin().call("PUT", path, "").expect(400);
        server.admin()
                .call("PUT", path, ("# 订单\n" + document(2)).getBytes(Charset.forName("GBK")))
                .expect(400);
        server.admin()
                .call("PUT", path, "#".repeat(ConfigSource.MAX_DOCUMENT_BYTES + 1))
                .expect(413);
        assertThat(shop.get("/revisions")).isEmpty();
    }

    @Test
    void ofManyEditorsOfOneRevisionExactlyOneSucceeds() {
        shop.publish(document(1));
        Api editor = shop.editor();
        List<CompletableFuture<Integer>> answers;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            answers = IntStream.range(2, 10)
                    .mapToObj(size -> CompletableFuture.supplyAsync(
                            () -> editor.call("PUT", path, document(size)).status(), threads))
                    .toList();
        }

        assertThat(answers.stream().map(CompletableFuture::join).sorted())
                .containsExactly(200, 412, 412, 412, 412, 412, 412, 412);
        server.admin().call("PUT", path, document(3)).expect(428);
        assertThat(shop.get("/revisions")).hasSize(2);
    }

    @Test
    void showsWhatWouldChangeAndRollsBackInOneStep() {
        shop.publish(document(2));
        assertThat(server.admin()
                        .call("POST", shop.path("/check"), document(6))
                        .expect(200)
                        .json()
                        .path("changes")
                        .toString())
                .contains("core-pool-size 2 -> 6");
        shop.publish(document(6));

        shop.editor().call("POST", shop.path("/revisions/1/restore"), "").expect(200);

        assertThat(shop.text()).isEqualTo(document(2));
        assertThat(shop.get("/revisions/3").path("changes").toString()).contains("core-pool-size 6 -> 2");
    }

    @Test
    void whatRunningInstancesWouldRefuseNeedsTheAuthorsWordOfARestart() {
        shop.publish(document(2));
        shop.report(SampleReports.report("one", 1)).expect(200);

        assertThat(shop.editor()
                        .call("PUT", path, document(2, "kind: ordered"))
                        .expect(400)
                        .text())
                .contains("restart=true");
        shop.editor()
                .call("PUT", path + "?restart=true", document(2, "kind: ordered"))
                .expect(200);
    }

    @Test
    void aFormChangesOneEntryAndKeepsTheRest() {
        JsonNode filled = form("# ours\n" + document(2), Map.of("maximum-pool-size", "9", "queue-capacity", "30"))
                .expect(200)
                .json();

        assertThat(filled.path("text").asString())
                .isEqualTo("# ours\n"
                        + document(2, "queue-capacity: 30").replace("maximum-pool-size: 2", "maximum-pool-size: 9"));
        assertThat(filled.path("stated").path("core-pool-size").asString()).isEqualTo("2");
        assertThat(form(document(2), Map.of("core-pool-size", "many"))
                        .expect(400)
                        .text())
                .contains("many");
        shop.publish(form("", Map.of("core-pool-size", "3"))
                .expect(200)
                .json()
                .path("text")
                .asString());
    }

    @Test
    void aBlankValueInAFormRemovesItsKey() {
        Map<String, String> values =
                Map.of("queue-capacity", " ", "alarm", "", "max-wait", "", "keep-alive-time", "9s");
        JsonNode filled = form(document(2, "queue-capacity: 30", "alarm: true"), values)
                .expect(200)
                .json();

        assertThat(filled.path("text").asString()).isEqualTo(document(2, "keep-alive-time: 9s"));
        assertThat(filled.path("stated").has("queue-capacity")).isFalse();
        assertThat(form(document(2), Map.of("queue-capacty", "")).expect(400).text())
                .contains("queue-capacty");
        assertThat(form(document(2, "alarm: &on true", "allow-core-thread-time-out: *on"), Map.of("alarm", ""))
                        .expect(400)
                        .text())
                .contains("cannot remove alarm");
    }

    @Test
    void aFormShowsAndRemovesValuesThatOnlyAnApplicationCanJudge() {
        String other = "    - {thread-pool-id: mail, rejected-handler: auditing}\n";
        String text = document(2, "rejected-handler: auditing", "queue-capacity: ${ORDERS_QUEUE}") + other;

        JsonNode stated = form(text, Map.of()).expect(200).json().path("stated");
        JsonNode removed = form(text, Map.of("rejected-handler", "", "queue-capacity", ""))
                .expect(200)
                .json();

        assertThat(stated.path("rejected-handler").asString()).isEqualTo("auditing");
        assertThat(stated.path("queue-capacity").asString()).isEqualTo("${ORDERS_QUEUE}");
        assertThat(removed.path("text").asString()).isEqualTo(document(2) + other);
    }

    private Api.Answer form(String text, Map<String, String> values) {
        return server.admin()
                .call("POST", shop.path("/form"), Map.of("text", text, "pool", "orders", "values", values));
    }

    @Test
    void withApprovalOnlyASecondPersonPublishes() {
        IntStream.rangeClosed(1, 3).forEach(size -> shop.publish(document(size)));
        server.admin()
                .call("PUT", shop.path("/approval"), Map.of("required", true))
                .expect(204);
        String name = server.newUser(shop.name(), "editor");
        Api second = server.withToken(name);
        String change = propose("PUT", path, document(4));
        String rival = propose("PUT", path, document(5));
        String farBack = propose("POST", shop.path("/revisions/1/restore"), "");

        server.admin().call("POST", change + "/approve", "").expect(403);
        assertThat(shop.text()).isEqualTo(document(3));
        second.call("POST", farBack + "/reject", "").expect(204);
        second.call("POST", farBack + "/approve", "").expect(409);
        second.call("POST", change + "/approve", "").expect(204);
        second.call("POST", rival + "/approve", "").expect(412);

        assertThat(shop.text()).isEqualTo(document(4));
        assertThat(shop.get("/revisions").get(0).path("approver").asString()).isEqualTo(name);
        shop.editor().call("POST", shop.path("/revisions/3/restore"), "").expect(200);
        assertThat(shop.get("/audit").findValuesAsString("action"))
                .startsWith("published", "published", "approved", "rejected", "proposed");
        // What was undone needs approval again.
        shop.editor().call("POST", shop.path("/revisions/4/restore"), "").expect(202);
    }

    private String propose(String method, String at, String text) {
        return shop.path("/changes/"
                + shop.editor()
                        .call(method, at, text)
                        .expect(202)
                        .json()
                        .path("change")
                        .asString());
    }
}
