package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.QueuedFuture;
import io.dynamicpool.core.internal.queue.WorkQueue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The future of {@code submit} and {@code invoke*}. It counts a task's failure, which FutureTask only stores. */
class PoolFuture<T extends @Nullable Object> extends QueuedFuture<T> {

    private final Statistics statistics;

    /** Read only by the thread that ran the task. */
    private @Nullable Throwable failure;

    /** Distinguishes a future that a decorator has skipped from one that is still running on another thread. */
    boolean called;

    /** The task as it was submitted, by which a priority pool sorts. Null once the future is done, so that it is not kept. */
    @Nullable
    Object submitted;

    /** The class of the task as it was submitted, which tells whether it is a wrapper that carries context. */
    final Class<?> submittedType;

    final String name;

    /** The future that stands for this one in the queue; null while it is known not to be there. Only a hint. */
    @Nullable
    PoolFuture<?> queuedAs = this;

    PoolFuture(Callable<T> callable, Object submitted, Statistics statistics) {
        super(callable);
        this.submitted = submitted;
        this.submittedType = submitted.getClass();
        this.name = statistics.names.find(submitted);
        this.statistics = statistics;
    }

    /** Creates a future that is queued in place of {@code other}. */
    PoolFuture(Callable<T> callable, PoolFuture<?> other) {
        super(callable);
        this.submitted = other.submitted;
        this.submittedType = other.submittedType;
        this.name = other.name;
        this.statistics = other.statistics;
    }

    @Override
    protected final WorkQueue queue() {
        return statistics.innerQueue;
    }

    @Override
    public void run() {
        called = true;
        forgetPlace();
        super.run();
    }

    @Override
    public boolean cancel(boolean interrupt) {
        boolean cancelled = super.cancel(interrupt);
        PoolFuture<?> queued = queuedAs;
        if (cancelled
                && queued != null
                && !queued.called
                && statistics.removeCancelled.test(queued)
                && queued != this) {
            TaskFutures.cancel(queued);
        }
        forgetPlace();
        return cancelled;
    }

    @Override
    protected void done() {
        submitted = null;
    }

    @Override
    protected final void setException(Throwable thrown) {
        try {
            // Counted first, so that whoever sees the future fail also sees the count.
            if (!isCancelled()) {
                failure = thrown;
                statistics.countFailure(name);
            }
        } finally {
            super.setException(thrown);
        }
    }

    /** Fails this future with an exception from a decorator or other code around the task. The caller counts it. */
    final void fail(Throwable thrown) {
        failure = thrown;
        super.setException(thrown);
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    public boolean isPeriodic() {
        return false;
    }

    static boolean isOf(@Nullable Object candidate, Statistics pool) {
        return candidate instanceof PoolFuture<?> future && future.statistics == pool;
    }
}
