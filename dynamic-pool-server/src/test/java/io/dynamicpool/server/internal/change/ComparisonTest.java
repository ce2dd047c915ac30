package io.dynamicpool.server.internal.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.fleet.Tally;
import io.dynamicpool.server.internal.store.Change;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Counts false alarms and missed harm in simulated trials of five minutes. Instances differ in load and speed, all meet
 * the same bursts, and each has pauses of its own that reject and delay tasks for up to two rounds.
 */
class ComparisonTest {
    private static final int TRIALS = 1000;
    private static final int ROUNDS = 60;

    private record Harm(double rejected, double failed, double waitMillis) {}

    private static final class Simulated {
        private final Random random;
        private final double tasks;
        private final double waitMillis;
        private final double rejected;
        private final double failed;
        private int pausedRounds;

        Simulated(Random random, double tasks, double waitMillis, double rejected, double failed) {
            this.random = random;
            this.tasks = tasks * spread(0.3);
            this.waitMillis = waitMillis * spread(0.5);
            this.rejected = rejected * spread(0.5);
            this.failed = failed * spread(0.3);
        }

        private double spread(double sigma) {
            return Math.exp(random.nextGaussian() * sigma);
        }

        Tally round(double burst, Harm harm) {
            pausedRounds = pausedRounds > 0 ? pausedRounds - 1 : random.nextDouble() < 0.01 ? 1 + random.nextInt(2) : 0;
            double pause = pausedRounds > 0 ? random.nextDouble() : 0;
            double submitted = count(tasks * burst);
            double refused = Math.min(
                    submitted, count(submitted * (rejected * burst * spread(0.5) + 0.3 * pause + harm.rejected)));
            double completed = submitted - refused;
            double wait = waitMillis * burst * spread(0.5) + 1000 * pause + harm.waitMillis;
            return new Tally(
                    submitted,
                    completed,
                    refused,
                    count(completed * (failed + harm.failed)),
                    completed,
                    completed * wait);
        }

        /** Poisson, by its normal form for large means. */
        private double count(double mean) {
            if (mean > 30) {
                return Math.max(0, Math.rint(mean + random.nextGaussian() * Math.sqrt(mean)));
            }
            int count = 0;
            for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
                count++;
            }
            return count;
        }
    }

    private static boolean isTakenBack(long seed, Harm harm) {
        Random random = new Random(seed * 7919);
        double tasks = 50 * Math.pow(100, random.nextDouble());
        double wait = 0.1 * Math.pow(1000, random.nextDouble());
        double rejected = random.nextBoolean() ? 0 : 0.02 * random.nextDouble();
        double failed = random.nextBoolean() ? 0 : 0.02 * random.nextDouble();
        int tried = 1 + random.nextInt(3);
        List<Simulated> instances = Stream.generate(() -> new Simulated(random, tasks, wait, rejected, failed))
                .limit(2L * tried + random.nextInt(10))
                .toList();
        Harm none = new Harm(0, 0, 0);
        Function<Harm, Comparison.Round> round = onTrial -> {
            double burst = random.nextDouble() < 0.05 ? 3 : 1;
            return new Comparison.Round(
                    instances.stream()
                            .limit(tried)
                            .map(each -> each.round(burst, onTrial))
                            .reduce(Tally.ZERO, Tally::plus),
                    instances.stream()
                            .skip(tried)
                            .map(each -> each.round(burst, none))
                            .reduce(Tally.ZERO, Tally::plus));
        };
        Comparison comparison = new Comparison(
                "orders",
                Stream.generate(() -> round.apply(none))
                        .limit(24)
                        .reduce(Comparison.Round::plus)
                        .orElseThrow());
        for (int i = 0; i < ROUNDS; i++) {
            comparison.add(round.apply(harm));
            if (comparison.differences().stream().anyMatch(Change.Difference::worse)) {
                return true;
            }
        }
        return false;
    }

    private static long takenBack(Harm harm) {
        long count = LongStream.range(0, TRIALS)
                .filter(seed -> isTakenBack(seed, harm))
                .count();
        System.out.println(harm + ": " + count + " of " + TRIALS + " trials were taken back");
        return count;
    }

    @Test
    void atMostOneHarmlessChangeInAHundredIsTakenBack() {
        assertThat(takenBack(new Harm(0, 0, 0))).isLessThanOrEqualTo(TRIALS / 100);
    }

    @Test
    void clearHarmIsFoundInAtLeast95TrialsOf100() {
        assertThat(Stream.of(new Harm(0.1, 0, 0), new Harm(0, 0.1, 0), new Harm(0, 0, 500))
                        .map(ComparisonTest::takenBack))
                .allMatch(count -> count >= TRIALS * 0.95);
    }

    @Test
    void aPoolThatCompletesNothingIsNotHarmless() {
        Comparison comparison = new Comparison("orders", new Comparison.Round(Tally.ZERO, Tally.ZERO));
        IntStream.range(0, 5)
                .forEach(_ -> comparison.add(
                        new Comparison.Round(new Tally(100, 0, 0, 0, 0, 0), new Tally(100, 100, 0, 0, 100, 100))));

        assertThat(comparison.hasStalled()).isTrue();
        assertThat(comparison.hasEnoughTasks()).isFalse();
    }
}
