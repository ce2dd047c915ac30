package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.Rank;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import lombok.Builder;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose queued tasks start in order of priority: the lower number first, and 0 where none is given. Within
 * one priority, {@link Comparable} tasks start in their natural order, and equal ones in the order of submission. A
 * task that finds a free thread starts at once.
 *
 * <p>Create one with {@link DynamicThreadPoolExecutor.Builder#buildPriority}.
 */
public final class DynamicPriorityExecutor extends DynamicThreadPoolExecutor {

    DynamicPriorityExecutor(Builder builder) {
        super(builder);
    }

    /**
     * Runs the task with a priority, which can be any {@code int}. Among queued tasks, the lower number starts first.
     *
     * @throws NullPointerException if the task is null
     * @throws java.util.concurrent.RejectedExecutionException if the task is refused
     */
    public void execute(int priority, Runnable task) {
        dispatch(task, rank(priority, task));
    }

    /** Like {@link #execute(int, Runnable)}, and returns a future whose result is null. */
    public Future<?> submit(int priority, Runnable task) {
        return submitRanked(priority, new PoolFuture<>(Executors.callable(task), task, statistics));
    }

    /** Like {@link #execute(int, Runnable)}, and returns a future for the task's result. */
    public <T> Future<T> submit(int priority, Callable<T> task) {
        return submitRanked(priority, new PoolFuture<>(task, task, statistics));
    }

    private <T> Future<T> submitRanked(int priority, PoolFuture<T> future) {
        execute(priority, future);
        return future;
    }

    @Override
    @Nullable
    Object orderingOf(Runnable task) {
        Object earlier = rejections.orderingBeforeRejection(task);
        return earlier != null ? earlier : rank(0, task);
    }

    private static @Nullable Rank rank(int priority, Runnable task) {
        Object submitted = task instanceof PoolFuture<?> future ? future.submitted : task;
        Comparable<?> comparable = submitted == null ? null : TaskWrappers.comparableOf(submitted);
        return priority == 0 && comparable == null ? null : new Rank(priority, comparable);
    }
}
