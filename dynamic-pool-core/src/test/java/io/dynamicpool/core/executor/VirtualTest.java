package io.dynamicpool.core.executor;

import static io.dynamicpool.core.testing.Pools.awaitIdle;
import static io.dynamicpool.core.testing.Pools.hold;
import static io.dynamicpool.core.testing.Waits.soon;
import static io.dynamicpool.core.testing.Waits.steadily;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.testing.Held;
import io.dynamicpool.core.testing.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;

/** CI runs this on JDK 17 and on JDK 25, and each has its own right results. */
class VirtualTest {

    @RegisterExtension
    final Pools pools = new Pools();

    private DynamicThreadPoolExecutor pool(int limit, int capacity) {
        return pools.keep(DynamicThreadPoolExecutor.builder("calls")
                .kind(PoolKind.VIRTUAL)
                .maximumPoolSize(limit)
                .queueCapacity(capacity)
                .build());
    }

    private static long started(List<Held> tasks) {
        return tasks.stream().filter(Held::hasStarted).count();
    }

    @Test
    @Tag("before-jdk-21")
    void isRefusedOnAJdkWithoutVirtualThreads() {
        assertThatThrownBy(() -> pool(1, 1))
                .hasMessageStartingWith("calls: kind virtual needs JDK 21 or later, and this is JDK");
    }

    @Test
    @Tag("from-jdk-21")
    void eachTaskHasANewVirtualThreadAndItsContext() throws Exception {
        DynamicThreadPoolExecutor pool = pool(1, 100);
        List<Held> tasks = hold(pool, 50);
        tasks.forEach(Held::release);
        awaitIdle(pool);

        assertThat(tasks).extracting(Held::thread).doesNotHaveDuplicates();
        assertThat(Thread.class.getMethod("isVirtual").invoke(tasks.get(49).thread()))
                .isEqualTo(true);
        assertThat(tasks.get(0).thread().getName()).isEqualTo("calls-1");
        assertThat(pool.getCompletedTaskCount()).isEqualTo(50);
        try (var ignored = MDC.putCloseable("traceId", "a")) {
            assertThat(pool.submit(() -> MDC.get("traceId")).get()).isEqualTo("a");
        }
    }

    @Test
    @Tag("from-jdk-21")
    void theMaximumIsALiveLimitWithTheQueueAndThePolicyBehindIt() {
        DynamicThreadPoolExecutor pool = pool(2, 4);
        List<Held> tasks = hold(pool, 6);
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        steadily().until(() -> started(tasks) == 2);

        pool.setMaximumPoolSize(4);
        steadily().until(() -> started(tasks) == 4);

        pool.setMaximumPoolSize(1);
        tasks.subList(0, 4).forEach(Held::release);
        steadily().until(() -> started(tasks) == 5 && pool.getActiveCount() == 1);
        tasks.forEach(Held::release);
        soon().until(() -> pool.getPoolSize() == 0);
    }

    @Test
    @Tag("from-jdk-21")
    void aTaskThatHasWaitedIsInterruptedByItsTimeOutAndByShutdownNow() {
        DynamicThreadPoolExecutor pool = pool(1, 10);
        List<Held> tasks = hold(pool, 4);
        tasks.get(0).release();
        tasks.get(1).awaitStart();

        pool.change(StatedSettings.of(Setting.EXECUTE_TIME_OUT, Duration.ofMillis(1))
                .with(Setting.INTERRUPT_ON_TIME_OUT, true));
        soon().until(() -> !pool.unwrap(ManagedPool.class).findOverdue().isEmpty());
        tasks.get(2).awaitStart();
        assertThat(tasks.get(1).wasInterrupted()).isTrue();
        steadily().until(() -> !tasks.get(2).hasEnded());

        assertThat(pool.shutdownNow()).containsExactly(tasks.get(3));
        soon().until(pool::isTerminated);
        assertThat(tasks.get(2).wasInterrupted()).isTrue();
    }

    @Test
    @Tag("from-jdk-21")
    void aQueuedTaskGetsOneThreadHoweverLateThatRuns() {
        DynamicThreadPoolExecutor pool = pool(1, 100);
        List<Held> tasks = new ArrayList<>(hold(pool, 4));
        CompletableFuture<Boolean> scheduled = new CompletableFuture<>();
        ThreadFactory standard = pool.getThreadFactory();
        pool.setThreadFactory(worker -> standard.newThread(() -> {
            scheduled.join();
            worker.run();
        }));

        pool.setMaximumPoolSize(100);
        tasks.addAll(hold(pool, 2));
        int threads = pool.getPoolSize();
        scheduled.complete(true);

        assertThat(threads).isEqualTo(6);
        soon().until(() -> started(tasks) == 6);
    }

    @Test
    @Tag("from-jdk-21")
    void queuedTasksRunThoughSomeThreadsCannotBeStarted() {
        DynamicThreadPoolExecutor pool = pool(1, 100);
        List<Held> tasks = hold(pool, 10);
        AtomicInteger made = new AtomicInteger();
        pool.setThreadFactory(worker -> new Thread(worker) {
            @Override
            public synchronized void start() {
                if (made.incrementAndGet() % 3 != 0) {
                    throw new OutOfMemoryError("unable to create native thread");
                }
                super.start();
            }
        });

        tasks.forEach(Held::release);

        soon().until(() -> pool.getCompletedTaskCount() == 10 && pool.getPoolSize() == 0);
        assertThat(pool.getLargestPoolSize()).isEqualTo(1);
    }

    @Test
    @Tag("from-jdk-21")
    void everyOverdueTaskIsReportedOnceWhicheverOthersHaveEnded() {
        DynamicThreadPoolExecutor pool = pool(10, 10);
        List<Held> tasks = hold(pool, 5);
        Stream.of(0, 2, 4).map(tasks::get).forEach(Held::release);
        soon().until(() -> pool.getPoolSize() == 2);
        Held latest = hold(pool, 1).get(0);

        pool.change(StatedSettings.of(Setting.EXECUTE_TIME_OUT, Duration.ofMillis(20)));
        List<Runnable> reported = new ArrayList<>();
        steadily().until(() -> {
            pool.unwrap(ManagedPool.class)
                    .findOverdue()
                    .forEach(task -> reported.add(task.running().task()));
            return reported.size() == 3;
        });

        assertThat(reported).containsExactlyInAnyOrder(tasks.get(1), tasks.get(3), latest);
    }

    @Test
    @Tag("from-jdk-21")
    void aFactorysWrapperThatFailsOnceStrandsNoTask() throws Exception {
        DynamicThreadPoolExecutor pool = pool(2, 10);
        List<Held> running = hold(pool, 2);
        CompletableFuture<Thread> failed = new CompletableFuture<>();
        pool.setThreadFactory(worker -> new Thread(() -> {
            if (!failed.complete(Thread.currentThread())) {
                worker.run();
            }
        }));
        Future<String> queued = pool.submit(() -> "ran");

        running.get(0).release();
        failed.get().join();
        running.get(1).release();

        assertThat(queued.get(1, TimeUnit.MINUTES)).isEqualTo("ran");
    }
}
