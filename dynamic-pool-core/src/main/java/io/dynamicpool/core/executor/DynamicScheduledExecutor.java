package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.queue.ResizableCapacityLinkedBlockingQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import lombok.Builder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An executor that also runs tasks after a delay, or periodically. A task enters the queue when it is due, so its wait
 * time is how late it started. A scheduled task is not refused when it becomes due, even if the queue is full.
 *
 * <p>As in the JDK's scheduler, {@code getQueue()} also shows the tasks that are not yet due. They can be removed, but
 * {@code poll} and {@code drainTo} leave them. The queue's meters count only tasks that are due.
 *
 * <p>After {@link #shutdown}, periodic tasks are cancelled and delayed ones still run.
 *
 * <p>Create one with {@link DynamicThreadPoolExecutor.Builder#buildScheduled}.
 */
public final class DynamicScheduledExecutor extends DynamicThreadPoolExecutor implements ScheduledExecutorService {

    private static final Logger log = LoggerFactory.getLogger(DynamicThreadPoolExecutor.class);

    /** About 73 years. With this limit, any two due times can be compared by subtraction. */
    private static final long MAX_DELAY_NANOS = Long.MAX_VALUE / 4;

    private final DelayedTaskTimer delayedTasks = new DelayedTaskTimer(workerSet, this::admitDue);
    private final ScheduledTaskQueue queue = new ScheduledTaskQueue(this, delayedTasks);
    private final AtomicLong scheduled = new AtomicLong();

    DynamicScheduledExecutor(Builder builder) {
        super(builder);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return accept(Executors.callable(task), task, nanos(delay, unit), 0, false);
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return accept(task, task, nanos(delay, unit), 0, false);
    }

    /**
     * {@inheritDoc}
     *
     * <p>Each run has the context from when the task was scheduled, except that of Java agents. If a run throws, that
     * is logged and counted, and the task does not run again.
     */
    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        return accept(Executors.callable(task), task, nanos(delay, unit), period(period, unit), true);
    }

    /**
     * {@inheritDoc}
     *
     * <p>Context and failures are handled as in {@link #scheduleAtFixedRate}.
     */
    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long pause, TimeUnit unit) {
        return accept(Executors.callable(task), task, nanos(delay, unit), period(pause, unit), false);
    }

    private static long nanos(long time, TimeUnit unit) {
        return Math.max(0, Math.min(unit.toNanos(time), MAX_DELAY_NANOS));
    }

    private static long period(long time, TimeUnit unit) {
        if (time <= 0) {
            throw new IllegalArgumentException("The time between two runs must be above 0, not " + time);
        }
        return nanos(time, unit);
    }

    private <V> Task<V> accept(Callable<V> callable, Object submitted, long delay, long period, boolean fixedRate) {
        long now = System.nanoTime();
        Task<V> task = new Task<>(callable, submitted, now + delay, period, fixedRate);
        task.queuedAs = delay == 0 ? task : null;
        if (admission.refusesCaller() || !(admitAtOnce(task, delay) || delayedTasks.add(task, now))) {
            statistics.countSubmission();
            rejections.refuse(task.item);
        } else if (delay == 0 && workerSet.failedToStartAny() && remove(task)) {
            rejections.refuse(task.item); // no thread could be started, so it would wait forever
        }
        return task;
    }

    private boolean admitAtOnce(Task<?> task, long delay) {
        if (delay > 0 || !delayedTasks.isEmpty()) {
            return false;
        }
        long stamp = statistics.stampAt(task.due);
        if (admission.submitToQueue(task.item, stamp)) {
            return true;
        }
        boolean admitted = admission.admit(task.item, stamp);
        if (admitted) {
            statistics.countSubmission();
        }
        return admitted;
    }

    private void admitDue(Task<?> task) {
        long stamp = statistics.stampAt(task.due);
        task.queuedAs = task;
        if (!admission.submit(task.item, stamp)) {
            innerQueue.force(task.item, stamp);
            workerSet.startWorkersIfNeeded();
        }
    }

    /** Refuses new tasks and cancels periodic ones. Queued and delayed tasks still run. */
    @Override
    public void shutdown() {
        if (ignoresShutdown()) {
            return;
        }
        delayedTasks.close();
        cancelRepeating();
        super.shutdown();
    }

    /** Each task is removed from the timer as it is cancelled, so an error part-way loses none. */
    private void cancelRepeating() {
        delayedTasks.find(Task::repeats).forEach(task -> task.cancel(false));
    }

    /** Interrupts running tasks, and removes and returns the rest: first the queued tasks, then those not yet due. */
    @Override
    public List<Runnable> shutdownNow() {
        delayedTasks.close();
        return delayedTasks.withTasks(this::stop);
    }

    /** Does all allocation before it removes the first task, because an error after that would lose the list. */
    private List<Runnable> stop(DelayedTaskHeap delayed) {
        List<Task<?>> notDue = delayed.find(task -> true);
        workerSet.close(); // so that the queue cannot grow
        List<Runnable> neverStarted = new ArrayList<>(innerQueue.size() + notDue.size());
        moveInto(neverStarted, super.shutdownNow(), notDue, delayed);
        return neverStarted;
    }

    private static void moveInto(
            List<Runnable> all, List<Runnable> due, List<Task<?>> notDue, DelayedTaskHeap delayed) {
        for (int i = 0; i < due.size(); i++) {
            all.add(due.get(i));
        }
        for (int i = 0; i < notDue.size(); i++) {
            all.add(notDue.get(i));
            delayed.remove(notDue.get(i));
        }
    }

    /**
     * Returns the queue. As in the JDK's scheduler, it also shows tasks that are not yet due. They can be removed, but
     * {@code poll}, {@code take} and {@code drainTo} return only tasks that are due.
     */
    @Override
    public ResizableCapacityLinkedBlockingQueue<Runnable> getQueue() {
        return queue;
    }

    @Override
    int dropLaterThan(Duration left) {
        delayedTasks.endRepeats();
        cancelRepeating();
        List<Task<?>> tooLate = delayedTasks.removeIf(task -> task.getDelay(TimeUnit.NANOSECONDS) > left.toNanos());
        tooLate.forEach(rejections::drop);
        return tooLate.size();
    }

    final class Task<V> extends PoolFuture<V> implements RunnableScheduledFuture<V> {
        final long number = scheduled.incrementAndGet();
        private final long period;
        private final boolean fixedRate;
        private final Object item;
        volatile long due;
        private final boolean decorated;

        /** Guarded by the {@link DelayedTaskTimer}'s lock. */
        DelayedTaskHeap.@Nullable Entry heapEntry;

        Task(Callable<V> callable, Object submitted, long due, long period, boolean fixedRate) {
            super(callable, submitted, statistics);
            this.due = due;
            this.period = period;
            this.fixedRate = fixedRate;
            Object packed = runner.pack(this, null);
            if (period > 0 && packed instanceof TaskWithContext withContext && withContext.body != this) {
                this.decorated = true;
                this.item = withContext.withBody(() -> runDecorated(withContext.body));
            } else {
                this.decorated = false;
                this.item = packed;
            }
        }

        /**
         * Schedules the next run only after the decorators have returned, because they must not overlap either. A run
         * that they skip does not end the task.
         */
        private void runDecorated(Runnable body) {
            body.run();
            scheduleNext();
        }

        private void scheduleNext() {
            delayedTasks.repeat(this, (fixedRate ? due : System.nanoTime()) + period);
        }

        @Override
        public void run() {
            if (!isPeriodic()) {
                super.run();
            } else if (isShutdown()) {
                cancel(false);
            } else if (runAndReset() && !decorated) {
                scheduleNext(); // not reached if the task has ended, or if another thread is running it
            }
        }

        @Override
        protected void done() {
            super.done();
            Throwable failure = failure();
            if (isCancelled()) {
                delayedTasks.remove(this);
            } else if (isPeriodic() && failure != null) {
                statistics.lastScheduleFailure = Text.of(failure);
                statistics.deadSchedules.increment();
                log.error("{}: a periodic task failed, and will not run again", getId(), failure);
            }
        }

        /** Spring runs a cron job as a task that schedules itself again, and that is its own {@link ScheduledFuture}. */
        boolean repeats() {
            return isPeriodic() || ScheduledFuture.class.isAssignableFrom(submittedType);
        }

        boolean isOf(DynamicScheduledExecutor pool) {
            return pool == DynamicScheduledExecutor.this;
        }

        @Override
        public boolean isPeriodic() {
            return period > 0;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            if (other instanceof Task<?> task) {
                return DelayedTaskHeap.order(due, number, task.due, task.number);
            }
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }
    }
}
