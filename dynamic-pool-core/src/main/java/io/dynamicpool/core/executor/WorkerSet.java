package io.dynamicpool.core.executor;

import io.dynamicpool.core.executor.Limits.Bound;
import io.dynamicpool.core.internal.RetryPause;
import io.dynamicpool.core.internal.StackSpace;
import io.dynamicpool.core.internal.queue.Permit;
import io.dynamicpool.core.internal.queue.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An executor's workers: their number, when one starts or exits, and the pool's state from running to terminated.
 *
 * <p>Starts, exits and state changes happen under one lock. The task path only reads the volatile fields here. Two
 * rules make that correct without the lock:
 *
 * <ul>
 *   <li>Queued tasks always have a worker. A submitter adds its task and then reads {@code size}; an idle worker that
 *       exits lowers {@code size} and then checks the queue. So either the submitter starts a worker, or the worker
 *       stays. With one thread per task, a worker that has yet to poll counts for one queued task: it leaves that
 *       count before it polls, and checks the queue again as it exits.
 *   <li>Shutdown closes the queue before it changes the state. So a worker that sees the new state and then an empty
 *       queue knows that it stays empty, and a task is either queued before the close or refused.
 * </ul>
 *
 * <p>A state change checks the {@link StackSpace} before it begins, and allocates nothing once it has begun.
 */
final class WorkerSet {

    private enum State {
        RUNNING,
        DRAINING,
        STOPPED
    }

    final WorkerThreads threads;
    final WorkerList workers;
    final TaskLimits taskLimits;
    final ActiveWorkerPeak busy = new ActiveWorkerPeak();

    /** Above 0 while accepted tasks are neither in the queue nor with a worker. The pool cannot terminate then. */
    final AtomicInteger tasksHeldElsewhere = new AtomicInteger();

    private final String id;
    private final WorkQueue innerQueue;
    private final Statistics statistics;
    private final TaskRunner runner;
    private final Termination termination;

    private volatile Limits limits;
    private volatile State state = State.RUNNING;
    private volatile int size;

    /** As {@code size}, but it does not count a thread until that has started. */
    private volatile int started;

    /** With one thread per task: the workers that were started for queued tasks, and have yet to poll. */
    private final AtomicInteger aboutToPoll = new AtomicInteger();

    private final WorkerSetLock lock;

    WorkerSet(
            String id,
            Limits limits,
            WorkerThreads threads,
            WorkQueue innerQueue,
            Statistics statistics,
            TaskRunner runner,
            Runnable onTerminated) {
        this.id = id;
        this.limits = limits;
        this.threads = threads;
        this.innerQueue = innerQueue;
        this.statistics = statistics;
        this.runner = runner;
        this.taskLimits = new TaskLimits(innerQueue, statistics);
        this.termination = new Termination(id, onTerminated);
        this.lock = new WorkerSetLock(!limits.threadPerTask());
        this.workers = new WorkerList(lock);
        // Initialize these classes now. On a submitter with little stack that could fail permanently.
        new Worker(this, innerQueue, statistics, runner, null, WorkQueue.NO_STAMP).claim();
        mayStart(false, Bound.CORE);
    }

    boolean isBelow(int bound) {
        return size < bound;
    }

    /** How many workers take tasks from the queue, or would if it had any. */
    int threadsForQueue() {
        Limits now = limits;
        return Math.min(now.maximum(), Math.max(size, now.forQueuedTasks()));
    }

    /** Call this after adding to the queue. A lack of threads or memory is recorded as a {@link #startFailure}. */
    void startWorkersIfNeeded() {
        if (size < limits.forQueuedTasks()) {
            startForQueuedTasks();
        }
    }

    /** Computes the number first. Otherwise workers that finish and exit could keep this loop starting new ones. */
    private void startForQueuedTasks() {
        int wanted;
        try {
            if (!threads.areOurs() && size > 0 && aboutToPoll.get() >= size) {
                removeThoseThatNeverRan();
            }
            wanted = Math.min(tasksWithoutWorker(), limits.forQueuedTasks() - size);
        } catch (OutOfMemoryError e) {
            wanted = 1;
        }
        while (wanted > 0 && !innerQueue.isEmpty() && start(null, WorkQueue.NO_STAMP, Bound.FOR_QUEUED_TASKS)) {
            wanted--;
        }
    }

    /** A user's factory may wrap a worker in code that fails first. No queued task must go on counting on such a worker. */
    private void removeThoseThatNeverRan() {
        lock.lock();
        try {
            for (Worker worker : workers.all()) {
                if (worker.thread().getState() == Thread.State.TERMINATED && worker.claim()) {
                    onClaimed(worker);
                    removeWorker(worker);
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private int tasksWithoutWorker() {
        return innerQueue.isEmpty() ? 0 : innerQueue.available() - aboutToPoll.get();
    }

    /** Called once for each worker that was launched: on its thread, or if that could not be started. */
    void onClaimed(Worker worker) {
        if (pollsOnce(worker)) {
            aboutToPoll.decrementAndGet();
        }
    }

    private boolean pollsOnce(Worker worker) {
        return limits.threadPerTask() && !worker.hasFirstTask();
    }

    /** If tasks wait and no thread could be started for them, tries again, and returns whether that failed too. */
    boolean retryStartFails() {
        if (innerQueue.isEmpty() || !failedToStartAny()) {
            return false;
        }
        startWorkersIfNeeded();
        return failedToStartAny();
    }

    boolean prestart() {
        StackSpace.requireLarge();
        return state == State.RUNNING && !limits.threadPerTask() && start(null, WorkQueue.NO_STAMP, Bound.CORE);
    }

    /** Starts an extra worker with no task, and runs the action under the lock, so that no shutdown completes first. */
    boolean startWorkerAndRun(Runnable action) {
        return start(null, WorkQueue.NO_STAMP, Bound.MAXIMUM, action);
    }

    /** Releases the key or permit of a task that no worker ran. */
    void release(Object item) {
        undoClaim(item);
        if (innerQueue.isKeyed() || item instanceof Permit) {
            innerQueue.retryProducers();
        }
    }

    /** Like {@link #release}, for a key that was held so briefly that no producer waits for it. */
    void undoClaim(Object item) {
        if (innerQueue.release(item)) {
            innerQueue.signalConsumer();
            startWorkersIfNeeded();
        }
        terminateIfDone();
    }

    /** Starts a worker, if there are fewer than the bound. If this throws, no worker has got the task. */
    boolean start(@Nullable Object first, long stamp, Bound bound) {
        return start(first, stamp, bound, null);
    }

    private boolean start(@Nullable Object first, long stamp, Bound bound, @Nullable Runnable action) {
        boolean newTask = first != null || action != null;
        if (!mayStart(newTask, bound)) {
            return false;
        }
        if (newTask && !limits.threadPerTask()) {
            StackSpace.requireLarge();
        }
        try {
            Worker worker = new Worker(this, innerQueue, statistics, runner, first, stamp);
            // The factory is users' code, and may take locks of its own.
            Thread thread = threads.create(worker);
            lock.lock();
            try {
                if (!mayStart(newTask, bound)) {
                    return false;
                }
                launch(worker, thread);
                if (action != null) {
                    action.run();
                }
                return true;
            } finally {
                lock.unlock();
            }
        } catch (RuntimeException | Error e) {
            if (newTask && e instanceof StackOverflowError) {
                throw e; // the submitter is out of stack, which is no failure of the pool
            }
            threads.onStartFailure(e, size);
            return false;
        }
    }

    private boolean mayStart(boolean newTask, Bound bound) {
        boolean open = !innerQueue.isClosed() || (!newTask && state != State.STOPPED && !innerQueue.isEmpty());
        return open && size < bound.of(limits);
    }

    /** Nothing may fail after the thread starts, or the caller would queue or reject a task that is running. */
    private void launch(Worker worker, Thread thread) {
        threads.name(thread);
        worker.runOn(thread);
        workers.add(worker);
        size = workers.size();
        if (pollsOnce(worker)) {
            aboutToPoll.incrementAndGet();
        }
        try {
            thread.start();
        } catch (RuntimeException | Error e) {
            if (worker.claim()) {
                onClaimed(worker);
                removeWorker(worker);
                throw e;
            }
        }
        threads.startFailure = null;
        started = size;
        workers.onStarted();
        if (size == limits.core() + 1 && !limits.threadPerTask()) {
            innerQueue.signalChange(); // workers that wait without a time limit now have one
        }
    }

    /** How long a worker may now be idle. */
    long idleTimeOut() {
        if (state != State.RUNNING) {
            return 0;
        }
        Limits now = limits;
        return now.coreTimesOut() || size > now.core() ? now.keepAliveNanos() : WorkQueue.FOREVER;
    }

    boolean isAboveMaximum() {
        return size > limits.maximum();
    }

    /** Removes the worker if it is not needed, and returns whether it did. */
    boolean tryRetire(Worker worker, boolean timedOut) {
        if (!timedOut && !isAboveMaximum()) {
            return false;
        }
        lock.lockOnWorker();
        try {
            boolean surplus = state == State.STOPPED || isAboveMaximum();
            boolean unneeded = timedOut && idleTimeOut() != WorkQueue.FOREVER;
            if (!surplus && !unneeded) {
                return false;
            }
            size = workers.size() - 1;
            if (!surplus && !innerQueue.isEmpty()) {
                size = workers.size();
                return false;
            }
            removeWorker(worker);
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void removeWorker(Worker worker) {
        if (workers.remove(worker)) {
            size = workers.size();
            started = size;
        }
    }

    /** The last call on a worker's thread. It is safe to repeat. */
    void onExit(Worker worker) {
        lock.lockOnWorker();
        try {
            removeWorker(worker);
        } finally {
            lock.unlock();
        }
        innerQueue.signalConsumer();
        innerQueue.retryProducers();
        if (limits.threadPerTask()) {
            startWorkersIfNeeded();
            while (retryStartFails()) {
                RetryPause.take(Worker.RETRY_NANOS); // no other thread is left to try
            }
        }
        Thread.interrupted();
        terminateIfDone();
    }

    void use(Limits next, String prefix) {
        boolean waitsShorter;
        lock.lock();
        try {
            threads.usePrefix(prefix, workers.stream());
            if (next.equals(limits)) {
                return;
            }
            long before = idleTimeOut();
            limits = next;
            waitsShorter = idleTimeOut() < before || isAboveMaximum();
        } finally {
            lock.unlock();
        }
        if (waitsShorter) {
            innerQueue.signalChange();
        }
        innerQueue.retryProducers();
        startWorkersIfNeeded();
    }

    void shutdown() {
        close();
        try {
            taskLimits.endPauses(this);
        } finally {
            startWorkersIfNeeded();
            terminateIfDone();
        }
    }

    /** Stops the workers, and returns the queued tasks. */
    List<Runnable> stop() {
        // Allocate before the first task is removed, because an error after that would lose the list.
        ArrayList<Runnable> neverStarted = new ArrayList<>();
        Consumer<Object> sink = item -> neverStarted.add(TaskWithContext.taskOf(item));
        close();
        try {
            neverStarted.ensureCapacity(innerQueue.size());
            // Empty the queue first, so that no interrupted worker starts another task with its interrupt flag set.
            innerQueue.drain(sink, Integer.MAX_VALUE);
            advanceTo(State.STOPPED);
        } finally {
            startWorkersIfNeeded();
            terminateIfDone();
        }
        return neverStarted;
    }

    /** Refuses new tasks. Call {@link #shutdown} or {@link #stop} next. */
    void close() {
        StackSpace.requireLarge();
        innerQueue.close();
        advanceTo(State.DRAINING);
    }

    private void advanceTo(State next) {
        lock.lock();
        try {
            state = state == State.STOPPED ? state : next;
            if (next == State.STOPPED) {
                workers.interruptAll();
            }
        } finally {
            lock.unlock();
        }
        innerQueue.signalChange();
    }

    void terminateIfDone() {
        if (state == State.RUNNING) {
            return;
        }
        lock.lock();
        try {
            if (!workers.isEmpty() || !holdsNoTask()) {
                return;
            }
        } finally {
            lock.unlock();
        }
        termination.run();
    }

    /**
     * Tasks move both ways between the queue and {@link #tasksHeldElsewhere}, and are counted at the destination first.
     * So the counter is read both before and after the queue's size.
     */
    private boolean holdsNoTask() {
        return tasksHeldElsewhere.get() == 0 && innerQueue.size() == 0 && tasksHeldElsewhere.get() == 0;
    }

    String id() {
        return id;
    }

    Limits limits() {
        return limits;
    }

    boolean isShutdown() {
        return innerQueue.isClosed();
    }

    boolean isStopped() {
        return state == State.STOPPED;
    }

    /** Whether there is no worker and the last attempt to start one failed. */
    boolean failedToStartAny() {
        if (started > 0) {
            return false;
        }
        lock.lock(); // waits for a start that is under way, and may yet fail
        try {
            return workers.isEmpty() && threads.startFailure != null;
        } finally {
            lock.unlock();
        }
    }

    /** Why the latest thread could not be started; null if it could. */
    @Nullable
    Throwable startFailure() {
        return threads.startFailure;
    }

    /** Whether every task that was accepted before the call has ended. */
    boolean isQuiet() {
        return holdsNoTask() && workers.areAllIdle();
    }
}
