package io.dynamicpool.console;

import static io.dynamicpool.console.Server.ORDERS;
import static io.dynamicpool.console.Server.document;
import static io.dynamicpool.core.executor.DynamicThreadPoolExecutor.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.console.Client.Answer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.WebApplicationType;

class StatusTest {

    @Test
    void aPoolIsRejectingWhenItIsFullAndNotWhenOnlyACapTurnsTasksAway(@TempDir Path folder) {
        CompletableFuture<String> end = new CompletableFuture<>();
        try (Server server = new Server(WebApplicationType.SERVLET, folder, Security.Open.class, Server.EXPOSED)) {
            server.publish(document(ORDERS
                    + ", rejected-handler: DiscardPolicy, tasks: [{name: export, max-running: 0, max-queued: 0}]"));
            Executor orders = server.registry.executor("orders").orElseThrow();
            Client actuator = new Client(server.url() + "/actuator");

            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
                orders.execute(named("export", () -> {}));
                Answer capped = actuator.get("/threadpools/orders");

                assertThat(Double.parseDouble(capped.text("$.pool.recent.rejected")))
                        .isPositive();
                assertThat(capped.<List<String>>json("$.pool.firing")).containsExactly("rejections");
                assertThat(capped.text("$.pool.status")).isEqualTo("alarm");
            });

            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                orders.execute(named("export", () -> {}));
                for (int i = 0; i < 20; i++) {
                    orders.execute(end::join);
                }

                assertThat(actuator.get("/threadpools/orders").text("$.pool.status"))
                        .isEqualTo("rejecting");
            });
        } finally {
            end.complete("done");
        }
    }
}
