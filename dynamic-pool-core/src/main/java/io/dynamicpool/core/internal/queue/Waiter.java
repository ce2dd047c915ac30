package io.dynamicpool.core.internal.queue;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One thread's waiting state in a {@link WorkQueue}. A consumer creates one and reuses it for any number of takes. Each
 * of the {@link BlockedProducers} has one too.
 */
public class Waiter extends Padding {

    /** Not on the idle stack. */
    static final int NOT_IDLE = 0;

    static final int IDLE = 1;

    /** Removed from the idle stack and told to poll the storage. */
    static final int SIGNALLED = 2;

    /** Taken off the idle stack and given an item. */
    static final int HANDED = 3;

    final Thread thread = Thread.currentThread();
    volatile int state;

    /** Whether the thread may be parked. Waking a thread that only spins then needs no system call. */
    volatile boolean sleeping;

    long stamp;

    /** The value of {@link WorkQueue#changeCount} when it decided to wait. */
    int changeCountSeen;

    /** For a blocked producer: how many slots may have become free since its last attempt. */
    volatile int signals;

    @Nullable
    Object handed;

    @Nullable
    Waiter newer;

    @Nullable
    Waiter older;

    /** See {@link Padding}. */
    @SuppressWarnings("unused")
    public static Waiter padded() {
        return new Waiter() {
            long q1, q2, q3, q4, q5, q6, q7;
        };
    }

    public boolean isIdle() {
        return state == IDLE;
    }

    /** Whether it is parked, or about to be, until an item comes. */
    public boolean isSleeping() {
        return sleeping;
    }

    /** The stamp of the item that it took last. */
    public long stamp() {
        return stamp;
    }

    /** Makes the thread check its wait condition again. Safe to call at any time. */
    public void wake() {
        if (sleeping) {
            try {
                LockSupport.unpark(thread);
            } catch (OutOfMemoryError ignored) {
                // Only scheduling a virtual thread allocates. The caller may hold an item, which it must not lose.
            }
        }
    }

    /** Parks once. Returns false, and does not park, if {@code nanos} have passed since {@code start}. */
    static boolean park(Object blocker, long start, long nanos) {
        if (nanos == WorkQueue.FOREVER) {
            LockSupport.park(blocker);
            return true;
        }
        long left = nanos - (System.nanoTime() - start);
        LockSupport.parkNanos(blocker, left);
        return left > 0;
    }
}
