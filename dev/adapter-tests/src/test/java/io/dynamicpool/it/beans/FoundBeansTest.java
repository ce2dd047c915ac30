package io.dynamicpool.it.beans;

import static io.dynamicpool.dev.pools.ManagedPoolContract.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.ttl.threadpool.TtlExecutors;
import io.dynamicpool.core.alarm.Alarms;
import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.threads.ThreadScanner;
import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.settings.Setting;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;
import org.springframework.cloud.context.config.annotation.RefreshScope;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.scheduling.concurrent.ConcurrentTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutorService;

/** Executor beans with no entry and no mark. */
class FoundBeansTest extends RefreshFixture {

    private static final String QUICKLY = "check-state-interval: 100ms, ";

    static class Service {
        @Bean
        ThreadPoolTaskExecutor spring() {
            return new ThreadPoolTaskExecutor();
        }

        @Bean
        ThreadPoolTaskScheduler scheduler() {
            return new ThreadPoolTaskScheduler();
        }

        @Bean
        ThreadPoolExecutor jdk() {
            return jdkPool();
        }

        @Bean
        ExecutorService aWrapperOfJdk(ThreadPoolExecutor jdk) {
            return TtlExecutors.getTtlExecutorService(jdk);
        }

        @Bean
        ExecutorService ttl() {
            return TtlExecutors.getTtlExecutorService(jdkPool());
        }

        @Bean
        Executor concurrent() {
            return new ConcurrentTaskExecutor(Executors.newCachedThreadPool());
        }

        @Bean
        ExecutorService secured() {
            return new DelegatingSecurityContextExecutorService(jdkPool());
        }

        @Bean
        ExecutorService timed() {
            return ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), jdkPool(), "timed");
        }

        @Bean
        ForkJoinPool forkJoin() {
            return new ForkJoinPool(3);
        }

        @Bean
        SimpleAsyncTaskExecutor limited() {
            SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor("limited-");
            executor.setConcurrencyLimit(1);
            return executor;
        }

        @Bean
        SimpleAsyncTaskExecutor unlimited() {
            return new SimpleAsyncTaskExecutor();
        }

        @Bean
        ExecutorService ours() {
            return ourPool("anotherId");
        }

        @Bean
        ThreadPoolExecutorFactoryBean factory() {
            return new ThreadPoolExecutorFactoryBean();
        }

        @Bean
        Object declaredAsObject() {
            return jdkPool();
        }

        @Bean
        @RefreshScope
        ThreadPoolTaskExecutor scoped() {
            return new ThreadPoolTaskExecutor();
        }

        /** The meters of an older Boot create every executor that can be injected. */
        @Bean(autowireCandidate = false)
        @Lazy
        ExecutorService lazy() {
            return jdkPool();
        }

        @Bean
        @Scope("prototype")
        ExecutorService prototype() {
            return jdkPool();
        }

        @Bean("two\nlines")
        ExecutorService oddName() {
            return jdkPool();
        }

        @Bean
        ThreadPoolExecutor mock() {
            return Mockito.mock(ThreadPoolExecutor.class);
        }

        @Bean
        ThreadPoolExecutor broken() {
            return new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, new SynchronousQueue<>()) {
                @Override
                public int getCorePoolSize() {
                    throw new UnsupportedOperationException();
                }
            };
        }
    }

    private List<String> ids() {
        return app.registry().list().stream()
                .map(Registration::id)
                .filter(id -> !id.contains(":"))
                .toList();
    }

    private boolean hasMeterOfRejections(String id) {
        return app.context()
                        .getBean(MeterRegistry.class)
                        .find("dynamic.thread-pool.reject.count")
                        .tag("dynamic.thread-pool.id", id)
                        .meter()
                != null;
    }

    private Registration registered(String id) {
        return app.registry().find(id).orElseThrow();
    }

    @Test
    void eachPoolIsShownOnceAndNothingLazyIsMade() {
        start(QUICKLY + "default-executor: {core-pool-size: 7}", Service.class);

        assertThat(ids())
                .containsExactlyInAnyOrder(
                        "spring",
                        "scheduler",
                        "jdk",
                        "ttl",
                        "concurrent",
                        "forkJoin",
                        "limited",
                        "unlimited",
                        "ours",
                        "factory",
                        "declaredAsObject",
                        "scoped");
        assertThat(app.registry().list()).allMatch(Registration::isFound);
        assertThat(registered("ours").settings().get(Setting.CORE_POOL_SIZE)).hasValue(1);
        assertThat(registered("forkJoin").settings().get(Setting.MAXIMUM_POOL_SIZE))
                .hasValue(3);
        assertThat(app.context().getBean(MeterRegistry.class).getMeters())
                .anyMatch(meter -> "jdk".equals(meter.getId().getTag("dynamic.thread-pool.id")));

        executor("prototype");
        executor("lazy");
        app.context().getBeanFactory().registerSingleton("byHand", jdkPool());
        patiently().until(() -> ids().containsAll(List.of("lazy", "byHand")));
        assertThat(ids()).doesNotContain("prototype");

        refresh();
        patiently().until(() -> !ids().contains("scoped"));
        ThreadPoolExecutor next = ((ThreadPoolTaskExecutor) executor("scoped")).getThreadPoolExecutor();
        patiently().until(() -> ids().contains("scoped"));
        assertThat(app.pool("scoped").executor()).containsSame(next);

        assertThat(app.edit("discover: false, " + entries("spring", "core-pool-size: 2")))
                .isEmpty();
        assertThat(ids()).containsExactly("spring");
        assertThat(app.edit("discover: true")).isEmpty();
        assertThat(ids()).contains("spring", "jdk", "lazy");
    }

    @Test
    void anEntryTakesAPoolOverAndItsRemovalLeavesItAsItWas() {
        start(QUICKLY + "language: en", Service.class);
        ThreadPoolExecutor jdk = (ThreadPoolExecutor) executor("jdk");
        RejectedExecutionHandler own = jdk.getRejectedExecutionHandler();
        Registration found = registered("jdk");
        assertThat(own).isInstanceOf(ThreadPoolExecutor.AbortPolicy.class);
        assertThat(found.read(Figure.REJECTED)).isEmpty();

        jdk.setMaximumPoolSize(1);
        work.hold();
        submit(jdk, 1000);
        patiently()
                .until(() -> app.context().getBean(Alarms.class).firing().stream()
                        .anyMatch(notice -> notice.kind() == Notice.Kind.QUEUE_FILL));
        assertThat(app.notices()).isEmpty();

        assertThat(app.edit(QUICKLY + entries("jdk", "rejected-handler: CallerRunsPolicy")))
                .isEmpty();
        assertThat(registered("jdk")).isSameAs(found);
        assertThat(hasMeterOfRejections("jdk")).isTrue();
        patiently().until(() -> app.notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.QUEUE_FILL));
        assertThat(app.edit(entries("jdk", "core-pool-size: 50, maximum-pool-size: 50")))
                .isEmpty();
        patiently().until(() -> work.inside() == 50);
        work.release();
        work.awaitEachDoneOnce();

        assertThat(app.edit("language: en")).isEmpty();
        assertThat(registered("jdk")).matches(Registration::isFound);
        assertThat(jdk.getMaximumPoolSize()).isEqualTo(1);
        assertThat(jdk.getRejectedExecutionHandler()).isSameAs(own);
        assertThat(hasMeterOfRejections("jdk")).isFalse();

        assertThat(app.edit(entries("aWrapperOfJdk scoped factory", "core-pool-size: 1, keep-alive-time: 9")))
                .isEmpty();
        assertThat(ids()).contains("aWrapperOfJdk").doesNotContain("jdk");
        assertThat(jdk.getKeepAliveTime(TimeUnit.SECONDS)).isEqualTo(9);

        assertThat(app.edit(entries("forkJoin unlimited", "maximum-pool-size: 2")))
                .contains("keeps its parallelism of 3", "cannot gain a concurrency limit");
        assertThat(app.edit(entries("limited", "maximum-pool-size: 3"))).isEmpty();
        assertThat(ids()).contains("jdk").doesNotContain("aWrapperOfJdk");
        work.hold();
        submit(executor("limited"), 3);
        patiently().until(() -> registered("limited").read(Figure.ACTIVE).orElseThrow() == 3);
    }

    @Test
    void withDiscoverOffNothingIsShownAndAnEntryStillTakesAPoolOver() {
        start(QUICKLY + "discover: false", Service.class);
        app.context().getBean(PoolSampler.class).sample();

        assertThat(app.registry().list()).isEmpty();
        assertThat(app.context().getBean(ThreadScanner.class).latest()).isEmpty();
        assertThat(app.context().getBean(MeterRegistry.class).getMeters())
                .noneMatch(meter -> meter.getId().getTag("dynamic.thread-pool.id") != null)
                .noneMatch(meter -> meter.getId().getName().startsWith("dynamic.thread-pool.threads."));

        assertThat(app.edit("discover: false, " + entries("jdk", "core-pool-size: 3")))
                .isEmpty();
        assertRunsAtOnce("jdk", 3);
        assertThat(app.edit("discover: false")).isEmpty();
        assertThat(app.registry().list()).isEmpty();
        assertThat(((ThreadPoolExecutor) executor("jdk")).getCorePoolSize()).isOne();
    }

    static class Unowned {
        @Bean(destroyMethod = "")
        ExecutorService ours() {
            return ourPool("ours");
        }
    }

    @Test
    void aPoolWhoseEntryWasRemovedIsNotDrainedAndALateSingletonCanBeAdopted() {
        start(entries("ours", "core-pool-size: 2, await-termination: 1h"), Unowned.class);
        ExecutorService ours = (ExecutorService) executor("ours");
        app.context().getBeanFactory().registerSingleton("undeclared", jdkPool());
        assertThat(app.edit(entries("undeclared", "core-pool-size: 2"))).contains("declare it as an Executor");
        app.registry().adopt("adopted", executor("undeclared"));
        assertThat(app.edit(entries("adopted", "core-pool-size: 2"))).isEmpty();
        assertThat(ids()).containsExactlyInAnyOrder("ours", "adopted");
        assertThat(registered("ours")).matches(Registration::isFound);

        work.hold();
        submit(ours, 2);
        assertThat(CompletableFuture.runAsync(app::close)).succeedsWithin(PATIENCE);

        assertThat(ours.isShutdown()).isFalse();
        ours.shutdown();
    }

    static class Adopter {
        final ThreadPoolExecutor pool = jdkPool();

        Adopter(ThreadPoolExecutorRegistry registry) {
            registry.adopt("legacy", pool);
            ThreadPoolTaskExecutor spring = new ThreadPoolTaskExecutor();
            spring.initialize();
            registry.adopt("inner", spring);
        }
    }

    @Test
    void poolsAreAdoptedDuringAStartThatHasAnEntryAndBootsExecutorIsShownOnceItIsMade() {
        start(entries("legacy", "core-pool-size: 4"), Adopter.class);

        ThreadPoolExecutor pool = app.context().getBean(Adopter.class).pool;
        assertThat(pool.getCorePoolSize()).isEqualTo(4);
        assertThat(ids()).contains("inner", "legacy").doesNotContain("legacy (replaced)");
        assertThat(app.edit(entries("legacy inner", "core-pool-size: 6"))).isEmpty();
        assertThat(pool.getCorePoolSize()).isEqualTo(6);
        assertThat(registered("inner").settings().get(Setting.CORE_POOL_SIZE)).hasValue(6);

        executor("applicationTaskExecutor");
        patiently().until(() -> ids().contains("applicationTaskExecutor"));
        assertThatThrownBy(() -> app.registry().adopt("applicationTaskExecutor", jdkPool()))
                .hasMessageContaining("an executor bean has this name");

        app.close();
        assertThat(pool.isShutdown()).isFalse();
    }
}
