package io.dynamicpool.core.internal;

import org.jspecify.annotations.Nullable;

/**
 * How a thread waits between two tries for a lock that is held briefly and has no queue. It spins at first, since the
 * holder is usually running. After that the holder has probably lost its processor, and the thread gives up its own.
 *
 * <ul>
 *   <li>A platform thread sleeps. If it yielded, then on a busy machine it would wait for a whole time slice of each
 *       other runnable thread.
 *   <li>A virtual thread spins for longer and then yields. After a sleep, the JDK's scheduler would not run it for as
 *       long as other virtual threads keep waking each other.
 * </ul>
 */
public final class LockWait {

    private static final long SPIN_NANOS = 5_000;
    private static final long VIRTUAL_SPIN_NANOS = 50_000;
    private static final long VIRTUAL_YIELD_NANOS = 100_000_000;

    /** Each try takes the lock's cache line from the holder, so tries that are closer together slow both threads. */
    private static final long NANOS_BETWEEN_TRIES = 2_000;

    private static final long MAX_SLEEP_NANOS = 2_000_000;

    /** Ends a spin if the clock is too coarse to. */
    private static final int MAX_CLOCK_READS = 100;

    private static final @Nullable Class<?> VIRTUAL_THREAD = findVirtualThread();

    static {
        // Find the JDK's classes now, as that takes memory and much stack.
        spin(0);
        RetryPause.take(0);
    }

    private LockWait() {}

    private static @Nullable Class<?> findVirtualThread() {
        try {
            return Class.forName("java.lang.VirtualThread", false, null);
        } catch (ClassNotFoundException beforeJdk21) {
            return null;
        }
    }

    /** Waits once, after a failed try. {@code start} is the {@link System#nanoTime} of the first. */
    @SuppressWarnings("ThreadPriorityCheck") // only speed depends on the yield
    public static void pause(long start) {
        long waited = System.nanoTime() - start;
        boolean virtual = Thread.currentThread().getClass() == VIRTUAL_THREAD;
        if (waited < (virtual ? VIRTUAL_SPIN_NANOS : SPIN_NANOS)) {
            spin(NANOS_BETWEEN_TRIES);
            return;
        }
        if (virtual) {
            Thread.yield(); // also before a sleep: it must leave its carrier even if it has no memory to park
        }
        if (!virtual || waited >= VIRTUAL_YIELD_NANOS) {
            RetryPause.take(Math.min(waited, MAX_SLEEP_NANOS));
        }
    }

    /** Keeps the processor for a few microseconds at most, and touches no shared memory. */
    public static void spin(long nanos) {
        long start = System.nanoTime();
        int reads = 0;
        do {
            Thread.onSpinWait();
        } while (++reads < MAX_CLOCK_READS && System.nanoTime() - start < nanos);
    }
}
