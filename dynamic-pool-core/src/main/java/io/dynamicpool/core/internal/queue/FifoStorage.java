package io.dynamicpool.core.internal.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * First-in-first-out storage.
 *
 * <p>Items are kept in linked {@link Segment}s, so memory use depends on the size and not on the capacity. Each item
 * has a number, which is the tail's position when it arrived. A removal from the middle only empties its slot; see
 * {@link FifoHead}.
 *
 * <p>The tail's lock guards the slots at and above the tail, and the head's lock those below it. Moving the tail
 * transfers a slot from one lock to the other. The head caches the tail's position, and reads it again only when the
 * cached value says that there is no item.
 */
final class FifoStorage extends QueueStorage {

    private final Tail tail;
    private final FifoHead head;

    // Guarded by the head's lock. No item with a number below keptBelow matches lastTest.
    private @Nullable Predicate<Object> lastTest;
    private long keptBelow;

    FifoStorage(int capacity) {
        this(Tail.padded(), capacity);
    }

    private FifoStorage(Tail tail, int capacity) {
        this(tail, FifoHead.padded(tail.segment), capacity);
    }

    private FifoStorage(Tail tail, FifoHead head, int capacity) {
        super(tail, head, capacity);
        this.tail = tail;
        this.head = head;
        QueuedFuture.remember(this, 0); // now, since a class whose initialiser runs out of memory stays unusable
    }

    @Override
    @Nullable
    Object poll(Waiter waiter) {
        FifoHead end = head;
        long position = end.lock();
        try {
            if (position >= end.tailSeen && position >= (end.tailSeen = tail.position())) {
                end.skipEmptySlots(end.tailSeen);
                return null;
            }
            Object item = end.take(waiter);
            position++;
            return item;
        } finally {
            end.word = position << 1;
        }
    }

    @Override
    @Nullable
    Object offerOrDisplace(Object item, long stamp, Predicate<Object> mayDisplace) {
        long departures = head.lock();
        long end = tail.lock();
        try {
            boolean room = hasRoom(end, capacity());
            FifoHead.Walk walk = room || isClosed() ? null : oldestMatching(mayDisplace, end);
            if (!room && walk == null) {
                return WorkQueue.NOT_ADDED;
            }
            tail.write(end, item, stamp);
            end++;
            if (walk == null) {
                return null;
            }
            departures++;
            Object displaced = walk.remove();
            head.compactIfSparse(end - departures, end);
            return displaced;
        } finally {
            // Move the tail first and unlock it last, so that the queue never appears empty or too large.
            tail.move(end);
            head.unlock(departures);
            tail.unlock(end);
        }
    }

    private FifoHead.@Nullable Walk oldestMatching(Predicate<Object> mayDisplace, long end) {
        if (mayDisplace != lastTest) {
            lastTest = mayDisplace;
            keptBelow = 0;
        }
        FifoHead.Walk walk = head.walkFrom(keptBelow, end);
        while (walk.next()) {
            keptBelow = walk.number();
            if (mayDisplace.test(walk.item())) {
                return walk;
            }
        }
        keptBelow = end;
        return null;
    }

    @Override
    int drain(Consumer<Object> sink, int most) {
        long first = head.lock();
        long departures = first;
        boolean tailLocked = false;
        long end = tail.position();
        try {
            // The sink is user code, and runs with the tail unlocked. Repeat until no new item has arrived.
            while (true) {
                for (FifoHead.Walk walk = head.walk(end); departures - first < most && walk.next(); departures++) {
                    sink.accept(walk.item());
                    walk.remove();
                }
                head.skipEmptySlots(end);
                end = tail.lock();
                if (departures == end || departures - first == most) {
                    tailLocked = true;
                    return (int) (departures - first);
                }
                tail.unlock(end);
            }
        } finally {
            head.unlock(departures);
            if (tailLocked) {
                tail.unlock(end);
            }
        }
    }

    @Override
    boolean removeFirst(Predicate<Object> matches) {
        long departures = head.lock();
        try {
            long end = tail.position();
            for (FifoHead.Walk walk = head.walk(end); walk.next(); ) {
                if (matches.test(walk.item())) {
                    walk.remove();
                    departures++;
                    head.compactIfSparse(walk);
                    head.compactIfSparse(end - departures, end);
                    return true;
                }
            }
            return false;
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    boolean remove(QueuedFuture<?> future) {
        long departures = head.lock();
        try {
            long end = tail.position();
            long number = future.number;
            FifoHead.Walk walk = number < end ? head.walkFrom(number, number + 1) : null;
            if (walk == null || !walk.next() || ElementHolder.elementOf(walk.item()) != future) {
                return false;
            }
            walk.remove();
            departures++;
            head.compactIfSparse(end - departures, end);
            return true;
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    void removeIf(Visitor takes) {
        long departures = head.lock();
        try {
            long end = tail.position();
            for (FifoHead.Walk walk = head.walk(end); walk.next(); ) {
                if (takes.visit(walk.item(), walk.stamp())) {
                    walk.remove();
                    departures++;
                }
            }
            head.compactIfSparse(end - departures, end);
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    boolean remove(List<Entry> entries) {
        long first = head.lock();
        long departures = first;
        try {
            long end = tail.position();
            for (Entry entry : entries) {
                long number = ((Numbered) entry).number;
                FifoHead.Walk walk = head.walkFrom(number, number + 1);
                if (walk.next()) {
                    walk.remove();
                    departures++;
                }
            }
            head.compactIfSparse(end - departures, end);
            return departures > first;
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    List<Entry> entries() {
        long departures = head.lock();
        try {
            long end = tail.position();
            List<Entry> entries = new ArrayList<>((int) (end - departures));
            for (FifoHead.Walk walk = head.walk(end); walk.next(); ) {
                entries.add(new Numbered(walk.item(), walk.number()));
            }
            return entries;
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    void visit(Visitor visitor) {
        long departures = head.lock();
        try {
            FifoHead.Walk walk = head.walk(tail.position());
            boolean more = true;
            while (more && walk.next()) {
                more = visitor.visit(walk.item(), walk.stamp());
            }
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    @Nullable
    Object peek() {
        long departures = head.lock();
        try {
            FifoHead.Walk walk = head.walk(tail.position());
            return walk.next() ? walk.item() : null;
        } finally {
            head.unlock(departures);
        }
    }

    @Override
    boolean isEmpty() {
        return head.position() >= tail.position();
    }

    private record Numbered(Object item, long number) implements Entry {}

    private static class Tail extends TailLock {
        /** Starts with no slots, so that a queue that is never used costs none. */
        Segment segment = new Segment(0, 0, null);

        /** See {@link Padding}. */
        @SuppressWarnings("unused")
        static Tail padded() {
            return new Tail() {
                long q1, q2, q3, q4, q5, q6, q7;
            };
        }

        @Override
        void write(long position, Object item, long stamp) {
            QueuedFuture.remember(item, position);
            Segment last = segment;
            if (position == last.end) {
                last = new Segment(Segment.SLOTS, position + Segment.SLOTS, null);
                segment.next = last;
                segment = last;
            }
            int slot = (int) position & (Segment.SLOTS - 1);
            last.items[slot] = item;
            last.stamps[slot] = stamp;
        }
    }
}
