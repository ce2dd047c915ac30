package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.spring.internal.link.Report;
import java.util.Map;

/** What a pool did, as sums that can be added over instances and over time. */
public record Tally(double tasks, double completed, double rejected, double failed, double waits, double waitMillis) {
    public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0);

    static Tally of(Report.Interval interval) {
        Map<String, Long> counts = interval.counts();
        long completed = counts.getOrDefault("completed", 0L);
        long rejected = counts.getOrDefault("rejected", 0L);
        long waits = interval.waits().timings().count();
        return new Tally(
                (double) counts.getOrDefault("submitted", completed + rejected),
                (double) completed,
                (double) rejected,
                (double) counts.getOrDefault("failed", 0L),
                (double) waits,
                interval.waits().totalNanos() / 1e6);
    }

    public Tally plus(Tally other) {
        return new Tally(
                tasks + other.tasks,
                completed + other.completed,
                rejected + other.rejected,
                failed + other.failed,
                waits + other.waits,
                waitMillis + other.waitMillis);
    }

    public Tally times(double factor) {
        return new Tally(
                tasks * factor,
                completed * factor,
                rejected * factor,
                failed * factor,
                waits * factor,
                waitMillis * factor);
    }
}
