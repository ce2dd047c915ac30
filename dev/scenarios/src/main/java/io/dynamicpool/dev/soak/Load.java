package io.dynamicpool.dev.soak;

import io.dynamicpool.core.executor.DynamicOrderedExecutor;
import io.dynamicpool.core.executor.DynamicPriorityExecutor;
import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.slf4j.MDC;
import org.springframework.context.SmartLifecycle;

/** Hands tasks to each pool from a thread of its own. It stops before the pools drain, as a message listener would. */
@Slf4j
@RequiredArgsConstructor
final class Load implements SmartLifecycle {

    /** The name of a third of the standard and the priority pool's tasks. */
    static final String CAPPED = "export";

    private static final int TICK_MILLIS = 50;
    private static final int TASKS_A_TICK = 10;
    /** Once in five seconds or so, and as the load stops, so that the drain has work to do. */
    private static final int BURST = 200;

    private final PoolRegistry registry;
    private final Ledger ledger;

    private List<Thread> producers = List.of();
    private volatile boolean running;

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the ledger follows the task
    public void start() {
        Executor standard = pool("standard");
        var ordered = (DynamicOrderedExecutor) pool("ordered");
        var priority = (DynamicPriorityExecutor) pool("priority");
        var scheduled = (ScheduledExecutorService) pool("scheduled");
        List<Executor> ways = List.of(
                task -> standard.execute(someNamed(task)),
                pool("tuned"),
                task -> ordered.execute(random(100_000), task),
                task -> priority.submit(random(5), someNamed(task)),
                task -> scheduled.schedule(task, random(100), TimeUnit.MILLISECONDS));
        running = true;
        producers = ways.stream()
                .map(way -> new Thread(() -> produce(way), "producer"))
                .toList();
        producers.forEach(Thread::start);
    }

    private static Runnable someNamed(Runnable task) {
        return random(3) == 0 ? DynamicThreadPoolExecutor.named(CAPPED, task) : task;
    }

    private Executor pool(String id) {
        return registry.executor(id).orElseThrow();
    }

    private void produce(Executor pool) {
        while (running) {
            hand(pool, random(100) == 0 ? BURST : TASKS_A_TICK);
            pause(TICK_MILLIS);
        }
        hand(pool, BURST);
    }

    private void hand(Executor pool, int tasks) {
        String trace = Integer.toHexString(random(Integer.MAX_VALUE));
        MDC.put("traceId", trace);
        for (int i = 0; i < tasks; i++) {
            ledger.submit(pool, () -> {
                if (!trace.equals(MDC.get("traceId")) || MDC.get("leftOver") != null) {
                    // The soak fails on any exception in the log.
                    log.error(
                            "Wrong context",
                            new IllegalStateException(trace + " ran with " + MDC.getCopyOfContextMap()));
                }
                if (random(10) == 0) {
                    MDC.put("leftOver", trace);
                }
                pause(random(5_000) == 0 ? 500 : 1 + random(9));
            });
        }
    }

    private static void pause(int millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @Override
    public void stop() {
        running = false;
        try {
            for (Thread producer : producers) {
                producer.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
