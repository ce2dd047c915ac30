package io.dynamicpool.server.internal.link;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class GroupedNoticesTest {
    private static final UUID SUBJECT = new UUID(1, 1);
    private static final Report.Alarm ALARM =
            new Report.Alarm("orders", "activity", new Report.Words("busy", "忙"), 0, SUBJECT);

    private final TestApplication shop = TestServer.shared().newApplication();
    private long number;

    @Test
    void aHundredInstancesMakeOneAlarmAndOneRecovery() {
        IntStream.range(0, 100).forEach(i -> report(i, true, null));

        List<Reply.Decision> alarms = IntStream.range(0, 100)
                .mapToObj(i -> report(i, true, Notice.State.FIRING))
                .flatMap(List::stream)
                .toList();

        assertThat(alarms)
                .hasSize(100)
                .filteredOn(decision -> decision.action() == Reply.Action.SEND)
                .extracting(Reply.Decision::others)
                .containsExactly(99);
        assertThat(shop.get("/alarms"))
                .singleElement()
                .satisfies(group -> assertThat(group.path("instances").asInt()).isEqualTo(100));
        // Only the last instance to recover ends the fleet's alarm.
        assertThat(IntStream.range(0, 100).filter(i -> decide(i, false, Notice.State.RECOVERED) == Reply.Action.SEND))
                .containsExactly(99);
        assertThat(decide(0, false, Notice.State.RECOVERED)).isEqualTo(Reply.Action.DROP);
        assertThat(decide(7, true, Notice.State.FIRING)).isEqualTo(Reply.Action.SEND);
    }

    @Test
    void aRecoveryIsSentWhenTheLastInstanceWithTheAlarmStops() {
        assertThat(decide(0, true, Notice.State.FIRING)).isEqualTo(Reply.Action.SEND);
        assertThat(decide(1, true, Notice.State.FIRING)).isEqualTo(Reply.Action.DROP);
        assertThat(decide(0, true, Notice.State.FIRING)).as("its reminder").isEqualTo(Reply.Action.SEND);
        assertThat(decide(0, false, Notice.State.RECOVERED)).isEqualTo(Reply.Action.KEEP);

        shop.report(Json.write(SampleReports.report("i1", ++number)).replace("\"stopping\":false", "\"stopping\":true"))
                .expect(200);

        assertThat(decide(0, false, Notice.State.RECOVERED)).isEqualTo(Reply.Action.SEND);
    }

    @Test
    void anAlarmIsNewIfNoInstanceStillHasTheOldOne() {
        decide(0, true, Notice.State.FIRING);
        report(0, true, null);
        shop.server()
                .bean(JdbcClient.class)
                .sql("UPDATE sent_notice SET sent_at = sent_at - 60000")
                .update();
        assertThat(decide(1, true, Notice.State.FIRING)).isEqualTo(Reply.Action.DROP);

        report(0, false, null);
        report(1, false, null);

        assertThat(decide(2, true, Notice.State.FIRING)).isEqualTo(Reply.Action.SEND);
    }

    @Test
    void oneApplicationCannotFillTheDatabaseWithSubjects() {
        int decided = IntStream.range(0, 15)
                .map(i -> {
                    List<Report.Offer> offers = LongStream.range(0, Report.MOST_ALARMS)
                            .mapToObj(n -> new Report.Offer(
                                    n, null, "drift", Notice.State.FIRING, new UUID(i, n), "", 1000, 0))
                            .toList();
                    return Reply.read(shop.report(SampleReports.report("i" + i, 1, List.of(), List.of(), offers))
                                    .text())
                            .orElseThrow()
                            .decisions()
                            .size();
                })
                .sum();

        assertThat(decided).isBetween(2000, 2100);
    }

    private Reply.Action decide(int instance, boolean firing, Notice.State offered) {
        return report(instance, firing, offered).getFirst().action();
    }

    private List<Reply.Decision> report(int instance, boolean firing, Notice.State offered) {
        number++;
        List<Report.Offer> offers = offered == null
                ? List.of()
                : List.of(new Report.Offer(number, "orders", "activity", offered, SUBJECT, "", 1000, 300_000));
        Report report =
                SampleReports.report("i" + instance, number, List.of(), firing ? List.of(ALARM) : List.of(), offers);
        return Reply.read(shop.report(report).expect(200).text()).orElseThrow().decisions();
    }

    @Test
    void realInstancesSendOneNoticeOfAnEditAndEachItsOwnWithoutTheServer() throws IOException {
        List<JsonNode> received = new CopyOnWriteArrayList<>();
        HttpServer webhook =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    received.add(Api.JSON.readTree(exchange.getRequestBody()));
                    exchange.sendResponseHeaders(204, -1);
                    exchange.close();
                });
        webhook.start();
        String channel = "  notify-platforms:\n    - {platform: WEBHOOK, url: 'http://127.0.0.1:"
                + webhook.getAddress().getPort() + "/'}\n";
        shop.publish(document(2) + channel);
        try (Shop first = new Shop(shop);
                Shop second = new Shop(shop);
                Shop third = new Shop(shop)) {
            List<Shop> all = List.of(first, second, third);
            eventually().until(() -> shop.live().size() == 3);
            // An instance learns from the next reply that it is not alone.
            for (int i = 0; i < 2; i++) {
                Instant now = Instant.now();
                eventually()
                        .until(() -> shop.live().stream()
                                .allMatch(each -> Instant.parse(
                                                each.path("lastSeen").asString())
                                        .isAfter(now)));
            }
            received.clear();

            shop.publish(document(77) + channel);
            eventually().until(() -> all.stream().allMatch(each -> each.orders().getCorePoolSize() == 77));
            // Each instance's notices keep their order, so once these have arrived, so have all earlier ones.
            for (int i = 0; i < all.size(); i++) {
                all.get(i).orders().setMaximumPoolSize(880 + i);
            }
            eventually().until(() -> IntStream.range(880, 883).allMatch(size -> count(received, "-> " + size) == 1));
            assertThat(count(received, "2 -> 77")).isEqualTo(1);

            shop.server().admin().call("DELETE", shop.path(""), "").expect(204);
            all.forEach(each -> each.orders().setCorePoolSize(55));
            eventually().until(() -> count(received, "77 -> 55") == 3);
        } finally {
            webhook.stop(0);
        }
    }

    private static long count(List<JsonNode> notices, String detail) {
        return notices.stream()
                .filter(notice -> notice.path("details").toString().contains(detail))
                .count();
    }
}
