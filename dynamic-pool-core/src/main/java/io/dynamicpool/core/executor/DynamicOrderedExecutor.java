package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.ItemKey;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * An executor that runs the tasks of one key one at a time, in the order of submission, and tasks of different keys in
 * parallel. Each task sees the effects of the previous task of its key. Keys are compared as in a {@code HashMap}, and
 * must not change while they have tasks. A task without a key waits for no other task.
 *
 * <p>No key can take the whole queue. Once a third of the capacity waits for one key, every key with waiting tasks must
 * leave one place free, and one more for each ten of its tasks. A task beyond that share goes to the rejection policy,
 * as if the queue were full.
 *
 * <p>No policy breaks the order. {@code CallerRunsPolicy} runs a task only if its key has no other, and otherwise waits
 * for room. {@code RunsOldestTaskPolicy} and {@code DiscardOldestPolicy} take the next task that is free to start.
 *
 * <p>Create one with {@link DynamicThreadPoolExecutor.Builder#buildOrdered}.
 */
public final class DynamicOrderedExecutor extends DynamicThreadPoolExecutor {

    DynamicOrderedExecutor(Builder builder) {
        super(builder);
    }

    /**
     * Runs the task after all earlier tasks of an equal key have ended. The rejection policy is applied if the queue is
     * full, or if the key has used up its share of the queue.
     *
     * @throws NullPointerException if the key or the task is null
     * @throws java.util.concurrent.RejectedExecutionException if the task is refused
     */
    public void execute(Object key, Runnable task) {
        dispatch(task, new ItemKey(Objects.requireNonNull(key, "key")));
    }

    /** Like {@link #execute(Object, Runnable)}, and returns a future whose result is null. */
    public Future<?> submit(Object key, Runnable task) {
        return submitKeyed(key, new PoolFuture<>(Executors.callable(task), task, statistics));
    }

    /** Like {@link #execute(Object, Runnable)}, and returns a future for the task's result. */
    public <T> Future<T> submit(Object key, Callable<T> task) {
        return submitKeyed(key, new PoolFuture<>(task, task, statistics));
    }

    private <T> Future<T> submitKeyed(Object key, PoolFuture<T> future) {
        execute(key, future);
        return future;
    }
}
