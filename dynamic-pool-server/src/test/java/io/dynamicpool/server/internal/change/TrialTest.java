package io.dynamicpool.server.internal.change;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.core.alarm.Alarms;
import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Trials on real instances under load. */
class TrialTest {
    private static final String QUEUE = "queue-capacity: 50";

    private final TestApplication shop = TestServer.shared().newApplication();
    private final List<Shop> instances = new ArrayList<>();

    @BeforeEach
    void startThreeInstances() {
        shop.publish(document(8, QUEUE));
        IntStream.range(0, 3).forEach(_ -> instances.add(new Shop(shop).underLoad()));
        eventually().until(() -> shop.live().size() == 3);
    }

    @AfterEach
    void stopThem() {
        instances.forEach(Shop::close);
    }

    private List<Integer> sizes() {
        return instances.stream()
                .map(instance -> instance.orders().getCorePoolSize())
                .sorted()
                .toList();
    }

    private String tryOut(String text, String duration) {
        return shop.editor()
                .call("POST", shop.path("/trials?instances=1&note=try&duration=" + duration), text)
                .expect(202)
                .json()
                .path("change")
                .asString();
    }

    private JsonNode ending() {
        return eventually()
                .until(
                        () -> shop.get("/changes").get(0),
                        change -> !change.path("state").asString().equals("trying"));
    }

    private void assertAllEndAt(int size) {
        eventually().until(() -> sizes().equals(List.of(size, size, size)));
        eventually()
                .until(() -> shop.live().stream()
                        .allMatch(instance -> instance.path("overrides").isEmpty()
                                && !instance.path("onTrial").asBoolean()));
    }

    @Test
    void aHarmlessChangeIsTriedOnOneInstanceAndThenPublishedToAll() {
        tryOut(document(10, QUEUE), "6s");

        eventually().until(() -> sizes().equals(List.of(8, 8, 10)));
        JsonNode change = ending();

        assertThat(change.path("state").asString()).as("%s", change).isEqualTo("published");
        assertThat(change.path("comparison").findValuesAsString("figure"))
                .containsExactly("rejected", "failed", "wait");
        assertThat(shop.get("/revisions").get(0).path("note").asString()).isEqualTo("try");
        assertAllEndAt(10);
    }

    @Test
    void aHarmfulChangeIsTakenBackEarlyWithTheReason() {
        tryOut(document(1, QUEUE), "1h");

        JsonNode change = ending();

        assertThat(change.path("state").asString()).isEqualTo("taken-back");
        assertThat(change.path("reasons").toString()).contains("orders").containsAnyOf("waited", "rejected");
        assertThat(shop.get("/revisions")).hasSize(1);
        assertAllEndAt(8);
    }

    @Test
    void aTrialThatCannotRunOrIsStoppedSaysWhy() {
        tryOut(document(8, QUEUE, "rejected-handler: ourOwnHandler"), "1h");
        assertThat(ending().path("reasons").toString()).contains("cannot run the trial", "ourOwnHandler");

        tryOut(document(8, QUEUE, "thread-name-prefix: ${java.home}"), "1h");
        assertThat(ending().path("reasons").toString()).contains("placeholder");

        tryOut("# a comment\n" + document(8, QUEUE), "1h");
        assertThat(ending().path("reasons").toString()).contains("nothing to try");

        // A key that is taken out is tried at the value that it falls back to.
        String id = tryOut(document(8), "1h");
        eventually()
                .until(() -> instances.stream()
                        .anyMatch(instance -> instance.orders().getQueue().remainingCapacity() > 50));
        assertThat(shop.editor()
                        .call("POST", shop.path("/trials"), document(9))
                        .expect(409)
                        .text())
                .contains("a trial is running");
        shop.editor().call("POST", shop.path("/changes/" + id + "/reject"), "").expect(204);
        assertThat(ending().path("reasons").toString()).contains("admin stopped");

        tryOut(document(9, QUEUE), "1h");
        eventually().until(() -> sizes().contains(9));
        shop.publish(document(8, "queue-capacity: 60"));
        assertThat(ending().path("reasons").toString()).contains("revision 2");
        assertAllEndAt(8);

        assertThat(shop.editor()
                        .call("POST", shop.path("/trials?instances=2"), document(9))
                        .expect(409)
                        .text())
                .contains("twice as many");
    }

    @Test
    void aBusyPoolDoesNotVouchForAQuietOneAndATrialRaisesNoDriftAlarm() {
        String rest = "    - {thread-pool-id: mail, core-pool-size: %d}\n  default-executor.notify.interval: 1s\n";
        shop.publish(document(8, QUEUE) + rest.formatted(2));
        eventually().until(() -> shop.get("/revisions").get(0).path("instances").asInt() == 3);

        tryOut(document(9, QUEUE) + rest.formatted(1), "4s");
        eventually().until(() -> shop.get("/changes").get(0).path("comparison").size() == 6);
        instances.forEach(instance -> instance.context
                .getBean(ThreadPoolExecutorRegistry.class)
                .executor("mail")
                .orElseThrow()
                .execute(() -> {}));

        assertThat(ending().path("reasons").toString()).contains("too few tasks ran in mail");
        assertThat(instances.stream().flatMap(instance -> instance.context.getBean(Alarms.class).recent().stream()))
                .noneMatch(notice -> notice.kind() == Notice.Kind.DRIFT);
    }

    @Test
    void aTrialEndsIfOneOfItsInstancesStops() {
        tryOut(document(9, QUEUE), "1h");
        eventually().until(() -> sizes().contains(9));

        instances.stream()
                .filter(instance -> instance.orders().getCorePoolSize() == 9)
                .findFirst()
                .orElseThrow()
                .close();

        assertThat(ending().path("reasons").toString()).contains("no longer reports");
    }
}
