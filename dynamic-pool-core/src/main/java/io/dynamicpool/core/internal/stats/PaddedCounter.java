package io.dynamicpool.core.internal.stats;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A counter that each task may increment. A {@code LongAdder} is not padded until two threads contend for it, so the
 * garbage collector can move it into the cache line of an object that the workers read for each task. That made a
 * dispatch take over twice as long. Each thread uses one of a few cells, which have a cache line each.
 */
public final class PaddedCounter {

    private static final int CELLS = 4;
    private static final int LONGS_PER_LINE = 8;

    private final AtomicLongArray cells = new AtomicLongArray((CELLS + 1) * LONGS_PER_LINE);

    @SuppressWarnings("deprecation") // Thread.threadId() is not in Java 17
    public void increment() {
        cells.getAndIncrement(indexOf((int) Thread.currentThread().getId() & (CELLS - 1)));
    }

    public long sum() {
        long sum = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            sum += cells.get(indexOf(cell));
        }
        return sum;
    }

    private static int indexOf(int cell) {
        return (cell + 1) * LONGS_PER_LINE;
    }
}
