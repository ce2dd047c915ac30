package io.dynamicpool.spring.internal.watch;

import io.dynamicpool.core.executor.DynamicScheduledExecutor;
import io.dynamicpool.core.executor.TaskHook;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.registry.RegistrationListener;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Counts a {@code @Scheduled} method that throws as a failed task of its scheduled pool. Spring catches the exception
 * inside the task, and reports it only to the run's observation, on the same thread. The failure is counted when the
 * task has ended, because Spring throws it on for a task that does not repeat, and the pool then counts it by itself.
 */
final class ScheduledFailures implements ObservationHandler<Observation.Context>, RegistrationListener {

    /** Spring has this class from 6.1 on. */
    static final String CONTEXT = "org.springframework.scheduling.support.ScheduledTaskObservationContext";

    /** Whether a method of the running task has thrown; null outside the tasks of scheduled pools. */
    @SuppressWarnings("ThreadLocalUsage") // it is about this context's pools
    private final ThreadLocal<@Nullable Boolean> threw = new ThreadLocal<>();

    @Override
    public boolean supportsContext(Observation.Context context) {
        return context.getClass().getName().equals(CONTEXT);
    }

    @Override
    public void onError(Observation.Context context) {
        if (threw.get() != null) {
            threw.set(true);
        }
    }

    @Override
    public void onRegistered(Registration registered) {
        ManagedPool pool = registered.pool();
        if (pool.executor().orElse(null) instanceof DynamicScheduledExecutor scheduler) {
            scheduler.addHook(new CountingHook(pool));
        }
    }

    @RequiredArgsConstructor
    private final class CountingHook implements TaskHook {

        private final ManagedPool pool;

        @Override
        public void beforeTask(String poolId, Runnable task) {
            threw.set(false);
        }

        @Override
        public void afterTask(String poolId, Runnable task, @Nullable Throwable failure) {
            boolean caughtBySpring = Boolean.TRUE.equals(threw.get()) && failure == null;
            threw.remove();
            if (caughtBySpring) {
                pool.runningTasks().stream()
                        .filter(running -> running.thread() == Thread.currentThread())
                        .forEach(running -> pool.countFailure(running.name()));
            }
        }
    }
}
