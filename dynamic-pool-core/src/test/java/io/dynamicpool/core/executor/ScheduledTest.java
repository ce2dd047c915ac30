package io.dynamicpool.core.executor;

import static io.dynamicpool.core.testing.Pools.awaitIdle;
import static io.dynamicpool.core.testing.Pools.occupy;
import static io.dynamicpool.core.testing.Pools.read;
import static io.dynamicpool.core.testing.Waits.soon;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.testing.Held;
import io.dynamicpool.core.testing.Logged;
import io.dynamicpool.core.testing.Pools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;

class ScheduledTest {

    @RegisterExtension
    final Pools pools = new Pools();

    @RegisterExtension
    final Logged logged = new Logged();

    private final DynamicScheduledExecutor pool =
            (DynamicScheduledExecutor) pools.of(1, 1, 1, builder -> builder.kind(PoolKind.SCHEDULED));

    @Test
    void aTaskRunsNoSoonerThanItsDelayAndAnEarlierOneOvertakes() throws Exception {
        ScheduledFuture<?> far = pool.schedule(() -> {}, Long.MAX_VALUE, DAYS);
        long start = System.nanoTime();

        ScheduledFuture<Long> near = pool.schedule(System::nanoTime, 30, MILLISECONDS);

        assertThat(near.get(20, SECONDS) - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(30));
        assertThat(near.compareTo(far)).isNegative();
        assertThat(far.getDelay(DAYS)).isGreaterThan(365);
    }

    @Test
    void itsWaitIsHowLateARunStartedNotItsDelay() throws Exception {
        long start = System.nanoTime();
        pool.schedule(() -> {}, 200, MILLISECONDS).get();
        awaitIdle(pool);
        long lateAtMost = System.nanoTime() - start - MILLISECONDS.toNanos(200);

        assertThat(pool.unwrap(ManagedPool.class)
                        .waitTimes()
                        .orElseThrow()
                        .mean()
                        .orElseThrow())
                .isLessThanOrEqualTo(Duration.ofNanos(lateAtMost));
    }

    @Test
    void tasksThatFallDueAreNotRefusedThoughTheQueueIsFull() throws Exception {
        Held blocker = occupy(pool);
        pool.execute(() -> {});
        ScheduledFuture<String> due = pool.schedule(() -> "ran", 1, MILLISECONDS);
        soon().until(() -> pool.getQueue().size() == 2);
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);

        blocker.release();

        assertThat(due.get(20, SECONDS)).isEqualTo("ran");
    }

    @Test
    void eachRunWithAFixedDelayHasTheContextAndIsCounted() {
        List<String> seen = new CopyOnWriteArrayList<>();
        ScheduledFuture<?> future;
        MDC.put("traceId", "a");
        try {
            future = pool.scheduleWithFixedDelay(() -> seen.add(MDC.get("traceId")), 0, 1, MILLISECONDS);
        } finally {
            MDC.clear();
        }
        soon().until(() -> seen.size() >= 5);
        future.cancel(false);
        awaitIdle(pool);

        assertThat(seen).containsOnly("a");
        assertThat(read(pool, Figure.COMPLETED)).isGreaterThanOrEqualTo(5).isEqualTo(read(pool, Figure.SUBMITTED));
        assertThat(pool.unwrap(ManagedPool.class).runTimes().orElseThrow().count())
                .isEqualTo(read(pool, Figure.COMPLETED));
    }

    @Test
    void aFixedRateCountsFromTheDueTimeAndAFixedDelayFromTheEnd() {
        Held blocker = occupy(pool);
        AtomicInteger runs = new AtomicInteger();
        ScheduledFuture<?> rate = pool.scheduleAtFixedRate(runs::incrementAndGet, 0, 1, DAYS);
        ScheduledFuture<?> delay = pool.scheduleWithFixedDelay(runs::incrementAndGet, 0, 1, DAYS);
        soon().until(() -> delay.getDelay(MILLISECONDS) < -50);

        blocker.release();

        soon().until(() -> delay.getDelay(SECONDS) > 0);
        assertThat(runs).hasValue(2);
        long rateLeft = rate.getDelay(MILLISECONDS);
        assertThat(rateLeft).isLessThanOrEqualTo(DAYS.toMillis(1) - 50);
        assertThat(rate.compareTo(delay)).isNegative();
        assertThatIllegalArgumentException().isThrownBy(() -> pool.scheduleAtFixedRate(() -> {}, 0, 0, DAYS));
    }

    @Test
    void aPeriodicTaskThatThrowsIsCountedAndLogged() {
        ScheduledFuture<?> future = pool.scheduleAtFixedRate(
                () -> {
                    throw new IllegalStateException("no rates");
                },
                0,
                1,
                MILLISECONDS);

        assertThatThrownBy(future::get).hasRootCauseMessage("no rates");
        awaitIdle(pool);
        assertThat(read(pool, Figure.DEAD_SCHEDULES)).isEqualTo(1);
        assertThat(read(pool, Figure.FAILED)).isEqualTo(1);
        assertThat(logged.lines()).containsExactly("orders: a periodic task failed, and will not run again");
    }

    @Test
    void shutdownEndsPeriodicTasksAndStillRunsDelayedOnes() throws Exception {
        ScheduledFuture<?> periodic = pool.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
        ScheduledFuture<?> cancelledLater = pool.schedule(() -> {}, 1, DAYS);
        ScheduledFuture<String> delayed = pool.schedule(() -> "ran", 50, MILLISECONDS);

        pool.shutdown();

        assertThat(periodic.isCancelled()).isTrue();
        assertThatThrownBy(() -> pool.schedule(() -> {}, 1, SECONDS)).isInstanceOf(RejectedExecutionException.class);
        assertThat(delayed.get(20, SECONDS)).isEqualTo("ran");
        assertThat(pool.isTerminated()).isFalse();
        cancelledLater.cancel(false);
        assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
        soon().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("orders-timer")));
    }

    @Test
    void shutdownNowReturnsWhatWasNotYetDue() {
        ScheduledFuture<?> delayed = pool.schedule(() -> {}, 1, DAYS);

        assertThat(pool.shutdownNow()).singleElement().isSameAs(delayed);
    }

    @Test
    void cancellingMostTasksLeavesTheOthersInOrder() {
        List<ScheduledFuture<?>> kept = new ArrayList<>();
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            kept.add(pool.schedule(() -> {}, 1 + random.nextInt(1000), DAYS));
        }

        kept.removeIf(task -> random.nextInt(10) > 0 && task.cancel(false));

        assertThat(pool.shutdownNow())
                .<Object>map(task -> task)
                .containsExactlyElementsOf(kept.stream().sorted().toList());
    }

    @Test
    void tasksOfManySubmittersRunOnceWhileOthersAreCancelled() {
        List<ScheduledFuture<?>> kept = new CopyOnWriteArrayList<>();
        List<Runnable> ran = new CopyOnWriteArrayList<>();
        DynamicScheduledExecutor roomy = (DynamicScheduledExecutor) pools.of(
                1,
                1,
                10_000,
                builder -> builder.kind(PoolKind.SCHEDULED).hook(new TaskHook() {
                    @Override
                    public void beforeTask(String poolId, Runnable task) {
                        ran.add(task);
                    }
                }));

        IntStream.range(0, 4).parallel().forEach(seed -> {
            Random random = new Random(seed);
            for (int i = 0; i < 1000; i++) {
                ScheduledFuture<?> other = roomy.schedule(() -> {}, 1, DAYS);
                kept.add(roomy.schedule(() -> {}, 1 + random.nextInt(2000), TimeUnit.MICROSECONDS));
                other.cancel(false);
            }
        });
        roomy.shutdown();

        soon().until(roomy::isTerminated);
        assertThat(ran).hasSize(4000);
        assertThat(kept).allMatch(task -> task.isDone() && !task.isCancelled());
        assertThat(read(roomy, Figure.SUBMITTED)).isEqualTo(4000);
    }

    @Test
    void anotherPoolsTaskIsNotRemoved() {
        DynamicThreadPoolExecutor other = pools.of(1, 1, 1, builder -> builder.kind(PoolKind.SCHEDULED));
        Runnable delayed = (Runnable) pool.schedule(() -> {}, 1, DAYS);

        assertThat(other.remove(delayed)).isFalse();
        assertThat(pool.remove(delayed)).isTrue();
    }

    @Test
    void theNextRunIsNotBookedBeforeTheDecoratorsHaveReturned() {
        Held inDecorator = new Held();
        AtomicInteger runs = new AtomicInteger();
        pool.change(StatedSettings.of(Setting.CORE_POOL_SIZE, 2).with(Setting.MAXIMUM_POOL_SIZE, 2));
        pool.addDecorator(task -> () -> {
            task.run();
            inDecorator.run();
        });

        ScheduledFuture<?> late = pool.scheduleAtFixedRate(runs::incrementAndGet, 0, 1, TimeUnit.NANOSECONDS);
        inDecorator.awaitStart();

        assertThat(pool.unwrap(ManagedPool.class).read(Figure.SUBMITTED)).hasValue(1);
        inDecorator.release();
        soon().until(() -> runs.get() > 3);
        late.cancel(false);
    }

    @Test
    void lateInADrainOutsidersCannotScheduleEither() {
        pool.unwrap(ManagedPool.class).drainable().orElseThrow().admitOnly(thread -> false);

        assertThatThrownBy(() -> pool.schedule(() -> {}, 0, DAYS)).hasMessageContaining("being shut down");
    }

    @Test
    void theTimerIsADaemonIfTheWorkersAre() {
        pool.setThreadFactory(task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
        });

        assertThat(pool.workerSet.threads.helper(() -> {}, "timer").isDaemon()).isTrue();
    }

    @Test
    void aDrainRunsWhatIsDueInTimeAndReportsTheRest() {
        PoolRegistry registry = new PoolRegistry();
        registry.register(pool);
        ScheduledFuture<?> periodic = pool.scheduleAtFixedRate(() -> {}, 0, 1, MILLISECONDS);
        ScheduledFuture<?> near = pool.schedule(() -> {}, 50, MILLISECONDS);
        ScheduledFuture<?> far = pool.schedule(() -> {}, 1, DAYS);

        registry.close();

        assertThat(near.isDone() && !near.isCancelled()).isTrue();
        assertThat(far.isCancelled() && periodic.isCancelled()).isTrue();
        assertThat(read(pool, Figure.DROPPED)).isEqualTo(1);
        assertThat(logged.lines())
                .contains("orders: dropped 1 delayed tasks that are not due within await-termination 20s");
    }
}
