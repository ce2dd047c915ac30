package io.dynamicpool.server.internal.link;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real instances with a real server. */
class InstancesTest {
    private final TestServer server = TestServer.shared();
    private final TestApplication shop = server.newApplication();

    @Test
    void instancesStartOnTheDocumentFollowItAndSayWhenTheyStop() {
        shop.publish(document(2));
        try (Shop first = new Shop(shop, "labels.zone=a")) {
            try (Shop second = new Shop(shop)) {
                assertThat(first.orders().getCorePoolSize()).isEqualTo(2);

                shop.publish(document(5));

                eventually()
                        .until(() -> first.orders().getCorePoolSize() == 5
                                && second.orders().getCorePoolSize() == 5);
                eventually()
                        .until(() ->
                                shop.get("/revisions").get(0).path("instances").asInt() == 2);
                assertThat(shop.live())
                        .extracting(instance -> instance.path("revision").asInt())
                        .containsExactly(2, 2);
                assertThat(shop.live().getFirst().path("labels").path("zone").asString())
                        .isEqualTo("a");
                assertThat(shop.get("/pools")
                                .get(0)
                                .path("now")
                                .path("corePoolSize")
                                .asInt())
                        .isEqualTo(10);
            }
            eventually()
                    .untilAsserted(() -> assertThat(shop.get("/instances").findValuesAsString("state"))
                            .containsExactly("live", "stopped"));
            assertThat(shop.get("/instances").get(1).path("revision").asInt()).isEqualTo(2);
        }
    }

    @Test
    void showsWhoRefusedARevisionAndWhyAndWhoHasOverrides() {
        shop.publish(document(2));
        try (Shop refusing = new Shop(shop);
                Shop overriding = new Shop(shop)) {
            overriding.orders().setMaximumPoolSize(9);
            shop.publish(document(2, "rejected-handler: ourOwnHandler"));

            eventually()
                    .until(() -> shop.live().stream()
                                    .filter(instance ->
                                            !instance.path("refused").isEmpty())
                                    .count()
                            == 2);

            assertThat(shop.live()).allSatisfy(instance -> {
                assertThat(instance.path("revision").asInt()).isEqualTo(1);
                assertThat(instance.path("refused").toString()).contains("orders", "ourOwnHandler");
            });
            assertThat(shop.get("/instances?language=zh").get(0).path("refused").toString())
                    .containsPattern("\\p{IsHan}");
            assertThat(shop.live())
                    .extracting(instance -> instance.path("overrides").toString())
                    .containsExactly("[]", "[\"orders\"]");
            assertThat(refusing.orders().getCorePoolSize()).isEqualTo(2);
        }
    }

    @Test
    void showsAPoolAcrossInstancesAndThenOneInstanceWithItsStacks() {
        shop.publish(document(8));
        try (Shop _ = new Shop(shop).underLoad();
                Shop _ = new Shop(shop).underLoad()) {
            eventually().until(() -> shop.live().size() == 2);
            eventually().untilAsserted(() -> {
                JsonNode page = shop.get("/pool?id=orders");
                assertThat(page.path("pool").path("recent").path("runP50").asDouble(0))
                        .isGreaterThan(28);
                assertThat(page.path("tasks").toString()).contains("Order");
                assertThat(page.path("instances")).hasSize(2);
                assertThat(page.path("history").path("core").toString()).contains("16,16");
            });

            String path = shop.path(
                    "/instances/" + shop.live().getFirst().path("id").asString() + "/pool?id=orders&stacks=true");
            eventually().untilAsserted(() -> {
                JsonNode detail =
                        server.admin().call("GET", path, "").expect(200).json();
                assertThat(detail.path("workers").toString()).contains("Shop$Order.run");
                assertThat(detail.path("writable").asBoolean()).isFalse();
                assertThat(detail.has("lasting")).isFalse();
            });
        }
    }

    @Test
    void anInstanceWithAnotherSourceStartsAndIsEditedWhileTheServerHangs(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("pools.yaml"), document(3));
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                Shop instance = new Shop(shop, "file=" + file, "server.url=http://127.0.0.1:" + silent.getLocalPort());
                Socket unanswered = silent.accept()) {
            Files.writeString(file, document(4));

            eventually().until(() -> instance.orders().getCorePoolSize() == 4);
            assertThat(new String(unanswered.getInputStream().readNBytes(17), UTF_8))
                    .isEqualTo("POST /link/report");
        }
    }

    @Test
    void aWrongTokenOrAddressStopsTheStartAndIsNotShown() {
        assertThatThrownBy(() -> new Shop(shop, "server.token=dpa_hunter2"))
                .hasMessageContaining("refuses the token")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> new Shop(shop, "server.url=http://me:hunter2@127.0.0.1:1"))
                .hasMessageContaining("server.url")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> new Shop(shop, "server.url=")).hasMessageContaining("server.url is missing");
        assertThatThrownBy(() -> new Shop(shop, "server.tokn=x")).hasMessageContaining("the nearest is server.token");
    }

    @Test
    void sourceNoneCallsNoServer() {
        try (Shop instance = new Shop(shop, "source=none")) {
            assertThat(instance.context.containsBean("dynamicThreadPoolServerLink"))
                    .isFalse();
        }
    }

    @Test
    void aTokenIsReplacedWithoutAGap() {
        shop.publish(document(2));
        String old = shop.get("/tokens").get(0).path("id").asString();
        String next = server.admin()
                .call("POST", shop.path("/tokens"), Map.of("label", "next"))
                .expect(201)
                .json()
                .path("token")
                .asString();
        try (Shop before = new Shop(shop);
                Shop after = new Shop(shop, "server.token=" + next)) {
            shop.publish(document(3));
            eventually()
                    .until(() -> before.orders().getCorePoolSize() == 3
                            && after.orders().getCorePoolSize() == 3);

            server.admin().call("DELETE", shop.path("/tokens/" + old), "").expect(204);
            shop.publish(document(4));

            eventually().until(() -> after.orders().getCorePoolSize() == 4);
            eventually()
                    .until(() -> !before.context
                            .getBean(SourceFollower.class)
                            .status()
                            .orElseThrow()
                            .isConnected());
            assertThat(before.orders().getCorePoolSize()).isEqualTo(3);
        }
    }
}
