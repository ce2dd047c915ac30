package io.dynamicpool.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.settings.Layer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class ShopTest {

    @Test
    void theLoadedPoolFollowsEditsAndEveryAcceptedOrderIsFinished(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shop-pools.yaml");
        resize(file, 2);
        OrderDesk desk;
        try (ConfigurableApplicationContext shop = SpringApplication.run(
                ShopApplication.class,
                "--server.port=0",
                "--spring.dynamic.thread-pool.file=" + file,
                "--spring.dynamic.thread-pool.last-good-directory=" + folder)) {
            desk = shop.getBean(OrderDesk.class);
            awaitTally(desk, tally -> tally.threads() == 2 && tally.waiting() > 20);

            resize(file, 20);
            awaitTally(desk, tally -> tally.threads() == 20 && tally.waiting() == 0);

            assertThat(scrape(shop))
                    .containsPattern("dynamic_thread_pool_core_size\\{.*\"orders\",?} 20")
                    .containsPattern("task_wait_duration_seconds_bucket\\{.*\"orders\",le=\"\\+Inf\",?} [1-9]");

            ThreadPoolExecutor stock = shop.getBean("stock", ThreadPoolExecutor.class);
            await().atMost(Duration.ofMinutes(1)).until(() -> stock.getLargestPoolSize() >= 10);
            assertThat(shop.getBean(ThreadPoolExecutorRegistry.class).recentEdits())
                    .anyMatch(edit -> edit.layer() == Layer.TUNER);

            assertThatPoolsWithNoEntryAreShown(shop);

            resize(file, 3);
            awaitTally(desk, tally -> tally.threads() == 3 && tally.waiting() > 20);
        }

        assertThat(desk.tally().finished()).isPositive().isEqualTo(desk.tally().accepted());
    }

    private static void assertThatPoolsWithNoEntryAreShown(ConfigurableApplicationContext shop) {
        String endpoint =
                "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port") + "/actuator/threadpools";
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            DocumentContext overview;
            try (InputStream body = URI.create(endpoint).toURL().openStream()) {
                overview = JsonPath.parse(body);
            }
            assertThat(overview.<List<String>>read("$.pools[?(@.found && @.now.active > 0)].id"))
                    .contains("hikari:warehouse");
            assertThat(overview.<List<String>>read("$..groups[*].name"))
                    .anyMatch(name -> name.startsWith("label-printer-"));
        });
    }

    static String scrape(ConfigurableApplicationContext shop) throws IOException {
        String port = shop.getEnvironment().getProperty("local.server.port");
        try (InputStream body = URI.create("http://127.0.0.1:" + port + "/actuator/prometheus")
                .toURL()
                .openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private static void resize(Path file, int size) throws IOException {
        Files.writeString(file, """
                spring.dynamic.thread-pool.executors:
                  - {thread-pool-id: orders, core-pool-size: %d, maximum-pool-size: %d}
                """.formatted(size, size));
    }

    private static void awaitTally(OrderDesk desk, Predicate<OrderDesk.Tally> wanted) {
        await().atMost(Duration.ofMinutes(1)).until(desk::tally, wanted);
    }
}
