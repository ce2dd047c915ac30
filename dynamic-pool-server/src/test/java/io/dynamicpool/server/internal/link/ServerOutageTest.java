package io.dynamicpool.server.internal.link;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerOutageTest {
    @Test
    void aTrialEndsWithItsServerAndInstancesRunOnAndCatchUp(@TempDir Path copies) {
        try (TestServer server = new TestServer(
                "--DYNAMIC_POOL_ADMIN_PASSWORD=" + TestServer.PASSWORD, "--dynamic-pool.gone-after=5s")) {
            TestApplication shop = server.newApplication();
            shop.publish(document(2));
            try (Shop first = new Shop(shop, "last-good-directory=" + copies);
                    Shop second = new Shop(shop)) {
                IntSupplier threads =
                        () -> first.orders().getCorePoolSize() + second.orders().getCorePoolSize();
                eventually().until(() -> shop.live().size() == 2);
                shop.editor()
                        .call("POST", shop.path("/trials?duration=1h"), document(7))
                        .expect(202);
                eventually().until(() -> threads.getAsInt() == 9);

                server.close();

                eventually().until(() -> threads.getAsInt() == 4);
                try (Shop late = new Shop(shop, "last-good-directory=" + copies)) {
                    assertThat(late.orders().getCorePoolSize()).isEqualTo(2);

                    server.start();

                    eventually()
                            .until(() -> shop.get("/changes")
                                    .get(0)
                                    .path("state")
                                    .asString()
                                    .equals("taken-back"));
                    assertThat(shop.get("/changes").get(0).path("reasons").toString())
                            .contains("server that watched the trial has stopped");
                    shop.publish(document(3));
                    eventually()
                            .until(() -> threads.getAsInt() == 6
                                    && late.orders().getCorePoolSize() == 3
                                    && shop.live().size() == 3);
                }
            }
        }
    }
}
