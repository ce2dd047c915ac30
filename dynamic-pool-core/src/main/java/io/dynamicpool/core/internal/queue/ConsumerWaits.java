package io.dynamicpool.core.internal.queue;

import io.dynamicpool.core.internal.LockWait;
import java.util.concurrent.atomic.AtomicInteger;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** How a consumer waits on a {@link WorkQueue}: the second and third steps of the wake-up rule. */
@RequiredArgsConstructor
final class ConsumerWaits {

    private final CappedStorage storage;
    private final IdleConsumers idle;
    private final BlockedProducers blockedProducers;
    private final QueueStorage limits;
    private final Spinner spinner = new Spinner(Runtime.getRuntime().availableProcessors());
    private final AtomicInteger changeCount = new AtomicInteger();

    void signalConsumer() {
        if (!storage.isEmpty()) {
            idle.signal();
        }
    }

    int changeCount() {
        return changeCount.get();
    }

    /**
     * While the queue is open, this wakes only one consumer, and each wakes the next. Thousands that woke together
     * would take the lock and the processors from the producers.
     */
    void signalChange() {
        int now = changeCount.incrementAndGet();
        if (limits.isClosed()) {
            idle.wakeAll();
        } else {
            idle.wakeOldest(now);
        }
    }

    /** See {@link WorkQueue#await}. */
    @Nullable
    Object await(Waiter waiter, long nanos, int changeCountSeen) {
        long start = System.nanoTime();
        waiter.changeCountSeen = changeCountSeen;
        idle.add(waiter);
        try {
            // Producers wait for an idle consumer at capacity 0, and if their item may start but not wait.
            if (blockedProducers.roomDependsOnItem || limits.capacity() == 0) {
                blockedProducers.signalOne();
            }
            spin(waiter, start, nanos);
            sleep(waiter, start, nanos);
        } catch (OutOfMemoryError ignored) {
            // A virtual thread needs memory to park. Return as if another consumer had taken the item.
        }
        Object item = leave(waiter);
        if (item != null) {
            spinner.waited((waiter.stamp == WorkQueue.NO_STAMP ? System.nanoTime() : waiter.stamp) - start);
        }
        return item;
    }

    private boolean mustWait(Waiter waiter) {
        return waiter.state == Waiter.IDLE && storage.isEmpty() && !isChangedOrInterrupted(waiter);
    }

    private boolean isChangedOrInterrupted(Waiter waiter) {
        return changeCount.get() != waiter.changeCountSeen || waiter.thread.isInterrupted();
    }

    /** It does not yield: a thread that has yielded is not woken by a signal, and may wait for a whole time slice. */
    private void spin(Waiter waiter, long start, long nanos) {
        if (spinner.begin()) {
            long limit = Math.min(nanos, Spinner.LIMIT_NANOS);
            LockWait.spin(Math.min(limit, Spinner.FIRST_PAUSE_NANOS));
            while (mustWait(waiter) && System.nanoTime() - start < limit) {
                Thread.onSpinWait();
            }
            spinner.end(System.nanoTime() - start);
        }
    }

    private void sleep(Waiter waiter, long start, long nanos) {
        if (waiter.state != Waiter.IDLE) {
            return;
        }
        waiter.sleeping = true;
        try {
            boolean inTime = true;
            while (inTime && mustWait(waiter)) {
                inTime = Waiter.park(this, start, nanos);
            }
        } finally {
            waiter.sleeping = false;
        }
    }

    private @Nullable Object leave(Waiter waiter) {
        int state = idle.withdraw(waiter);
        int latest = changeCount.get();
        if (latest != waiter.changeCountSeen) {
            idle.wakeOldest(latest);
        }
        if (state == Waiter.HANDED) {
            Object item = waiter.handed;
            waiter.handed = null;
            return item;
        }
        try {
            return isChangedOrInterrupted(waiter) ? null : storage.poll(waiter);
        } finally {
            if (state == Waiter.SIGNALLED) {
                idle.acknowledgeSignal();
                signalConsumer();
            }
        }
    }
}
