package io.dynamicpool.core.executor;

import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * A task of an {@link ExecutorCompletionService}. The service gets a future from the pool's {@code newTaskFor} and
 * returns it to its caller. It executes a second, outer future, which reports the first when it completes. This class
 * represents both, so that both complete if the task is dropped or its decorator throws.
 */
final class CompletionServiceTask extends PoolFuture<@Nullable Void> {

    private final PoolFuture<?> result;
    private final FutureTask<?> reporter;

    private CompletionServiceTask(PoolFuture<?> result, FutureTask<?> reporter) {
        super(() -> null, result);
        this.result = result;
        this.reporter = reporter;
        result.queuedAs = this;
    }

    /** Whether this is the service's outer future. */
    static boolean isFromService(Object task) {
        return task instanceof FutureTask
                && task.getClass().getName().startsWith(ExecutorCompletionService.class.getName());
    }

    @Override
    public void run() {
        called = true;
        if (!isDone()) {
            reporter.run();
            set(null);
        }
    }

    @Override
    protected void done() {
        super.done();
        Throwable thrown = super.failure();
        if (thrown != null) {
            result.fail(thrown);
        } else if (isCancelled()) {
            TaskFutures.cancel(result);
        }
        reporter.cancel(false);
    }

    @Override
    @Nullable
    Throwable failure() {
        return result.failure();
    }

    /** Pairs the two futures, which one thread creates one directly after the other. */
    static final class Matcher {

        @SuppressWarnings("ThreadLocalUsage") // emptied by the call of execute that follows
        private final ThreadLocal<@Nullable PoolFuture<?>> lastMade = new ThreadLocal<>();

        /**
         * Avoids the thread-local lookup in a pool that gets only plain tasks. A thread need only see its own write.
         */
        private boolean used;

        <T> PoolFuture<T> remember(PoolFuture<T> made) {
            if (!used) {
                used = true;
            }
            lastMade.set(made);
            return made;
        }

        /** The task to queue in place of this one. */
        Runnable match(Runnable task) {
            PoolFuture<?> made = used ? lastMade.get() : null;
            if (made == null) {
                return task;
            }
            lastMade.set(null);
            return task != made && isFromService(task) && !made.isDone()
                    ? new CompletionServiceTask(made, (FutureTask<?>) task)
                    : task;
        }
    }
}
