package io.dynamicpool.core.internal.queue;

import org.jspecify.annotations.Nullable;

/**
 * The idle consumers, as a stack: the most recently active thread gets the next item, so that the others can reach
 * their keep-alive time. At most one signal is pending, that is, sent to a consumer and not yet acknowledged.
 *
 * <p>Nothing here allocates, and the caller has checked the stack space, so no step can fail.
 */
final class IdleConsumers {

    private final PositionLock lock = new PositionLock();
    private final WaiterList stack = new WaiterList();
    private final Flag signalAllowed = Flag.padded();
    private boolean signalPending;

    void add(Waiter waiter) {
        lock.lock();
        waiter.state = Waiter.IDLE;
        stack.add(waiter);
        unlock();
    }

    /** Removes a consumer, unless it has been signalled or handed an item. Returns its resulting state. */
    int withdraw(Waiter waiter) {
        if (waiter.state == Waiter.IDLE) {
            lock.lock();
            if (waiter.state == Waiter.IDLE) {
                stack.remove(waiter);
                waiter.state = Waiter.NOT_IDLE;
            }
            unlock();
        }
        return waiter.state;
    }

    /** Whether a consumer is idle and no signal is pending. */
    boolean canSignal() {
        return signalAllowed.value;
    }

    /** Whether no consumer is idle and no signal is pending. */
    boolean isEmpty() {
        lock.lock();
        boolean empty = stack.newest == null && !signalPending;
        unlock();
        return empty;
    }

    /** Signals the top consumer, unless there is none or a signal is pending. */
    void signal() {
        if (signalAllowed.value) {
            signalTop();
        }
    }

    private void signalTop() {
        lock.lock();
        Waiter waiter = signalPending ? null : stack.newest;
        if (waiter != null) {
            stack.remove(waiter);
            signalPending = true;
            waiter.state = Waiter.SIGNALLED;
        }
        unlock();
        wake(waiter);
    }

    /** Called by the signalled consumer after it has polled the storage. */
    void acknowledgeSignal() {
        lock.lock();
        signalPending = false;
        unlock();
    }

    /** Gives an item directly to the top consumer, if there is one. */
    boolean handOff(Object item, long stamp) {
        lock.lock();
        Waiter waiter = stack.newest;
        if (waiter != null) {
            stack.remove(waiter);
            waiter.handed = item;
            waiter.stamp = stamp;
            waiter.state = Waiter.HANDED;
        }
        unlock();
        wake(waiter);
        return waiter != null;
    }

    /**
     * Unparks the bottom consumer if it began to wait before the latest change. All such consumers are at the bottom.
     */
    void wakeOldest(int changeCount) {
        lock.lock();
        Waiter oldest = stack.oldest;
        Waiter outdated = oldest != null && oldest.changeCountSeen != changeCount ? oldest : null;
        unlock();
        wake(outdated);
    }

    /** Unparks them all, and leaves them on the stack. */
    void wakeAll() {
        lock.lock();
        try {
            for (Waiter waiter = stack.newest; waiter != null; waiter = waiter.older) {
                waiter.wake();
            }
        } finally {
            unlock();
        }
    }

    private static void wake(@Nullable Waiter waiter) {
        if (waiter != null) {
            waiter.wake();
        }
    }

    private void unlock() {
        boolean now = stack.newest != null && !signalPending;
        if (signalAllowed.value != now) {
            signalAllowed.value = now;
        }
        lock.unlock(0);
    }

    /** Every offer reads this flag, so it is padded to have its own cache line. */
    private static class Flag extends Padding {
        volatile boolean value;

        /** See {@link Padding}. */
        @SuppressWarnings("unused")
        static Flag padded() {
            return new Flag() {
                long q1, q2, q3, q4, q5, q6, q7;
            };
        }
    }
}
