package io.dynamicpool.core.executor;

import io.dynamicpool.core.executor.DynamicScheduledExecutor.Task;
import io.dynamicpool.core.internal.RetryPause;
import io.dynamicpool.core.internal.StackSpace;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Holds tasks until they are due, and then dispatches them to the executor. Its one thread runs no task, and ends when
 * nothing has been scheduled for a while. A task is dispatched under the lock, so it is always either here or in the
 * executor. While any task is here, {@link WorkerSet#tasksHeldElsewhere} keeps the pool from terminating.
 *
 * <p>Most tasks are added without the lock, to the {@link DelayedArrivals}. Whoever takes the lock first moves those to
 * the heap.
 */
@RequiredArgsConstructor
final class DelayedTaskTimer {

    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long RETRY_NANOS = 20_000;
    private static final long END = -1;

    static {
        // Initialize its classes now. On a submitter with little stack that could fail permanently.
        new DelayedArrivals(0).closeAndMoveTo(new DelayedTaskHeap());
    }

    private final WorkerSet workerSet;
    private final Consumer<Task<?>> whenDue;
    private final ReentrantLock lock = new ReentrantLock();
    private final DelayedTaskHeap tasks = new DelayedTaskHeap();

    /** Set before the timer thread is unparked, because waiting for a lock may consume the unpark permit. */
    private volatile boolean changed;

    /** Null or closed while the lock is held, and while the heap is empty. */
    private volatile @Nullable DelayedArrivals arrivals;

    private @Nullable Thread timer;
    private long lastAdded;
    private volatile boolean holdsTasks;
    private boolean closed;
    private boolean repeats = true;

    /** If true, a due task can go straight to the executor without overtaking an earlier one. Takes no lock. */
    boolean isEmpty() {
        return !holdsTasks;
    }

    /** Returns false after {@link #close}. */
    boolean add(Task<?> task, long now) {
        DelayedArrivals open = arrivals;
        // A submitter that finds the first task overdue dispatches it.
        return (open != null && now - open.firstDue < RETRY_NANOS && task.due - now > 0 && open.offer(task))
                || locked(() -> !closed && addOrDispatch(task, now));
    }

    /**
     * Schedules a periodic task's next run, or cancels the task if repeating has ended. If memory or threads are short
     * it retries until it succeeds, because no other thread would.
     */
    void repeat(Task<?> task, long due) {
        while (true) {
            try {
                if (!locked(() -> reschedule(task, due))) {
                    task.cancel(false);
                }
                return;
            } catch (OutOfMemoryError e) {
                RetryPause.take(Worker.RETRY_NANOS);
            }
        }
    }

    private boolean reschedule(Task<?> task, long due) {
        tasks.remove(task); // it is still here if its owner has run it early
        task.due = due;
        return repeats && !task.isDone() && addOrDispatch(task, System.nanoTime());
    }

    private boolean addOrDispatch(Task<?> task, long now) {
        boolean isDue = task.due - now <= 0;
        // A due task must not overtake an earlier one. This also does the work of a timer thread that missed the lock.
        if (isFirstDue(isDue ? now : now - RETRY_NANOS)) {
            StackSpace.requireMedium(); // so that a dispatched task is also removed from the heap
            dispatchDue(now);
        }
        if (isDue) {
            whenDue.accept(task);
            return true;
        }
        if (timer == null) {
            StackSpace.requireLarge();
            Thread thread = workerSet.threads.helper(this::runTimer, "timer");
            thread.start();
            timer = thread;
        }
        lastAdded = now;
        if (!holdsTasks) {
            holdsTasks = true;
            workerSet.tasksHeldElsewhere.incrementAndGet();
        }
        tasks.add(task);
        if (tasks.first() == task) {
            wakeTimer();
        }
        return true;
    }

    boolean remove(Task<?> task) {
        return withTasks(delayed -> delayed.remove(task));
    }

    List<Task<?>> find(Predicate<Task<?>> which) {
        return locked(() -> tasks.find(which));
    }

    List<Task<?>> removeIf(Predicate<Task<?>> which) {
        return withTasks(delayed -> delayed.removeIf(which));
    }

    /** Reads or changes the tasks that are not yet due, while none moves to the executor's queue. */
    <R extends @Nullable Object> R withTasks(Function<DelayedTaskHeap, R> action) {
        R result = locked(() -> action.apply(tasks));
        workerSet.terminateIfDone();
        return result;
    }

    void endRepeats() {
        locked(() -> repeats = false);
    }

    void close() {
        locked(() -> {
            repeats = false;
            closed = true;
            wakeTimer();
            return true;
        });
    }

    /**
     * The timer thread's loop. It only uses tryLock: if it blocked, each unlock would cost a submitter a system call.
     */
    private void runTimer() {
        for (long sleepNanos = 0; sleepNanos != END; ) {
            if (!changed) {
                Thread.interrupted(); // an interrupt must not end this thread
                LockSupport.parkNanos(this, sleepNanos);
            }
            changed = false;
            try {
                sleepNanos = lock.tryLock() ? dispatchAndUnlock() : RETRY_NANOS;
            } catch (Throwable e) {
                sleepNanos = Worker.RETRY_NANOS; // a task that was not dispatched is still in the heap
            }
        }
    }

    private long dispatchAndUnlock() {
        try {
            return dispatchAndGetSleepNanos();
        } finally {
            unlock();
            workerSet.terminateIfDone();
        }
    }

    /** Returns how long the thread may sleep. */
    private long dispatchAndGetSleepNanos() {
        long now = System.nanoTime();
        try {
            sortArrivals();
        } finally {
            dispatchDue(now); // also if the heap could not grow, as this makes room in it
        }
        if (workerSet.retryStartFails()) {
            return Worker.RETRY_NANOS; // tasks that are due were accepted, and no other thread is left to try
        }
        if (!tasks.isEmpty()) {
            // Read the clock again, as starting threads takes time. The wait is capped: a cancellation wakes no thread.
            return Math.min(Math.max(0, tasks.first().due - System.nanoTime()), LINGER_NANOS);
        }
        long left = lastAdded + LINGER_NANOS - now;
        if (closed || left <= 0) {
            timer = null;
            return END;
        }
        return left;
    }

    private void wakeTimer() {
        changed = true;
        LockSupport.unpark(timer);
    }

    private void dispatchDue(long now) {
        // A cancelled task removes itself. If an error prevented that, the task must not delay termination.
        while (isFirstDue(now) || (!tasks.isEmpty() && tasks.first().isDone())) {
            Task<?> first = tasks.first();
            if (!first.isDone()) {
                whenDue.accept(first);
            }
            tasks.remove(first);
        }
    }

    private boolean isFirstDue(long now) {
        return !tasks.isEmpty() && tasks.first().due - now <= 0;
    }

    private <R extends @Nullable Object> R locked(Supplier<R> action) {
        StackSpace.requireSmall();
        lock.lock();
        try {
            sortArrivals();
            return action.get();
        } finally {
            unlock();
        }
    }

    private void sortArrivals() {
        DelayedArrivals present = arrivals;
        if (present != null) {
            present.closeAndMoveTo(tasks);
            arrivals = null;
        }
    }

    private void unlock() {
        boolean isEmpty = tasks.isEmpty() && arrivals == null;
        if (isEmpty && holdsTasks) {
            holdsTasks = false;
            workerSet.tasksHeldElsewhere.decrementAndGet();
        }
        if (isEmpty && closed) {
            wakeTimer();
        }
        try {
            if (!closed && arrivals == null && !tasks.isEmpty() && lock.getHoldCount() == 1) {
                arrivals = new DelayedArrivals(tasks.first().due);
            }
        } catch (OutOfMemoryError | StackOverflowError ignored) {
            // The next task takes the lock.
        } finally {
            lock.unlock();
        }
    }
}
