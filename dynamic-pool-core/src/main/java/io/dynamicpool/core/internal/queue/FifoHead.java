package io.dynamicpool.core.internal.queue;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The consumers' end of a {@link FifoStorage}, and the slots below the tail. Every method requires this lock. A
 * parameter named {@code end} is a position that the tail has reached; no slot at or above it is read.
 *
 * <p>A removed item leaves an empty slot, which the head skips. Once such slots outnumber the items, the items are
 * copied into new segments, where they keep their numbers. So a removal takes constant time on average.
 */
class FifoHead extends PositionLock {

    /** Fewer empty slots than this are not worth a copy. */
    private static final int TOLERATED_EMPTY_SLOTS = 2 * Segment.SLOTS;

    long tailSeen;
    private Segment segment;
    private int slot;
    private long emptySlots;

    /** Where the latest search by number ended, since the next is usually for a later item nearby. */
    private @Nullable Segment lastFound;

    private FifoHead(Segment first) {
        this.segment = first;
    }

    /** See {@link Padding}. */
    @SuppressWarnings("unused")
    static FifoHead padded(Segment first) {
        return new FifoHead(first) {
            long q1, q2, q3, q4, q5, q6, q7;
        };
    }

    /** Removes the oldest item. There must be one. */
    Object take(Waiter waiter) {
        while (true) {
            Segment first = segment;
            int at = slot;
            if (at == first.items.length) {
                leaveSegment();
                continue;
            }
            Object item = first.items[at];
            slot = at + 1;
            if (item != null) {
                first.items[at] = null;
                waiter.stamp = first.stamps[at];
                return item;
            }
            emptySlots--;
        }
    }

    private void leaveSegment() {
        Segment spent = segment;
        segment = Objects.requireNonNull(spent.next);
        slot = 0;
        // Otherwise a used segment in the old generation would keep all later ones alive through young collections.
        spent.next = null;
    }

    /** Moves the head up to the oldest item. */
    void skipEmptySlots(long end) {
        // An empty slot lies ahead as long as any is counted, so there is a next segment.
        while (emptySlots > 0) {
            if (slot == segment.items.length) {
                leaveSegment();
            } else if (segment.numberOf(slot) < end && segment.items[slot] == null) {
                slot++;
                emptySlots--;
            } else {
                return;
            }
        }
    }

    Walk walk(long end) {
        skipEmptySlots(end);
        return new Walk(segment, slot, end);
    }

    /** A walk over the items whose number is at least this one. */
    Walk walkFrom(long number, long end) {
        if (number <= segment.end) {
            return new Walk(segment, Math.max(slot, segment.slotOf(number)), end);
        }
        Segment at = lastFound;
        if (at == null || at.end <= segment.end || at.numberOf(0) > number) {
            at = segment;
        }
        while (at.end < number) {
            at = Objects.requireNonNull(at.next);
        }
        lastFound = at;
        return new Walk(at, at.slotOf(number), end);
    }

    /** Keeps the memory in proportion to the number of items. */
    void compactIfSparse(long size, long end) {
        skipEmptySlots(end);
        if (emptySlots > size + TOLERATED_EMPTY_SLOTS) {
            Segment last = segment;
            while (last.end < end) {
                last = Objects.requireNonNull(last.next);
            }
            compactBefore(last);
        }
    }

    /** Keeps the cost of the next search from the head in proportion to the items that it passes. */
    void compactIfSparse(Walk fromHead) {
        if (fromHead.skipped > fromHead.seen + TOLERATED_EMPTY_SLOTS) {
            compactBefore(fromHead.at);
        }
    }

    /** Builds the new segments first, so that a lack of memory changes nothing. */
    private void compactBefore(Segment kept) {
        Segment first = kept;
        Walk walk;
        try {
            walk = new Walk(segment, slot, kept.numberOf(0));
            Segment last = null;
            for (Segment copy = copyOfNext(walk); copy != null; copy = copyOfNext(walk)) {
                copy.next = kept;
                if (last == null) {
                    first = copy;
                } else {
                    last.next = copy;
                }
                last = copy;
            }
        } catch (OutOfMemoryError e) {
            return; // the next removal tries again
        }
        if (segment != kept) {
            segment = first;
            slot = 0;
            emptySlots -= walk.skipped;
            lastFound = null;
        }
    }

    /** One segment with the walk's next items, or null if it has none. */
    private static @Nullable Segment copyOfNext(Walk walk) {
        Object[] items = new Object[Segment.SLOTS];
        long[] stamps = new long[Segment.SLOTS];
        long[] numbers = new long[Segment.SLOTS];
        int count = 0;
        for (; count < Segment.SLOTS && walk.next(); count++) {
            items[count] = walk.item();
            stamps[count] = walk.stamp();
            numbers[count] = walk.number();
        }
        if (count == 0) {
            return null;
        }
        Segment copy = new Segment(count, numbers[count - 1] + 1, Arrays.copyOf(numbers, count));
        System.arraycopy(items, 0, copy.items, 0, count);
        System.arraycopy(stamps, 0, copy.stamps, 0, count);
        return copy;
    }

    /** Goes over the items, oldest first. It stands before the first until {@link #next} is called. */
    final class Walk {
        private final long end;
        private Segment at;
        private int following;
        private long seen;
        private long skipped;

        private Walk(Segment at, int following, long end) {
            this.at = at;
            this.following = following;
            this.end = end;
        }

        boolean next() {
            while (true) {
                if (following == at.items.length) {
                    if (at.end >= end) {
                        return false;
                    }
                    at = Objects.requireNonNull(at.next);
                    following = 0;
                } else if (at.numberOf(following) >= end) {
                    return false;
                } else if (at.items[following++] == null) {
                    skipped++;
                } else {
                    seen++;
                    return true;
                }
            }
        }

        Object item() {
            return Objects.requireNonNull(at.items[following - 1]);
        }

        long stamp() {
            return at.stamps[following - 1];
        }

        long number() {
            return at.numberOf(following - 1);
        }

        /** Empties the slot, and returns what it held. The caller counts the departure. */
        Object remove() {
            Object item = item();
            at.items[following - 1] = null;
            emptySlots++;
            return item;
        }
    }
}
