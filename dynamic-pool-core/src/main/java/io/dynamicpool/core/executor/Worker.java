package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.RetryPause;
import io.dynamicpool.core.internal.queue.Permit;
import io.dynamicpool.core.internal.queue.Waiter;
import io.dynamicpool.core.internal.queue.WorkQueue;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop of one thread: take a task, run it, wait for the next, and exit when the {@link WorkerSet} allows. With one
 * thread per task it never waits: it continues on a new thread for as long as tasks are queued.
 *
 * <p>No error ends it, because there may be no memory or thread for a replacement. Nothing between taking a task and
 * running it can fail. After an error anywhere else it pauses briefly and continues.
 */
final class Worker implements Runnable {

    static final long RETRY_NANOS = 10_000_000;

    private static final Logger log = LoggerFactory.getLogger(DynamicThreadPoolExecutor.class);

    private static final AtomicIntegerFieldUpdater<Worker> CLAIMED =
            AtomicIntegerFieldUpdater.newUpdater(Worker.class, "claimed");

    private static final AtomicReferenceFieldUpdater<Worker, Thread> SUCCESSOR =
            AtomicReferenceFieldUpdater.newUpdater(Worker.class, Thread.class, "successor");

    final CurrentTask current = CurrentTask.padded();

    private final WorkerSet workerSet;
    private final WorkQueue innerQueue;
    private final Statistics statistics;
    private final TaskRunner runner;
    private final TaskRecorder recorder;
    private long firstStamp;

    /** Volatile, so that a task counts as the pool's from the moment that it is accepted. */
    private volatile @Nullable Object first;

    @SuppressWarnings("UnusedVariable") // used through CLAIMED
    private volatile int claimed;

    /** With one thread per task: the thread that is to continue this worker. Whoever clears this field runs the worker. */
    private volatile @Nullable Thread successor;

    private volatile @Nullable Thread thread;
    private volatile @Nullable Waiter ownWaiter;

    /** With one thread per task: whether it counts as busy, which it does from its first task to its last. */
    private boolean busy;

    /** Null with one thread per task, or if the queue sorts tasks, which calls users' code. */
    private @Nullable KeptMdc keptMdc;

    // Guarded by the WorkerSetLock.
    private long launchedAt;

    @Nullable
    Worker older;

    @Nullable
    Worker newer;

    Worker(
            WorkerSet workerSet,
            WorkQueue innerQueue,
            Statistics statistics,
            TaskRunner runner,
            @Nullable Object first,
            long stamp) {
        this.workerSet = workerSet;
        this.innerQueue = innerQueue;
        this.statistics = statistics;
        this.runner = runner;
        this.recorder = new TaskRecorder(statistics, workerSet, current);
        this.first = first;
        this.firstStamp = stamp;
    }

    void runOn(Thread own) {
        thread = own;
        launchedAt = System.nanoTime();
    }

    /**
     * Returns true for the first caller only: the worker's thread, or the {@link WorkerSet} if {@code Thread.start} has
     * thrown. A virtual thread may run although its start throws.
     */
    boolean claim() {
        return CLAIMED.compareAndSet(this, 0, 1);
    }

    boolean wasLaunchedBefore(long time) {
        return launchedAt - time < 0;
    }

    Thread thread() {
        return Objects.requireNonNull(thread);
    }

    boolean hasFirstTask() {
        return first != null;
    }

    /** Whether it runs a task, or was started for one and has yet to begin it. */
    boolean isActive() {
        return first != null || current.isRunning();
    }

    /** Whether it waits for a task, and so is sure to hold none. */
    boolean isIdle() {
        Waiter waiter = ownWaiter;
        return waiter != null && waiter.isIdle();
    }

    boolean isSleeping() {
        Waiter waiter = ownWaiter;
        return waiter != null && waiter.isSleeping();
    }

    void wake() {
        Waiter waiter = ownWaiter;
        if (waiter != null) {
            waiter.wake();
        }
    }

    @Override
    public void run() {
        if (!claimAsSuccessor(Thread.currentThread())) {
            if (thread == null || !claim()) {
                return; // the factory started the thread itself, or its start threw, so it was given up
            }
            workerSet.onClaimed(this);
        }
        boolean worked = false;
        boolean exiting = false;
        for (boolean failedBefore = false; ; failedBefore = true) {
            try {
                if (!worked) {
                    work();
                    worked = true;
                }
                if (!exiting && workerSet.limits().threadPerTask() && continueOnNewThread()) {
                    return;
                }
                exiting = true;
                workerSet.onExit(this);
                return;
            } catch (Throwable e) {
                if (!failedBefore) {
                    logFailure(e);
                }
                RetryPause.take(RETRY_NANOS);
            }
        }
    }

    private void logFailure(Throwable failure) {
        try {
            log.error("{}: the code around a task failed", workerSet.id(), failure);
        } catch (Throwable ignored) {
            // Logging needs memory too.
        }
    }

    private void work() {
        if (!workerSet.limits().threadPerTask()) {
            runMany();
        } else if (first != null || takeAsFirst()) {
            if (!busy) {
                busy = true;
                workerSet.busy.up();
            }
            runFirst();
        }
    }

    private boolean takeAsFirst() {
        Waiter waiter = ownWaiter;
        if (waiter == null) {
            waiter = new Waiter();
            ownWaiter = waiter;
        }
        Object item = innerQueue.poll(waiter);
        firstStamp = waiter.stamp();
        first = item;
        return item != null;
    }

    /**
     * Takes a queued task, and starts a thread for it. The pool's size stays as it is, so submitters to a full pool only
     * add to the queue. If this returns true, the other thread runs this worker now. If it throws, call it again.
     *
     * <p>It takes no lock. A stop writes the state and then interrupts each worker's thread, and the new thread is
     * published before it reads the state, so it misses neither.
     */
    private boolean continueOnNewThread() {
        // A user's factory may make a thread that never runs the worker, which would lose the task.
        boolean mayTake = workerSet.threads.areOurs() && !workerSet.isAboveMaximum() && !innerQueue.isEmpty();
        if (first == null && !(mayTake && takeAsFirst())) {
            if (busy) {
                busy = false;
                workerSet.busy.down();
            }
            return false;
        }
        workerSet.startWorkersIfNeeded();
        Thread next = workerSet.threads.createStandard(this);
        successor = next;
        thread = next;
        try {
            next.start();
        } catch (RuntimeException | Error e) {
            RetryPause.take(RETRY_NANOS); // a virtual thread may run although its start throws
            if (claimAsSuccessor(next)) {
                throw e;
            }
        }
        return true;
    }

    private boolean claimAsSuccessor(Thread candidate) {
        return successor == candidate && SUCCESSOR.compareAndSet(this, candidate, null);
    }

    private void runFirst() {
        runTask(Objects.requireNonNull(first), firstStamp, true, false);
    }

    private void runMany() {
        runner.onWorkerStart();
        recorder.collectUntimed();
        keptMdc = innerQueue.isKeyed() || innerQueue.isByPriority() ? null : new KeptMdc();
        Waiter waiter = Waiter.padded();
        ownWaiter = waiter;
        if (first != null) {
            workerSet.busy.up();
            runFirst();
            runQueuedTasks(waiter);
        }
        while (awaitAndRun(waiter)) {
            runQueuedTasks(waiter);
        }
    }

    /** Each task runs in a separate call, so that no local variable holds a finished task while the thread sleeps. */
    private void runQueuedTasks(Waiter waiter) {
        try {
            boolean ran;
            do {
                ran = !workerSet.isAboveMaximum() && pollAndRun(waiter);
            } while (ran);
        } finally {
            if (keptMdc != null) {
                keptMdc.release();
            }
            recorder.publishUntimed();
            workerSet.busy.down();
        }
    }

    private boolean pollAndRun(Waiter waiter) {
        Object item = innerQueue.poll(waiter);
        if (item == null) {
            return false;
        }
        runTask(item, waiter.stamp(), false, keptMdc != null && keptMdc.enter(Permit.itemOf(item)));
        return true;
    }

    /** Returns false when the worker has been removed from the {@link WorkerSet}. */
    private boolean awaitAndRun(Waiter waiter) {
        long idleSince = System.nanoTime();
        long idleFor = 0;
        while (true) {
            // Read the count first: an edit or a shutdown writes its state and then calls signalChange.
            int changeCount = innerQueue.changeCount();
            Thread.interrupted();
            long idleTimeOut = workerSet.idleTimeOut();
            if (workerSet.tryRetire(this, idleFor >= idleTimeOut)) {
                return false;
            }
            long wait = idleTimeOut == WorkQueue.FOREVER ? idleTimeOut : Math.max(0, idleTimeOut - idleFor);
            if (statistics.isSampling()) {
                wait = Math.min(wait, Statistics.WINDOW_NANOS);
            }
            Object item = innerQueue.await(waiter, wait, changeCount);
            if (item != null) {
                workerSet.busy.up();
                runTask(item, waiter.stamp(), false, false);
                return true;
            }
            long now = System.nanoTime();
            statistics.updateSampling(now);
            idleFor = now - idleSince;
        }
    }

    private void runTask(Object taken, long stamp, boolean isFirst, boolean hasItsMdc) {
        Object item = Permit.itemOf(taken);
        boolean held = false;
        if (taken instanceof Permit permit) {
            current.permit = permit;
            held = permit.wasHeld();
        }
        // Clear an interrupt that was meant for the previous task, but keep the one from shutdownNow.
        Thread.interrupted();
        if (workerSet.isStopped()) {
            Thread.currentThread().interrupt();
        }
        boolean timed = stamp != WorkQueue.NO_STAMP;
        long start = timed || isFirst ? System.nanoTime() : CurrentTask.UNTIMED;
        current.begin(item, start);
        if (isFirst) {
            first = null;
        }
        workerSet.taskLimits.onStart(current, item);
        if (timed) {
            recorder.recordWait(item, start - stamp, Statistics.weight(stamp), held);
        }
        try {
            runner.run(item, TaskRunner.On.WORKER, hasItsMdc);
        } catch (Throwable e) {
            fail(item, e);
        } finally {
            boolean watched = current.end();
            // The key's next task needs no signal: this worker polls next, or signals another as it exits.
            innerQueue.release(item);
            workerSet.taskLimits.onEnd(current);
            if (timed || watched) {
                recorder.recordRun(item, stamp, start, watched, held);
            } else {
                recorder.countUntimed(item);
            }
        }
    }

    private void fail(Object item, Throwable failure) {
        try {
            TaskFutures.fail(TaskWithContext.taskOf(item), failure);
        } catch (Throwable e) {
            logFailure(e);
        }
        logFailure(failure);
    }
}
