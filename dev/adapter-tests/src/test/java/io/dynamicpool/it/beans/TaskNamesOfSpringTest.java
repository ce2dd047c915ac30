package io.dynamicpool.it.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.pool.TaskFigures;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.DynamicThreadPool;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import io.dynamicpool.spring.executor.DynamicThreadPoolTaskExecutor;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutor;
import org.springframework.test.annotation.DirtiesContext;

/** The names and failures of the tasks that Spring makes of methods. */
@SpringBootTest(
        classes = TaskNamesOfSpringTest.Application.class,
        webEnvironment = SpringBootTest.WebEnvironment.NONE,
        properties = {
            "spring.dynamic.thread-pool.executors[0].thread-pool-id=plain",
            "spring.dynamic.thread-pool.executors[1].thread-pool-id=inner",
            "spring.dynamic.thread-pool.executors[2].thread-pool-id=nested",
            "spring.dynamic.thread-pool.executors[3].thread-pool-id=timers",
            "spring.dynamic.thread-pool.executors[3].kind=scheduled",
            "spring.dynamic.thread-pool.check-state-interval=100ms",
            "spring.dynamic.thread-pool.monitor.collect-types=micrometer, task-meters",
            "logging.level.org.springframework.aop.interceptor=off"
        })
@DirtiesContext
class TaskNamesOfSpringTest {

    @Autowired
    ApplicationContext context;

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @EnableDynamicThreadPool
    @EnableAsync(proxyTargetClass = true)
    @EnableScheduling
    @Import({OnPlain.class, OnSprings.class, OnSecured.class, OnCaller.class, Rates.class})
    static class Application {
        @Bean
        @DynamicThreadPool
        DynamicThreadPoolTaskExecutor springs() {
            return new DynamicThreadPoolTaskExecutor();
        }

        @Bean
        Executor secured(ApplicationContext context) {
            return new DelegatingSecurityContextExecutor(context.getBean("inner", Executor.class));
        }

        @Bean
        Executor caller() {
            return new SyncTaskExecutor();
        }

        @Bean
        TaskDecorator decorator() {
            return task -> () -> task.run();
        }

        @Bean
        SchedulingConfigurer onTimers(ApplicationContext context) {
            return registrar -> registrar.setScheduler(context.getBean("timers"));
        }
    }

    interface Methods {
        void runs(Runnable body);

        Future<String> returnsFuture(Supplier<CompletableFuture<String>> body);

        CompletableFuture<String> returnsCompletable(Supplier<CompletableFuture<String>> body);
    }

    @Async("plain")
    static class OnPlain implements Methods {
        @Override
        public void runs(Runnable body) {
            body.run();
        }

        @Override
        public Future<String> returnsFuture(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }

        @Override
        public CompletableFuture<String> returnsCompletable(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }
    }

    @Async("springs")
    static class OnSprings implements Methods {
        @Override
        public void runs(Runnable body) {
            body.run();
        }

        @Override
        public Future<String> returnsFuture(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }

        @Override
        public CompletableFuture<String> returnsCompletable(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }
    }

    @Async("secured")
    static class OnSecured implements Methods {
        @Override
        public void runs(Runnable body) {
            body.run();
        }

        @Override
        public Future<String> returnsFuture(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }

        @Override
        public CompletableFuture<String> returnsCompletable(Supplier<CompletableFuture<String>> body) {
            return body.get();
        }
    }

    static class OnCaller {
        @Async("caller")
        public void submits(Executor pool) {
            pool.execute(new Job());
        }
    }

    static class Job implements Runnable {
        @Override
        public void run() {}
    }

    static class Rates {
        @Scheduled(fixedDelay = 50)
        void refresh() {}

        @Scheduled(cron = "* * * * * *")
        void publish() {}
    }

    private ManagedPool pool(String id) {
        return context.getBean(ThreadPoolExecutorRegistry.class)
                .unwrap(PoolRegistry.class)
                .find(id)
                .orElseThrow()
                .pool();
    }

    private Map<String, Long> failuresOfEnded(String id) {
        return pool(id).tasks().stream()
                .filter(task -> task.completed() > 0)
                .collect(Collectors.toMap(TaskFigures::name, TaskFigures::failed));
    }

    private static void eventually(Runnable assertion) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(assertion::run);
    }

    @ParameterizedTest
    @ValueSource(classes = {OnPlain.class, OnSprings.class, OnSecured.class})
    void anAsyncMethodHasItsNameAndEachFailureCountsOnce(Class<? extends Methods> type) throws Exception {
        String id = Map.of(OnPlain.class, "plain", OnSprings.class, "springs", OnSecured.class, "inner")
                .get(type);
        Methods methods = context.getBean(type);

        Supplier<CompletableFuture<String>> throwing = () -> {
            throw new IllegalStateException();
        };
        Supplier<CompletableFuture<String>> failing = () -> CompletableFuture.failedFuture(new IllegalStateException());

        methods.runs(() -> {});
        methods.runs(() -> throwing.get().join());
        for (Supplier<CompletableFuture<String>> body : List.of(throwing, failing)) {
            for (Future<String> future : List.of(methods.returnsFuture(body), methods.returnsCompletable(body))) {
                assertThat(future)
                        .failsWithin(Duration.ofMinutes(1))
                        .withThrowableOfType(ExecutionException.class)
                        .withCauseInstanceOf(IllegalStateException.class);
            }
        }
        assertThat(methods.returnsCompletable(() -> CompletableFuture.completedFuture("value"))
                        .get())
                .isEqualTo("value");

        String name = type.getSimpleName();
        eventually(() -> {
            assertThat(failuresOfEnded(id))
                    .isEqualTo(
                            Map.of(name + ".runs", 1L, name + ".returnsFuture", 2L, name + ".returnsCompletable", 2L));
            assertThat(pool(id).read(Figure.FAILED)).hasValue(5);
            assertThat(context.getBean(MeterRegistry.class)
                            .find("dynamic.thread-pool.by.task.failed")
                            .tags("dynamic.thread-pool.id", id, "task", name + ".runs")
                            .functionCounters())
                    .singleElement()
                    .satisfies(counter -> assertThat(counter.count()).isEqualTo(1));
        });
    }

    @Test
    void aTaskThatAMethodSubmitsKeepsItsOwnName() {
        context.getBean(OnCaller.class).submits(context.getBean("nested", Executor.class));

        eventually(() -> assertThat(failuresOfEnded("nested")).containsOnlyKeys("Job"));
    }

    @Test
    void aScheduledMethodHasItsName() {
        eventually(() -> assertThat(failuresOfEnded("timers")).containsOnlyKeys("Rates.refresh", "Rates.publish"));
    }
}
