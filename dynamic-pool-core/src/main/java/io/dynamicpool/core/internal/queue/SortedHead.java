package io.dynamicpool.core.internal.queue;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The consumers' end of a {@link SortedStorage}: the fields that change with every take, which this lock guards. */
class SortedHead extends PositionLock {

    static final long NOT_EMPTY = -1;

    /** The number of items fetched so far if none is available, else {@link #NOT_EMPTY}. Read without the lock. */
    volatile long emptyUpTo;

    // The items that have been sorted in, in the order of arrival.
    @Nullable
    SortedItem oldest;

    @Nullable
    SortedItem newest;

    /** A field, so that an OutOfMemoryError part-way through a chain loses none of it. */
    @Nullable
    SortedItem unsorted;

    /** Neither this available item nor any before it matches {@link #lastTest}. */
    @Nullable
    SortedItem lastKept;

    @Nullable
    Predicate<Object> lastTest;

    long fetched;
    long departures;
    boolean wasLarge;

    /** See {@link Padding}. */
    @SuppressWarnings("unused")
    static SortedHead padded() {
        return new SortedHead() {
            long q1, q2, q3, q4, q5, q6, q7;
        };
    }
}
