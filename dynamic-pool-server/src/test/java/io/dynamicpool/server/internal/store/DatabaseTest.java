package io.dynamicpool.server.internal.store;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.fleet.Intake;
import io.dynamicpool.server.internal.fleet.NoticeGroups;
import io.dynamicpool.server.internal.fleet.Questions;
import io.dynamicpool.server.internal.fleet.Relay;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** What could differ between databases, and the statements that the tests of documents and sign-ins do not reach. */
class DatabaseTest {
    private final TestServer server = TestServer.shared();
    private final Api admin = server.admin();
    private final TestApplication shop = server.newApplication();

    @Test
    void keepsTheLargestDocumentWithChineseAndEmoji() {
        String line = "# 订单 🚀 ' \\ \"\n";
        int room = ConfigSource.MAX_DOCUMENT_BYTES - document(2).length();
        String text = line.repeat(room / line.getBytes(UTF_8).length) + document(2);
        String note = "更多 🚀".repeat(50);

        admin.call("PUT", shop.path("/document?note=" + URLEncoder.encode(note, UTF_8)), text)
                .expect(200);

        assertThat(shop.text().equals(text)).isTrue();
        assertThat(shop.get("/revisions").get(0).path("note").asString()).isEqualTo(note);
        assertThat(shop.get("/audit").get(0).path("detail").asString()).endsWith(note);
    }

    @Test
    void namesThatDifferInCaseOrAccentAreDifferentNames() {
        List<String> names = List.of("cafe", "Cafe", "CAFE", "café", "咖啡");
        for (String name : names) {
            admin.call("POST", "/api/applications", Map.of("name", name)).expect(201);
            admin.call("POST", "/api/applications", Map.of("name", name)).expect(409);
            new TestApplication(server, name, "").publish("# " + name + "\n" + document(2));
        }
        Api editor = server.withToken(server.newUser("cafe", "editor"));

        admin.call("DELETE", "/api/applications/CAFE", "").expect(204);

        assertThat(editor.get("/api/applications").findValuesAsString("name")).containsExactly("cafe");
        editor.call("GET", "/api/applications/Cafe/document", "").expect(404);
        for (String name : List.of("cafe", "Cafe", "café", "咖啡")) {
            assertThat(new TestApplication(server, name, "").text()).startsWith("# " + name + "\n");
        }
    }

    @Test
    void textThatADatabaseCannotStoreIsRefusedAsBadInput() {
        assertThat(List.of(
                        admin.call("PUT", shop.path("/document?note=a%00b"), document(2)),
                        admin.call("PUT", shop.path("/document?note=" + "n".repeat(1001)), document(2)),
                        admin.call("POST", shop.path("/tokens"), Map.of("label", "a\0b")),
                        admin.call("POST", shop.path("/tokens"), Map.of("label", "n".repeat(1001))),
                        admin.call("DELETE", "/api/users?name=a%00b", ""),
                        admin.call("PUT", "/api/roles", Map.of("user", "admin", "application", "a\0b"))))
                .allSatisfy(
                        answer -> assertThat(answer.status()).as(answer.text()).isLessThan(500));
    }

    @Test
    void racingChangesOfOneThingAllGetAnAnswer() {
        String user = server.newUser(shop.name(), "viewer");

        assertThat(race(_ -> admin.call("POST", "/api/applications", Map.of("name", shop.name() + "-b"))
                        .status()))
                .containsOnly(201, 409)
                .containsOnlyOnce(201);
        assertThat(race(_ -> admin.call(
                                "PUT", "/api/roles", Map.of("user", user, "application", shop.name(), "role", "editor"))
                        .status()))
                .containsOnly(204);
    }

    @Test
    void noAnswerOverTheNetworkIsAwaitedForEver() throws SQLException {
        try (Connection connection = server.bean(DataSource.class).getConnection()) {
            assertThat(connection.getNetworkTimeout()).isEqualTo(System.getProperty("database") == null ? 0 : 20_000);
        }
    }

    @Test
    void tokensAreListedAndDeleted() {
        String id = admin.call("POST", shop.path("/tokens"), Map.of("label", "新 🔑"))
                .expect(201)
                .json()
                .path("id")
                .asString();
        assertThat(shop.get("/tokens").findValuesAsString("label")).contains("新 🔑");

        admin.call("DELETE", shop.path("/tokens/" + id), "").expect(204);

        admin.call("DELETE", shop.path("/tokens/" + id), "").expect(404);
    }

    @Test
    void oneDocumentInNacosBelongsToOneApplication() {
        Applications applications = server.bean(Applications.class);
        String other = server.newApplication().name();
        applications.setNacos(shop.name(), new Application.NacosLocation("main", "group", "a.yaml"));

        assertThatThrownBy(() -> applications.setNacos(
                        other, applications.get(shop.name()).nacos()))
                .isInstanceOf(Refusal.class);
        applications.setNacos(other, new Application.NacosLocation("main", "group", "A.yaml"));

        applications.setNacos(shop.name(), null);
        applications.setNacos(other, null);
        assertThat(applications.get(other).nacos()).isNull();
    }

    @Test
    void chartsGetPointsAndATrialIsRecorded() {
        shop.publish(document(2));
        Report.Source source = new Report.Source(
                new Report.Words("server", "服务端"), SourceStatus.revisionOf(document(2)), false, null, List.of());
        for (String id : List.of("a", "b")) {
            Map<String, Object> report = Json.members(SampleReports.report(id, 1, SampleReports.orders(20, 1, null)));
            report.put("source", source);
            shop.report(report).expect(200);
        }
        eventually()
                .untilAsserted(() -> assertThat(shop.get("/pool?id=orders")
                                .at("/history/completed")
                                .valueStream())
                        .anyMatch(point -> point.asInt() == 40));
        assertThat(shop.get("/instances").findValuesAsString("revision")).containsExactly("1", "1");

        String change = shop.editor()
                .call("POST", shop.path("/trials?instances=1"), document(3))
                .expect(202)
                .json()
                .path("change")
                .asString();
        assertThat(shop.get("/changes").findValuesAsString("state")).containsExactly("trying");
        admin.call("POST", shop.path("/changes/" + change + "/reject"), "").expect(204);

        assertThat(shop.get("/changes").findValuesAsString("state")).containsExactly("taken-back");
    }

    @Test
    void pointsOlderThanTheChartsAreDeleted() {
        JdbcClient jdbc = server.bean(JdbcClient.class);
        jdbc.sql("INSERT INTO pool_point (pool, made_at, figures) VALUES ('old', ?, '{}')")
                .param(Instant.now().minus(Duration.ofMinutes(31)).toEpochMilli())
                .update();

        eventually()
                .until(() -> jdbc.sql("SELECT made_at FROM pool_point WHERE pool = 'old'")
                        .query()
                        .singleColumn()
                        .isEmpty());
    }

    @Test
    void ofRacingInstancesOneSendsEachNotice() {
        for (Notice.State state : List.of(Notice.State.FIRING, Notice.State.RECOVERED)) {
            Report.Offer offer = new Report.Offer(
                    state == Notice.State.FIRING ? 1 : 2,
                    "orders",
                    "activity",
                    state,
                    new UUID(1, 1),
                    "",
                    1000,
                    300_000);

            assertThat(race(i -> server.bean(NoticeGroups.class)
                            .decide(shop.name(), SampleReports.report("i" + i, 1, List.of(), List.of(), List.of(offer)))
                            .getFirst()
                            .action()))
                    .containsOnlyOnce(Reply.Action.SEND);
        }
        server.bean(NoticeGroups.class).deleteOld();
    }

    @Test
    void anotherServersQuestionArrivesThroughTheDatabase() {
        JdbcClient jdbc = server.bean(JdbcClient.class);
        Questions questions = server.bean(Questions.class);
        Servers other = new Servers(jdbc);
        Relay relay = new Relay(jdbc, server.bean(JsonMapper.class), other, server.bean(Intake.class), questions);
        Reply.Question question = new Reply.Question("订单", true, "zh");

        eventually().until(() -> {
            other.beat();
            relay.pass(new Questions.Asked(shop.name(), "a", question));
            relay.write();
            return questions.open(shop.name(), "a").contains(question);
        });

        relay.deleteOld();
        other.leave();
        eventually().until(() -> server.bean(Servers.class).others().isEmpty());
    }

    private static <T> List<T> race(IntFunction<T> call) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<T>> answers = IntStream.range(0, 8)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> call.apply(i), threads))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        }
    }
}
