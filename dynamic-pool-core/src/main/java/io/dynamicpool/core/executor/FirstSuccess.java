package io.dynamicpool.core.executor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One call of {@code invokeAny}. The inherited method wraps each future in another, so a policy that dropped the outer
 * one would leave the caller waiting forever.
 */
final class FirstSuccess<T> {

    /** Preallocated with a slot for each future, so that an OutOfMemoryError cannot lose a result. */
    private final BlockingQueue<Future<T>> ended;

    private final List<PoolFuture<T>> futures = new ArrayList<>();

    FirstSuccess(Collection<? extends Callable<T>> tasks, Statistics statistics) {
        for (Callable<T> task : tasks) {
            futures.add(new PoolFuture<>(task, task, statistics) {
                @Override
                protected void done() {
                    super.done();
                    ended.offer(this);
                }
            });
        }
        if (futures.isEmpty()) {
            throw new IllegalArgumentException("invokeAny needs at least one task");
        }
        ended = new ArrayBlockingQueue<>(futures.size());
    }

    T await(Executor executor, long nanos) throws InterruptedException, ExecutionException, TimeoutException {
        long start = System.nanoTime();
        int submitted = 0;
        try {
            for (int failed = 1; ; failed++) {
                // Submit the next task only while no result is available.
                while (ended.isEmpty() && submitted < futures.size()) {
                    executor.execute(futures.get(submitted++));
                }
                Future<T> future = ended.poll(Math.max(nanos, 0) - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
                if (future == null) {
                    throw new TimeoutException();
                }
                try {
                    return future.get();
                } catch (ExecutionException | CancellationException e) {
                    if (failed == futures.size()) {
                        throw e instanceof ExecutionException thrown ? thrown : new ExecutionException(e);
                    }
                }
            }
        } finally {
            futures.forEach(future -> future.cancel(true));
        }
    }
}
