package io.dynamicpool.core.internal.stats;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An immutable snapshot of a {@link Histogram}. Use {@link #since} for the interval between two snapshots. */
public final class Timings {

    public static final Timings NONE = new Timings(new long[0], 0, 1, 0);

    /** The buckets from {@link #first} on, without the empty ones at either end. */
    private final long[] counts;

    private final int first;

    /** How many {@link Buckets} are joined into one. Only timings of one width can be added or subtracted. */
    private final int width;

    private final long count;
    private final double totalNanos;

    /** Takes over the array. */
    Timings(long[] counts, int first, int width, double totalNanos) {
        int from = 0;
        int to = counts.length;
        while (from < to && counts[from] == 0) {
            from++;
        }
        while (from < to && counts[to - 1] == 0) {
            to--;
        }
        this.counts = to - from == counts.length ? counts : Arrays.copyOfRange(counts, from, to);
        this.first = first + from;
        this.width = width;
        long sum = 0;
        for (long each : this.counts) {
            sum += each;
        }
        this.count = sum;
        this.totalNanos = totalNanos;
    }

    /** The number of tasks. It is an estimate for periods in which only a sample of the tasks was timed. */
    public long count() {
        return count;
    }

    public double totalNanos() {
        return totalNanos;
    }

    /** How many took no longer than the limit; exact where that is 1, 2, 2.5 or 5 times a power of ten. */
    public long countUpTo(Duration limit) {
        int buckets = Buckets.of(limit.toNanos(), width) + 1 - first;
        return Arrays.stream(counts).limit(Math.max(0, buckets)).sum();
    }

    public Optional<Duration> mean() {
        return count == 0 ? Optional.empty() : Optional.of(Duration.ofNanos(Math.round(totalNanos / count)));
    }

    /**
     * The duration that this fraction (0 to 1) of the tasks did not exceed: within 3.2% for a pool, and 12.5% for a
     * task name. Empty if there were none.
     */
    public Optional<Duration> percentile(double fraction) {
        long rank = Math.max(1, (long) Math.ceil(fraction * count));
        for (int bucket = 0; bucket < counts.length; bucket++) {
            rank -= counts[bucket];
            if (rank <= 0) {
                return Optional.of(Duration.ofNanos(Buckets.middle(first + bucket, width)));
            }
        }
        return Optional.empty();
    }

    /** The tasks of this span and another. */
    public Timings plus(Timings other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        return add(other, 1);
    }

    private Timings add(Timings other, int sign) {
        int from = Math.min(first, other.first);
        long[] sum = new long[Math.max(first + counts.length, other.first + other.counts.length) - from];
        System.arraycopy(counts, 0, sum, first - from, counts.length);
        for (int i = 0; i < other.counts.length; i++) {
            sum[other.first - from + i] += sign * other.counts[i];
        }
        return new Timings(sum, from, width, totalNanos + sign * other.totalNanos);
    }

    /** The variance divided by the squared mean: 0 if all durations are equal. */
    public double variability() {
        double sum = 0;
        double squares = 0;
        for (int bucket = 0; bucket < counts.length; bucket++) {
            double time = (double) Buckets.middle(first + bucket, width);
            sum += counts[bucket] * time;
            squares += counts[bucket] * time * time;
        }
        return sum == 0 ? 0 : Math.max(0, squares * count / (sum * sum) - 1);
    }

    public Timings since(Timings earlier) {
        if (count == earlier.count) {
            return NONE;
        }
        return earlier.count == 0 ? this : add(earlier, -1);
    }

    /**
     * Timings as plain numbers, to send to another JVM.
     *
     * @param first the bucket that the first count is for
     * @param coarse whether the buckets are those of a task name
     */
    public record Counts(int first, List<Long> counts, boolean coarse, double totalNanos) {
        private static final long MOST_IN_A_BUCKET = 1_000_000_000_000L;

        /** @throws IllegalArgumentException if no histogram has such numbers */
        public Counts {
            counts = new PackedCounts(counts, MOST_IN_A_BUCKET);
            int buckets = coarse ? (Buckets.COUNT - 1) / CoarseHistogram.WIDTH + 1 : Buckets.COUNT;
            if (first < 0 || first > buckets - counts.size() || !(totalNanos >= 0 && totalNanos < 1e30)) {
                throw new IllegalArgumentException("These are not the counts of a histogram");
            }
        }

        public Timings timings() {
            return sum(List.of(this));
        }

        /** The tasks of all these, which must be equally coarse. It makes one array, however many they are. */
        public static Timings sum(List<Counts> all) {
            int from = Buckets.COUNT;
            int to = 0;
            for (Counts each : all) {
                if (!each.counts.isEmpty()) {
                    from = Math.min(from, each.first);
                    to = Math.max(to, each.first + each.counts.size());
                }
            }
            if (to == 0) {
                return NONE;
            }
            long[] sum = new long[to - from];
            double nanos = 0;
            int width = 1;
            for (Counts each : all) {
                if (!each.counts.isEmpty()) {
                    ((PackedCounts) each.counts).addTo(sum, each.first - from);
                    nanos += each.totalNanos;
                    width = each.coarse ? CoarseHistogram.WIDTH : 1;
                }
            }
            return new Timings(sum, from, width, nanos);
        }
    }

    public Counts counts() {
        // Counts that were read while a task was recorded can make a difference negative.
        List<Long> positive =
                Arrays.stream(counts).map(each -> Math.max(0, each)).boxed().toList();
        return new Counts(counts.length == 0 ? 0 : first, positive, width > 1, Math.max(0, totalNanos));
    }
}
