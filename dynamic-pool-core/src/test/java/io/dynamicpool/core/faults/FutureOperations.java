package io.dynamicpool.core.faults;

import static io.dynamicpool.core.settings.RejectionPolicy.ABORT;
import static io.dynamicpool.core.settings.RejectionPolicy.RUNS_OLDEST;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.dynamicpool.core.executor.DynamicScheduledExecutor;
import io.dynamicpool.core.executor.TaskHook;
import io.dynamicpool.core.settings.PoolKind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.MDC;

/** The {@link Operation}s on tasks that have a context, a future or a due time. */
final class FutureOperations {

    private FutureOperations() {}

    static List<Operation> of(PoolKind kind) {
        return switch (kind) {
            case STANDARD -> standard();
            case SCHEDULED -> scheduled();
            default -> List.of();
        };
    }

    private static List<Operation> standard() {
        Supplier<Trial> idle = () -> new Trial(PoolKind.STANDARD, 1, 1, 4, ABORT).withIdleThreads();
        return List.of(
                new Operation(
                        "runAsync with a context",
                        () -> decorated(idle.get()),
                        withMdc(trial ->
                                trial.job.accepted = CompletableFuture.runAsync(trial.job, trial.pool) != null)),
                new Operation(
                        "run an older task that has a decorator",
                        () -> decorated(new Trial(PoolKind.STANDARD, 1, 1, 1, RUNS_OLDEST))
                                .withBacklog(1),
                        withMdc(trial -> trial.job.accepted = trial.pool.submit(trial.job) != null)),
                new Operation("end a future whose decorator throws", idle, FutureOperations::failInDecorator),
                new Operation("invokeAny", idle, FutureOperations::invokeAny));
    }

    private static List<Operation> scheduled() {
        Supplier<Trial> idle = () -> new Trial(PoolKind.SCHEDULED, 1, 1, 4, ABORT).withIdleThreads();
        Supplier<Trial> busy = () -> new Trial(PoolKind.SCHEDULED, 1, 1, 8, ABORT).withBacklog(0);
        List<Operation> all = new ArrayList<>();
        all.add(new Operation("repeat", idle, FutureOperations::repeat));
        all.add(new Operation("repeat with a context", () -> decorated(idle.get()), withMdc(FutureOperations::repeat)));
        all.add(new Operation("schedule before other delayed tasks", idle, trial -> {
            Future<?> unused = scheduler(trial).scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
            trial.job.accepted = scheduler(trial).schedule(trial.job, 300, MICROSECONDS) != null;
        }));
        all.add(new Operation("schedule after another delayed task", idle, trial -> {
            Future<?> unused = scheduler(trial).schedule(() -> {}, 300, MICROSECONDS);
            trial.job.accepted = scheduler(trial).schedule(trial.job, 400, MICROSECONDS) != null;
        }));
        AtomicReference<Future<?>> delayed = new AtomicReference<>();
        Supplier<Trial> withDelayed = () -> {
            Trial trial = busy.get();
            Future<?> future = scheduler(trial).schedule(() -> {}, 1, DAYS);
            delayed.set(future);
            // Runs after the operation, which may have done nothing.
            trial.pool.execute(() -> future.cancel(false));
            return trial;
        };
        all.add(new Operation("cancel", withDelayed, trial -> delayed.get().cancel(false)));
        all.add(new Operation(
                "shutdownNow with a delayed task", withDelayed, trial -> trial.taken = trial.pool.shutdownNow()));
        return all;
    }

    private static DynamicScheduledExecutor scheduler(Trial trial) {
        return (DynamicScheduledExecutor) trial.pool;
    }

    private static Trial decorated(Trial trial) {
        trial.pool.addDecorator(task -> () -> task.run());
        trial.pool.addHook(new TaskHook() {});
        MDC.clear(); // initialises the class while there is stack
        return trial;
    }

    private static Operation.Action withMdc(Operation.Action action) {
        return trial -> {
            try (MDC.MDCCloseable entry = MDC.putCloseable("tenant", "a")) {
                action.on(trial);
            }
        };
    }

    /** The job stands for the third run. */
    private static void repeat(Trial trial) {
        AtomicInteger runs = new AtomicInteger();
        Runnable task = () -> {
            if (runs.incrementAndGet() == 3) {
                trial.job.run();
            }
        };
        trial.job.accepted = scheduler(trial).scheduleWithFixedDelay(task, 0, 200, MICROSECONDS) != null;
    }

    /** The job stands for the end of the future. */
    private static void failInDecorator(Trial trial) {
        FutureTask<?> future = new FutureTask<Object>(() -> null) {
            @Override
            protected void done() {
                trial.job.run();
            }
        };
        Runnable broken = () -> {
            throw new IllegalStateException("expected by the test");
        };
        trial.pool.addDecorator(task -> future.equals(task) ? broken : task);
        trial.pool.execute(future);
        trial.job.accepted = true;
    }

    private static void invokeAny(Trial trial) throws InterruptedException {
        try {
            trial.pool.invokeAny(List.of(Executors.callable(trial.job)), Long.getLong("patience", 30), SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new AssertionError(e);
        }
    }
}
