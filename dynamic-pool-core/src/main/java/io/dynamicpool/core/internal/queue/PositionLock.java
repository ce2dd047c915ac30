package io.dynamicpool.core.internal.queue;

import io.dynamicpool.core.internal.LockWait;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A position that only grows, and a lock on it, in one {@code long}. One compare-and-set takes the lock. One store
 * moves the position, publishes what was written under the lock, and unlocks. The position can be read at any time.
 *
 * <p>The lock is held for a few instructions, so a thread that finds it taken does not queue. It tries again after
 * a {@link LockWait}, so no thread has to wake it. The lock is not reentrant.
 */
class PositionLock extends Padding {

    private static final VarHandle WORD;
    private static final long LOCKED = 1;

    static {
        try {
            WORD = MethodHandles.lookup().findVarHandle(PositionLock.class, "word", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
        // The first call links the compare-and-set and finds the JDK's classes, which takes memory and much stack.
        new PositionLock().contend();
        LockWait.pause(System.nanoTime());
    }

    /**
     * Twice the position, plus one while locked. Code that has not checked the stack space unlocks by writing this
     * field directly, because a call to {@link #unlock} could overflow the stack.
     */
    volatile long word;

    final long position() {
        return word >>> 1;
    }

    /** Takes the lock, and returns the position. */
    final long lock() {
        long seen = word & ~LOCKED;
        return tryLock(seen) ? seen >>> 1 : contend();
    }

    private boolean tryLock(long unlocked) {
        return WORD.compareAndSet(this, unlocked, unlocked | LOCKED);
    }

    /** Nothing is called once the lock is taken, so if this throws, the lock is not held. */
    private long contend() {
        for (long start = System.nanoTime(); ; LockWait.pause(start)) {
            long seen = word;
            if ((seen & LOCKED) == 0 && tryLock(seen)) {
                return seen >>> 1;
            }
        }
    }

    /** Moves the position and keeps the lock. */
    final void move(long position) {
        word = position << 1 | LOCKED;
    }

    /** A volatile store, not a mere release: the wake-up rule needs it ordered before the caller's next read. */
    final void unlock(long position) {
        word = position << 1;
    }
}
