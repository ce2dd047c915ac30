package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.LockWait;
import io.dynamicpool.core.internal.StackSpace;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;

/** The lock of a {@link WorkerSet}. Locking cannot fail for lack of memory, nor unlocking for lack of stack. */
@RequiredArgsConstructor
final class WorkerSetLock {

    private final ReentrantLock lock = new ReentrantLock();

    /**
     * False for virtual workers, which poll the lock instead of queueing for it. A queued virtual thread might have no
     * carrier thread when its turn comes, and would block all threads behind it, including the watchdog.
     */
    private final boolean blocking;

    void lock() {
        StackSpace.requireSmall();
        lockOnWorker();
    }

    /** Skips the stack check. For a worker between tasks, which has used almost none of its stack. */
    @SuppressWarnings("LockNotBeforeTry")
    void lockOnWorker() {
        try {
            if (blocking) {
                lock.lock();
                return;
            }
        } catch (OutOfMemoryError ignored) {
            // Queueing for the lock allocates, so poll it instead.
        }
        if (!lock.tryLock()) {
            long start = System.nanoTime();
            do {
                LockWait.pause(start);
            } while (!lock.tryLock());
        }
    }

    void unlock() {
        lock.unlock();
    }

    <T> T get(Supplier<T> action) {
        lock();
        try {
            return action.get();
        } finally {
            unlock();
        }
    }
}
