package io.dynamicpool.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class ManyPoolsTest {

    private static final String POOLS = IntStream.range(0, 500)
            .mapToObj(i -> "    - {thread-pool-id: pool-" + i + "}\n")
            .collect(Collectors.joining(
                    "", "spring.dynamic.thread-pool:\n  executors:\n    - {thread-pool-id: orders}\n", ""));

    @Test
    void histogramsAreCoarseUntilAnEditAsksForFineOnes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("shop-pools.yaml"), POOLS);
        try (ConfigurableApplicationContext shop = SpringApplication.run(
                ShopApplication.class,
                "--server.port=0",
                "--spring.dynamic.thread-pool.file=" + file,
                "--spring.dynamic.thread-pool.last-good-directory=" + folder)) {
            assertThat(waitBucketsOfOrders(shop)).isEqualTo(4);

            Files.writeString(file, POOLS + "  monitor.collect-types: micrometer, fine-histograms\n");

            await().atMost(Duration.ofMinutes(1)).until(() -> waitBucketsOfOrders(shop) == 20);
        }
    }

    private static long waitBucketsOfOrders(ConfigurableApplicationContext shop) throws IOException {
        return ShopTest.scrape(shop)
                .lines()
                .filter(line -> line.contains("task_wait_duration_seconds_bucket") && line.contains("\"orders\""))
                .count();
    }
}
