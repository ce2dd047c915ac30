package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.Cap;
import io.dynamicpool.core.internal.queue.WorkQueue;
import io.dynamicpool.core.internal.stats.Histogram;
import io.dynamicpool.core.internal.stats.PaddedCounter;
import io.dynamicpool.core.internal.stats.TaskTable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An executor's counters and histograms.
 *
 * <p>Counts are exact. Timing a task takes three clock reads, which cost more than the rest of its dispatch. So above
 * 200,000 tasks a second, one random task in {@value #ONE_IN} is timed, and is recorded with that weight. The submitter
 * decides, and encodes the decision in the task's stamp: the submission time, with the lowest bit set to distinguish it
 * from {@link WorkQueue#NO_STAMP}, and the next bit set if the task is a sample.
 */
final class Statistics {

    /** How often the task rate is measured, and so how soon after a burst every task is timed again. */
    static final long WINDOW_NANOS = 2_000_000;

    private static final int ONE_IN = 32;
    private static final long SAMPLE_BELOW_NANOS_PER_TASK = 5_000;
    private static final long STAMPED = 1;
    private static final long SAMPLE = 2;

    final LongAdder failed = new LongAdder();
    final LongAdder rejected = new LongAdder();
    final LongAdder dropped = new LongAdder();
    final LongAdder runTimeOuts = new LongAdder();
    final LongAdder waitTimeOuts = new LongAdder();
    final LongAdder deadSchedules = new LongAdder();
    volatile @Nullable String lastScheduleFailure;

    /** Accepted tasks that a submitter ran to make room. */
    final LongAdder completedBySubmitters = new LongAdder();

    final Histogram waitTimes = new Histogram();
    final Histogram runTimes = new Histogram();

    // The parts of rejected, waitTimes and runTimes that caps have caused.
    final LongAdder rejectedByCaps = new LongAdder();
    final Histogram heldWaitTimes = new Histogram();
    final Histogram heldRunTimes = new Histogram();

    /** The rest of rejected. It has its own counter, because the difference of two moving ones is not exact. */
    final LongAdder otherRejected = new LongAdder();

    /** Takes a cancelled future out of the queue, and returns whether it was there. */
    Predicate<PoolFuture<?>> removeCancelled = future -> false;

    final TaskNames names = new TaskNames(this::isSampling);
    final TaskTable byName = new TaskTable(System::nanoTime);

    final WorkQueue innerQueue;

    /** The submissions that the queue has not counted. */
    private final PaddedCounter otherSubmissions = new PaddedCounter();

    private final AtomicLong windowStart = new AtomicLong(System.nanoTime());
    private volatile long departuresAtStart;
    private volatile boolean sampling;

    Statistics(WorkQueue innerQueue) {
        this.innerQueue = innerQueue;
        // Initialize these classes now. A class whose initializer runs out of stack or memory stays unusable.
        ThreadLocalRandom.current();
        new Histogram().record(0, 1);
        new TaskTable(System::nanoTime).ran("", 0, 1, 0);
    }

    void countSubmission() {
        otherSubmissions.increment();
    }

    long submitted() {
        return innerQueue.counted() + otherSubmissions.sum();
    }

    void countFailure(String name) {
        failed.increment();
        byName.failed(name);
    }

    void countRejection(Object item) {
        rejected.increment();
        byName.rejected(TaskNames.of(item));
        Cap cap = innerQueue.caps().capOf(item);
        if (cap != null && cap.running() >= cap.maxRunning()) {
            rejectedByCaps.increment();
        } else {
            otherRejected.increment();
        }
    }

    long stamp() {
        long flags = flags();
        return flags == 0 ? WorkQueue.NO_STAMP : (System.nanoTime() & ~SAMPLE) | flags;
    }

    /** For a task whose wait began at that time. */
    long stampAt(long time) {
        long flags = flags();
        return flags == 0 ? WorkQueue.NO_STAMP : (time & ~SAMPLE) | flags;
    }

    private long flags() {
        if (!sampling) {
            return STAMPED;
        }
        return (ThreadLocalRandom.current().nextInt() & (ONE_IN - 1)) == 0 ? SAMPLE | STAMPED : 0;
    }

    /** How many tasks the task with this stamp represents. */
    static int weight(long stamp) {
        return (stamp & SAMPLE) == 0 ? 1 : ONE_IN;
    }

    boolean isSampling() {
        return sampling;
    }

    /** Turns sampling on or off if the window has ended. Called after timed tasks, by idle workers and the watchdog. */
    void updateSampling(long now) {
        long start = windowStart.get();
        if (now - start >= WINDOW_NANOS && windowStart.compareAndSet(start, now)) {
            long departures = innerQueue.departures();
            sampling = (departures - departuresAtStart) * SAMPLE_BELOW_NANOS_PER_TASK > now - start;
            departuresAtStart = departures;
        }
    }
}
