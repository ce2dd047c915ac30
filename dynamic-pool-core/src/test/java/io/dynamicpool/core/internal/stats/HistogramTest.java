package io.dynamicpool.core.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HistogramTest {

    private final Histogram histogram = new Histogram();

    @Test
    void percentilesAreWithinFivePerCentFromNanosecondsToHours() {
        long[] sorted = new Random(1)
                .doubles(50_000, 1.5, 13.5)
                .mapToLong(exponent -> (long) Math.pow(10, exponent))
                .sorted()
                .toArray();
        for (long nanos : sorted) {
            histogram.record(nanos, 1);
        }
        Timings timings = histogram.read();

        for (int permille = 1; permille <= 1000; permille++) {
            assertThat(timings.percentile(permille / 1000.0).orElseThrow().toNanos())
                    .isCloseTo(sorted[permille * 50 - 1], withinPercentage(5));
        }
    }

    @Test
    void roundLimitsAreCountedExactly() {
        Duration limit = Duration.ofMillis(250);
        histogram.record(limit.toNanos(), 1);
        histogram.record(limit.toNanos() + 1, 32);

        assertThat(histogram.read().countUpTo(limit)).isEqualTo(1);
        assertThat(histogram.read().count()).isEqualTo(33);
    }

    @Test
    void theDifferenceOfTwoReadingsIsWhatCameBetween() {
        assertThat(histogram.read().percentile(0.5)).isEmpty();
        histogram.record(1_000_000_000, 5);
        Timings earlier = histogram.read();
        histogram.record(1000, 2);

        assertThat(histogram.read().since(earlier).mean()).contains(Duration.ofNanos(1000));
    }

    @Test
    void theSumOfSentCountsIsOneHistogramOfAllTasks() {
        Histogram all = new Histogram();
        List<Timings.Counts> sent = new ArrayList<>(List.of(Timings.NONE.counts()));
        for (int tasks : new int[] {200, 70_000, 1, 300}) {
            Histogram one = new Histogram();
            for (Histogram each : List.of(one, all)) {
                each.record(tasks * 1000L, tasks);
                each.record(250_000, 1);
            }
            sent.add(one.read().counts());
        }

        assertThat(Timings.Counts.sum(sent).counts()).isEqualTo(all.read().counts());
        assertThat(Timings.Counts.sum(List.of()).count()).isZero();
    }

    @Test
    void takesTimesBeyondBothEnds() {
        histogram.record(-3, 1);
        histogram.record(Long.MAX_VALUE, 32);

        assertThat(histogram.read().count()).isEqualTo(33);
        assertThat(histogram.read().totalNanos()).isPositive();
    }
}
