package io.dynamicpool.core.executor;

import io.dynamicpool.core.executor.Limits.Bound;
import io.dynamicpool.core.internal.StackSpace;
import io.dynamicpool.core.internal.queue.WorkQueue;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Assigns a new task to a new worker, an idle worker or the queue. */
@RequiredArgsConstructor
final class Admission {

    private final WorkerSet workerSet;
    private final WorkQueue innerQueue;
    private final Statistics statistics;
    private final boolean keyed;

    private volatile @Nullable Predicate<Thread> submitters;

    /** Whether the last task was refused. Only a hint, so races on it are harmless. */
    private boolean refusedLast;

    /** Whether {@link #admit} is sure to refuse. Costs one read unless the pool has just been full. */
    boolean isFull() {
        if (!refusedLast || keyed || innerQueue.caps().hasCaps()) {
            return false;
        }
        Limits limits = workerSet.limits();
        int capacity = innerQueue.capacity();
        boolean full = capacity > 0 && !workerSet.isBelow(limits.maximum()) && innerQueue.isFull();
        if (full && !innerQueue.hasConsumerToSignal() && !isEdited(limits, capacity)) {
            return true;
        }
        refusedLast = false;
        return false;
    }

    void admitOnly(Predicate<Thread> test) {
        submitters = test;
    }

    /** Whether the calling thread may not submit tasks now. This can happen only while the pool drains. */
    boolean refusesCaller() {
        Predicate<Thread> test = submitters;
        return test != null && !test.test(Thread.currentThread());
    }

    /** Counts a task as submitted, and tries to admit it. */
    boolean submit(Object item, long stamp) {
        if (submitToQueue(item, stamp)) {
            return true;
        }
        statistics.countSubmission();
        return admit(item, stamp);
    }

    /**
     * The usual case, in which the pool has its threads and no limit applies: the queue takes the task and counts it.
     * If this returns false, the task has not been counted.
     */
    boolean submitToQueue(Object item, long stamp) {
        Limits limits = workerSet.limits();
        if (workerSet.isBelow(limits.forQueuedTasks())
                || workerSet.taskLimits.isOn()
                || !innerQueue.offerCounted(item, stamp)) {
            return false;
        }
        onQueued(item);
        growIfKeysFillQueue(limits);
        return true;
    }

    boolean admit(Object item, long stamp) {
        if (innerQueue.caps().isCapped(item)) {
            return admitCapped(item, stamp);
        }
        Limits limits = workerSet.limits();
        int capacity = innerQueue.capacity();
        boolean fewThreads = workerSet.isBelow(limits.forQueuedTasks());
        if (fewThreads && !keyed && workerSet.isBelow(limits.beforeQueue()) && bypassQueue(item, stamp)) {
            return true;
        }
        if (!waitsTooLong(item) && enqueue(item, stamp, fewThreads)) {
            growIfKeysFillQueue(limits);
            return true;
        }
        if (keyed ? admitToFullKeyedQueue(item, stamp) : workerSet.start(item, stamp, Bound.MAXIMUM)) {
            return true;
        }
        // A concurrent edit may have moved capacity between the queue and the workers, so that every attempt failed.
        if (isEdited(limits, capacity)) {
            return admit(item, stamp);
        }
        refusedLast = true;
        return false;
    }

    /** Whether {@code max-wait} keeps the task out of the queue now. */
    boolean waitsTooLong(Object item) {
        return workerSet.taskLimits.isOn() && workerSet.taskLimits.waitsTooLong(item, workerSet.threadsForQueue());
    }

    /** The same steps as for any task, but it bypasses the queue only with a permit. So a cap never adds a thread. */
    private boolean admitCapped(Object item, long stamp) {
        Limits limits = workerSet.limits();
        if (workerSet.isBelow(limits.beforeQueue()) && startWithPermit(item, stamp, false, Bound.BEFORE_QUEUE)) {
            return true;
        }
        if (!waitsTooLong(item) && enqueue(item, stamp)) {
            return true;
        }
        boolean mayGrow = workerSet.isBelow(limits.maximum());
        return ((mayGrow || innerQueue.hasIdleConsumer()) && startWithPermit(item, stamp, mayGrow, Bound.MAXIMUM))
                || (!innerQueue.caps().isCapped(item) && admit(item, stamp));
    }

    private boolean startWithPermit(Object item, long stamp, boolean mayOvertake, Bound bound) {
        Object permit = innerQueue.caps().claim(item, mayOvertake);
        if (permit == null) {
            return false;
        }
        boolean started = false;
        try {
            started = bound == Bound.MAXIMUM
                    ? innerQueue.handOff(permit, stamp) || workerSet.start(permit, stamp, bound)
                    : bypassQueue(permit, stamp);
        } finally {
            if (!started) {
                workerSet.undoClaim(permit);
            }
        }
        return started;
    }

    /** Offers a task to the queue only, and starts a worker if the queued tasks need one. */
    boolean enqueue(Object item, long stamp) {
        return enqueue(item, stamp, workerSet.isBelow(workerSet.limits().forQueuedTasks()));
    }

    private boolean enqueue(Object item, long stamp, boolean fewThreads) {
        if (fewThreads) {
            StackSpace.requireLarge(); // for the thread that is started once the task is in the queue
        }
        boolean added = innerQueue.offer(item, stamp);
        if (added) {
            onQueued(item);
        }
        return added;
    }

    private void onQueued(Object item) {
        workerSet.startWorkersIfNeeded();
        workerSet.taskLimits.onQueued(item);
    }

    // also detects an edit that was reverted
    private boolean isEdited(Limits limits, int capacity) {
        return workerSet.limits() != limits || innerQueue.capacity() != capacity;
    }

    private boolean bypassQueue(Object item, long stamp) {
        Limits limits = workerSet.limits();
        if (limits.growsFirst() && innerQueue.handOff(item, stamp)) {
            return true;
        }
        // With one thread per task, threads end all the time. Queued tasks must get the free capacity first.
        return (!limits.threadPerTask() || innerQueue.isEmpty()) && workerSet.start(item, stamp, Bound.BEFORE_QUEUE);
    }

    /**
     * Adds a worker if tasks that wait for their keys fill the queue up to the share of one key. The slots reserved for
     * other keys keep the queue from becoming full, but the pool must still grow: the stuck task may be using the only
     * thread.
     */
    private void growIfKeysFillQueue(Limits limits) {
        if (!keyed || !workerSet.isBelow(limits.maximum()) || innerQueue.size() <= innerQueue.largestShare()) {
            return;
        }
        try {
            int available = innerQueue.available();
            if (available > 0
                    && innerQueue.size() - available >= innerQueue.largestShare()
                    && !innerQueue.hasIdleConsumer()) {
                workerSet.start(null, WorkQueue.NO_STAMP, Bound.MAXIMUM);
            }
        } catch (OutOfMemoryError ignored) {
            // The task has been accepted, and the next one tries again.
        }
    }

    /** Tries to admit a task to an ordered pool whose queue is full, or has no more room for the task's key. */
    private boolean admitToFullKeyedQueue(Object item, long stamp) {
        Limits limits = workerSet.limits();
        boolean mayGrow = workerSet.isBelow(limits.maximum());
        if (!mayGrow && !innerQueue.hasIdleConsumer()) {
            return false;
        }
        StackSpace.requireLarge();
        if (innerQueue.available() > 0) {
            if (mayGrow && innerQueue.waitingForKeyOf(item) < innerQueue.largestShare()) {
                // The task must not overtake others of its key, so it takes the slot that a new worker will free.
                return workerSet.startWorkerAndRun(() -> innerQueue.force(item, stamp));
            }
            growIfKeysFillQueue(limits);
            return false;
        }
        // Every queued task is waiting for its key. That is no reason to refuse a task whose key is free.
        if (!innerQueue.claim(item)) {
            return false;
        }
        boolean started = false;
        try {
            started = innerQueue.handOff(item, stamp) || workerSet.start(item, stamp, Bound.MAXIMUM);
        } finally {
            if (!started) {
                workerSet.undoClaim(item);
            }
        }
        if (started) {
            innerQueue.retryProducers(); // this submitter may have been woken for a queue slot that it did not use
        }
        return started;
    }
}
