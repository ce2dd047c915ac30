package io.dynamicpool.core.internal.stats;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/**
 * A small histogram of durations, for each task name. It has 16 buckets for each power of ten, and allocates them 16 at
 * a time as they are used: about 0.5 KB for most tasks, and never over 2.5 KB. Thread-safe and lock-free.
 */
final class CoarseHistogram {

    static final int WIDTH = 4;
    private static final int PAGE = 16;
    private static final int PAGES = Buckets.COUNT / WIDTH / PAGE + 1;

    private final AtomicReferenceArray<@Nullable AtomicLongArray> pages = new AtomicReferenceArray<>(PAGES);
    private final DoubleAdder totalNanos = new DoubleAdder();

    void record(long nanos, int weight) {
        add(Buckets.of(nanos, WIDTH), weight);
        totalNanos.add((double) Math.max(nanos, 0) * weight);
    }

    private void add(int bucket, long count) {
        AtomicLongArray page;
        while ((page = pages.get(bucket / PAGE)) == null) {
            pages.compareAndSet(bucket / PAGE, null, new AtomicLongArray(PAGE));
        }
        page.addAndGet(bucket % PAGE, count);
    }

    void moveTo(CoarseHistogram other) {
        for (int bucket = 0; bucket < PAGES * PAGE; bucket++) {
            AtomicLongArray page = pages.get(bucket / PAGE);
            if (page != null && page.get(bucket % PAGE) > 0) {
                other.add(bucket, page.getAndSet(bucket % PAGE, 0));
            }
        }
        other.totalNanos.add(totalNanos.sumThenReset());
    }

    Timings read() {
        long[] copy = new long[PAGES * PAGE];
        Arrays.setAll(copy, bucket -> {
            AtomicLongArray page = pages.get(bucket / PAGE);
            return page == null ? 0 : page.get(bucket % PAGE);
        });
        return new Timings(copy, 0, WIDTH, totalNanos.sum());
    }
}
