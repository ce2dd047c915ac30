package io.dynamicpool.core.internal.history;

import io.dynamicpool.core.internal.pool.CapEffects;
import io.dynamicpool.core.internal.watch.PoolSnapshot;
import io.dynamicpool.core.pool.Figure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * One pool's points. Samples are merged into the newest point, which is replaced each time until it spans
 * {@code SHORTEST}. So half an hour takes a bounded number of points at any sampling interval, and no burst is lost.
 */
final class PoolHistory {
    /** A little under the default interval, so that a sample that comes early still fills a point. */
    private static final Duration SHORTEST = Duration.ofMillis(4_500);

    private static final int MOST_POINTS = (int) History.LENGTH.dividedBy(SHORTEST) + 1;
    private static final List<Series> SERIES = List.of(Series.values());

    private final Deque<Point> points = new ArrayDeque<>();
    private Step step = new Step();
    private boolean newestIsOpen;

    /** As of the last sample with rejections. Only their counts are kept, as the histograms are large. */
    private long rejectedByCaps;

    private long otherRejected;

    synchronized void add(PoolSnapshot snapshot) {
        step.add(snapshot);
        if (snapshot.increase(Figure.REJECTED) > 0) {
            CapEffects caps = snapshot.pool().pool().capEffects();
            step.addRejections(caps.rejected() > rejectedByCaps, caps.otherRejected() > otherRejected);
            rejectedByCaps = caps.rejected();
            otherRejected = caps.otherRejected();
        }
        float[] values = new float[SERIES.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = SERIES.get(i).of(step);
        }
        if (newestIsOpen) {
            points.removeLast();
        }
        Instant now = snapshot.time().instant();
        // If the wall clock was set back, remove the points that are now in the future, to keep the order.
        while (!points.isEmpty() && points.getLast().time().toEpochMilli() >= now.toEpochMilli()) {
            points.removeLast();
        }
        points.addLast(new Point(now.toEpochMilli(), values, step.rejectedOnlyByCaps()));
        Instant oldest = now.minus(History.LENGTH);
        while (points.size() > MOST_POINTS || points.getFirst().time().isBefore(oldest)) {
            points.removeFirst();
        }
        newestIsOpen = step.span().compareTo(SHORTEST) < 0;
        if (!newestIsOpen) {
            step = new Step();
        }
    }

    synchronized List<Point> points() {
        return List.copyOf(points);
    }
}
