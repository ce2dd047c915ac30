package io.dynamicpool.core.internal.queue;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The items in a {@link WorkQueue}, each with a stamp. This class limits their number; a subclass stores them and
 * decides the order in which they leave. Nothing here blocks or wakes a thread. Every operation that makes an item
 * available or makes room ends with a volatile write that {@link #isEmpty} or a later offer reads. The queue's wake-up
 * rule depends on that.
 *
 * <p>Each end is a {@link PositionLock}: the tail counts arrivals, and the head counts departures. So the size is
 * exactly tail minus head, and producers and consumers share no counter. The tail's lock guards the capacity and the
 * closed flag. The tail caches the head's position, which is never ahead of the real one, and reads it again only when
 * the cached value does not prove that there is room. A thread that needs both locks takes the head's first.
 *
 * <p>A method that throws an error leaves the locks free and every item in place. For {@link #offer}, {@link #size},
 * {@link #remainingCapacity} and a FIFO queue's {@link #poll}, that holds at any stack depth. For the other methods,
 * {@code WorkQueue} checks the stack space first.
 */
public abstract class QueueStorage {

    private final TailLock tail;
    private final PositionLock head;
    private volatile int capacity;
    private volatile boolean closed;

    /** How much of the capacity is taken by items that wait in a {@link CappedQueue}. Guarded by the tail's lock. */
    private volatile int reserved;

    QueueStorage(TailLock tail, PositionLock head, int capacity) {
        this.tail = tail;
        this.head = head;
        this.capacity = capacity;
    }

    /** Adds an item, unless the storage is closed or its size has reached {@link #roomForAnyItem}. */
    final boolean offer(Object item, long stamp, boolean counted) {
        TailLock end = tail;
        long position = end.lock();
        try {
            if (position - end.headSeen >= end.fastPathLimit && !hasRoom(position, roomForAnyItem())) {
                return false;
            }
            end.write(position, item, stamp);
            position++;
            end.counted += counted ? 1 : 0;
            return true;
        } finally {
            end.word = position << 1;
        }
    }

    /** Below this size there is room whatever the item. */
    int roomForAnyItem() {
        return capacity;
    }

    /** For an item that {@link #offer} has refused: adds it if its key may use the remaining room. */
    boolean offerWithinShare(Object item, long stamp) {
        return false;
    }

    /** Adds an item that was already accepted, even if the storage is full or closed. */
    final void force(Object item, long stamp) {
        long position = tail.lock();
        try {
            tail.peak = (int) Math.max(tail.peak, position - head.position() + 1);
            tail.write(position, item, stamp);
            position++;
        } finally {
            tail.unlock(position);
        }
    }

    /** Requires the tail's lock. If this returns true the caller must add an item, because the peak now includes it. */
    final boolean hasRoom(long position, int limit) {
        tail.headSeen = head.position();
        long size = position - tail.headSeen;
        if (size >= limit - reserved || closed) {
            return false;
        }
        tail.peak = (int) Math.max(tail.peak, size + 1);
        tail.fastPathLimit = Math.min(tail.peak, roomForAnyItem() - reserved);
        return true;
    }

    /** Whether the size was at or above the capacity at some instant of the call. */
    final boolean isFull() {
        return tail.position() - head.position() >= capacity - reserved;
    }

    final int size() {
        long end = tail.lock();
        try {
            return (int) (end - head.position());
        } finally {
            tail.word = end << 1;
        }
    }

    final int remainingCapacity() {
        long end = tail.lock();
        try {
            return (int) Math.max(0, capacity - reserved - (end - head.position()));
        } finally {
            tail.word = end << 1;
        }
    }

    /** How many items have left, ever. */
    final long departures() {
        return head.position();
    }

    /** How many items have arrived, ever. */
    final long arrivals() {
        return tail.position();
    }

    /** How many items were added by a counted {@link #offer}, ever. */
    final long counted() {
        long end = tail.lock();
        long counted = tail.counted;
        tail.word = end << 1;
        return counted;
    }

    /** Reserves one more place, unless the storage is full or closed. */
    final boolean reserveOne() {
        long end = tail.lock();
        int before = reserved;
        boolean room = !closed && end - head.position() < capacity - before;
        if (room) {
            tail.fastPathLimit = 0;
            reserved = before + 1;
        }
        tail.unlock(end);
        return room;
    }

    final void reserve(int places) {
        if (places != reserved) {
            long end = tail.lock();
            tail.fastPathLimit = 0;
            reserved = places;
            tail.unlock(end);
        }
    }

    final int capacity() {
        return capacity;
    }

    final void resize(int newCapacity) {
        long end = tail.lock();
        tail.fastPathLimit = 0;
        capacity = newCapacity;
        tail.unlock(end);
    }

    final boolean isClosed() {
        return closed;
    }

    /** No offer succeeds after this returns. */
    final void close() {
        long end = tail.lock();
        tail.fastPathLimit = 0;
        closed = true;
        tail.unlock(end);
    }

    /** The largest size since the last call. */
    final int takePeak() {
        long end = tail.lock();
        int peak = tail.peak;
        tail.peak = (int) (end - head.position());
        tail.fastPathLimit = 0;
        tail.unlock(end);
        return peak;
    }

    /**
     * Adds an item. If the storage is full, removes the oldest available item that matches, in the same step.
     *
     * @return null if there was room, else the removed item, or {@link WorkQueue#NOT_ADDED} if none matches or if
     *     closed
     */
    abstract @Nullable Object offerOrDisplace(Object item, long stamp, Predicate<Object> mayDisplace);

    /** Removes the next item, and stores its stamp in the waiter. */
    abstract @Nullable Object poll(Waiter waiter);

    abstract @Nullable Object peek();

    /** Passes items to the sink in queue order, and removes each one that the sink took without throwing. */
    abstract int drain(Consumer<Object> sink, int most);

    /** Removes one item that matches: the next to leave if that does, else the oldest. */
    abstract boolean removeFirst(Predicate<Object> matches);

    /** Removes the future if it is still at the place that it remembers. */
    abstract boolean remove(QueuedFuture<?> future);

    /** Shows the visitor each item, oldest first, and removes those for which it returns true. */
    abstract void removeIf(Visitor takes);

    /** All the items, oldest first. */
    abstract List<Entry> entries();

    /** Removes those of these {@link #entries} that are still here. Returns whether any was. */
    abstract boolean remove(List<Entry> entries);

    /** Shows the visitor each item, oldest first, for as long as it returns true. */
    abstract void visit(Visitor visitor);

    /** See {@link WorkQueue#isEmpty}. Takes no lock. */
    abstract boolean isEmpty();

    /** How many items could be taken now. */
    int available() {
        return size();
    }

    /** See {@link WorkQueue#claim}. */
    boolean claim(Object item) {
        return true;
    }

    /** See {@link WorkQueue#release}. */
    boolean release(Object item) {
        return false;
    }

    /** See {@link WorkQueue#waitingForKeyOf}. */
    int waitingForKeyOf(Object item) {
        return 0;
    }

    /** One occurrence of an item in the queue. The same object may be queued more than once. */
    public interface Entry {
        Object item();
    }

    interface Visitor {
        boolean visit(Object item, long stamp);
    }

    /** The producers' end, and the fields that its lock guards. */
    abstract static class TailLock extends PositionLock {
        long headSeen;
        long counted;
        int peak;

        /** Below this size, an offer sets no new peak and is sure of room. */
        int fastPathLimit;

        abstract void write(long position, Object item, long stamp);
    }
}
