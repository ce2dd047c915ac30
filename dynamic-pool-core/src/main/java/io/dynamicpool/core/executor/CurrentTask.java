package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.Padding;
import io.dynamicpool.core.internal.queue.Permit;
import io.dynamicpool.core.internal.stats.WaitEstimator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The task that one worker is running. Other threads can inspect it, which costs the worker nothing until they do.
 *
 * <p>One {@code long} holds the number of finished tasks and two flags. An observer, holding this object's monitor,
 * sets WATCHED on a running task by compare-and-set. The worker ends each task by swapping the value, and if it finds
 * WATCHED, it acquires the monitor before it continues. So while an observer holds the monitor and sees WATCHED, the
 * fields belong to that task, and an interrupt arrives before the worker clears its interrupt flag for the next task.
 */
class CurrentTask extends Padding {

    /** The start time of a task that was not timed. The time of its first snapshot is used instead. */
    static final long UNTIMED = 0;

    private static final AtomicLongFieldUpdater<CurrentTask> PHASE =
            AtomicLongFieldUpdater.newUpdater(CurrentTask.class, "phase");
    private static final long RUNNING = 1;
    private static final long WATCHED = 2;
    private static final int FLAG_BITS = 2;

    // Set by the worker before a task begins, or under this object's monitor while it runs. See TaskLimits.
    @Nullable
    Permit permit;

    WaitEstimator.@Nullable Run run;

    private volatile long phase;
    private long finished;
    private @Nullable Object item;
    private long start;

    // Guarded by this object's monitor.
    private long knownStart;
    private boolean reported;

    /** See {@link Padding}. */
    @SuppressWarnings("unused")
    static CurrentTask padded() {
        return new CurrentTask() {
            long q1, q2, q3, q4, q5, q6, q7;
        };
    }

    void begin(Object next, long startedAt) {
        item = next;
        start = startedAt;
        phase = finished << FLAG_BITS | RUNNING; // a volatile write, which TaskLimits relies on
    }

    /** Ends the task, and returns whether a snapshot of it was taken. */
    boolean end() {
        boolean watched = (PHASE.getAndSet(this, ++finished << FLAG_BITS) & WATCHED) != 0;
        if (watched) {
            synchronized (this) {
                item = null;
            }
        } else {
            item = null;
        }
        return watched;
    }

    /** Called by the worker after a watched task: whether it exceeded the limit without being reported. */
    synchronized boolean endedUnreportedPast(long limitNanos, long now) {
        return !reported && now - knownStart > limitNanos;
    }

    /** Called by the worker after a watched task: when it started, or else when it was first seen. */
    synchronized long knownStart() {
        return knownStart;
    }

    boolean isRunning() {
        return (phase & RUNNING) != 0;
    }

    long finished() {
        return phase >>> FLAG_BITS;
    }

    /** Returns a snapshot of the running task, or null between tasks. */
    synchronized @Nullable Snapshot snapshot() {
        long seen = phase;
        long now = System.nanoTime(); // read first: no call may fail between setting the flag and setting the fields
        if ((seen & RUNNING) == 0 || !PHASE.compareAndSet(this, seen, seen | WATCHED)) {
            return null;
        }
        if ((seen & WATCHED) == 0) {
            knownStart = start == UNTIMED ? now : start;
            reported = false;
        }
        return new Snapshot(seen | WATCHED, Objects.requireNonNull(item), now - knownStart, reported);
    }

    /**
     * Marks the snapshot's task as overdue, if it is still running and is not yet marked.
     *
     * @param interrupt the worker's thread if it is to be interrupted
     */
    synchronized boolean report(Snapshot snapshot, @Nullable Thread interrupt) {
        if (phase != snapshot.phase || reported) {
            return false;
        }
        reported = true;
        if (interrupt != null) {
            interrupt.interrupt();
        }
        return true;
    }

    record Snapshot(long phase, Object item, long runningNanos, boolean reported) {

        /** How many tasks the worker had finished. */
        long number() {
            return phase >>> FLAG_BITS;
        }
    }
}
