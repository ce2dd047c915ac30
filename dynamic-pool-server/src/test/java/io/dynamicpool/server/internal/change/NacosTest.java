package io.dynamicpool.server.internal.change;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.dev.nacos.LocalNacos;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The document in a real Nacos that wants a log-in. */
class NacosTest {
    @Test
    void publishesByCompareAndSetAndRecordsEditsMadeInNacos() {
        try (LocalNacos nacos = LocalNacos.builder().login(Duration.ofHours(1)).start();
                TestServer server = new TestServer(
                        "--DYNAMIC_POOL_ADMIN_PASSWORD=" + TestServer.PASSWORD,
                        "--dynamic-pool.nacos.main.server-addr=" + nacos.serverAddr(),
                        "--dynamic-pool.nacos.main.username=" + nacos.username(),
                        "--dynamic-pool.nacos.main.password=" + nacos.password())) {
            TestApplication shop = server.newApplication();
            shop.publish("# 订单\n" + document(2));
            // The client connects in the background.
            eventually()
                    .until(() -> server.admin()
                                    .call(
                                            "PUT",
                                            shop.path("/nacos"),
                                            Map.of("connection", "main", "dataId", "shop.yaml"))
                                    .status()
                            == 204);

            try (Shop instance = new Shop(
                    shop,
                    "nacos.server-addr=" + nacos.serverAddr(),
                    "nacos.data-id=shop.yaml",
                    "nacos.username=" + nacos.username(),
                    "nacos.password=" + nacos.password())) {
                shop.publish(document(3));
                eventually().until(() -> instance.orders().getCorePoolSize() == 3);

                Api editor = shop.editor();
                nacos.publish("shop.yaml", document(4));
                eventually().until(() -> instance.orders().getCorePoolSize() == 4);
                editor.call("PUT", shop.path("/document"), document(5)).expect(412);

                eventually().until(() -> shop.text().equals(document(4)));
                assertThat(shop.get("/revisions").findValuesAsString("author"))
                        .containsExactly("Nacos", "admin", "admin", "admin");
                eventually()
                        .untilAsserted(() -> assertThat(shop.live())
                                .singleElement()
                                .satisfies(
                                        each -> assertThat(each.path("revision").asInt(0))
                                                .isEqualTo(4)));

                shop.editor()
                        .call("POST", shop.path("/revisions/3/restore"), "")
                        .expect(200);
                eventually().until(() -> instance.orders().getCorePoolSize() == 3);
            }

            nacos.kill();
            shop.editor().call("PUT", shop.path("/document"), document(6)).expect(503);
            assertThat(shop.text()).isEqualTo(document(3));
        }
    }
}
