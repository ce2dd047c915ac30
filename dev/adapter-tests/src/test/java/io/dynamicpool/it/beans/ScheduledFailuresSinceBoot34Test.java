package io.dynamicpool.it.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.pool.TaskFigures;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.test.annotation.DirtiesContext;

@SpringBootTest(
        classes = ScheduledFailuresSinceBoot34Test.Application.class,
        webEnvironment = SpringBootTest.WebEnvironment.NONE,
        properties = {
            "spring.dynamic.thread-pool.executors[0].thread-pool-id=timers",
            "spring.dynamic.thread-pool.executors[0].kind=scheduled",
            "logging.level.org.springframework.scheduling=off"
        })
@DirtiesContext
class ScheduledFailuresSinceBoot34Test {

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @EnableDynamicThreadPool
    @EnableScheduling
    @Import(Jobs.class)
    static class Application {}

    static class Jobs {
        private final AtomicInteger periodicRuns = new AtomicInteger();
        private final AtomicInteger cronRuns = new AtomicInteger();

        @Scheduled(fixedDelay = 50, scheduler = "timers")
        void failsTwice() {
            if (periodicRuns.incrementAndGet() <= 2) {
                throw new IllegalStateException();
            }
        }

        @Scheduled(cron = "* * * * * *", scheduler = "timers")
        void failsAtFirst() {
            if (cronRuns.incrementAndGet() == 1) {
                throw new IllegalStateException();
            }
        }

        /** Spring throws this one on to the pool. */
        @Scheduled(initialDelay = 1, scheduler = "timers")
        void runsOnce() {
            throw new IllegalStateException();
        }

        @Scheduled(fixedDelay = 50, scheduler = "timers")
        void succeeds() {}

        @Scheduled(fixedDelay = 50)
        void failsOnBootsScheduler() {
            throw new IllegalStateException();
        }
    }

    @Test
    void eachFailureOfAMethodCountsOnce(@Autowired ThreadPoolExecutorRegistry registry, @Autowired Jobs jobs) {
        ManagedPool timers =
                registry.unwrap(PoolRegistry.class).find("timers").orElseThrow().pool();

        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(jobs.periodicRuns).hasValueGreaterThan(3);
            assertThat(jobs.cronRuns).hasValueGreaterThan(1);
            assertThat(timers.tasks().stream().collect(Collectors.toMap(TaskFigures::name, TaskFigures::failed)))
                    .isEqualTo(Map.of(
                            "Jobs.failsTwice", 2L, "Jobs.failsAtFirst", 1L, "Jobs.runsOnce", 1L, "Jobs.succeeds", 0L));
            assertThat(timers.read(Figure.FAILED)).hasValue(4);
        });
    }
}
