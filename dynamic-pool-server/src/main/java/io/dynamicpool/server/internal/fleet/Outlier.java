package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.spring.internal.endpoint.Columns;
import io.dynamicpool.spring.internal.link.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The instance on which a pool does far worse than on the others.
 *
 * @param others the median of the other instances
 */
public record Outlier(String instance, String address, String figure, double value, double others) {
    private static final double FACTOR = 3;

    /** The most serious first. */
    private static final List<Figure> FIGURES = List.of(
            new Figure("rejected", 0.5, interval -> rate(interval, "rejected")),
            new Figure("failed", 0.5, interval -> rate(interval, "failed")),
            new Figure("waitP99", 20, interval -> p99(interval.waits())),
            new Figure("runP99", 20, interval -> p99(interval.runs())));

    /** @param leastDifference the least that matters: per second, or in milliseconds */
    private record Figure(String name, double leastDifference, Function<Report.Interval, Optional<Double>> reader) {}

    private record Measured(Instance instance, double value) {}

    public static Optional<Outlier> of(FleetPool pool) {
        return FIGURES.stream().flatMap(figure -> in(pool, figure).stream()).findFirst();
    }

    private static Optional<Outlier> in(FleetPool pool, Figure figure) {
        List<Measured> sorted = new ArrayList<>();
        for (FleetPool.Member member : pool.members()) {
            Optional.ofNullable(member.pool().interval())
                    .flatMap(figure.reader)
                    .ifPresent(value -> sorted.add(new Measured(
                            member.instance(), Columns.rounded(value).doubleValue())));
        }
        if (sorted.size() < 2) {
            return Optional.empty();
        }
        sorted.sort(Comparator.comparingDouble(Measured::value));
        Instance instance = sorted.getLast().instance;
        double worst = sorted.getLast().value;
        double median = sorted.get((sorted.size() - 1) / 2).value;
        return worst > FACTOR * median && worst - median >= figure.leastDifference
                ? Optional.of(new Outlier(instance.id(), instance.address(), figure.name, worst, median))
                : Optional.empty();
    }

    private static Optional<Double> rate(Report.Interval interval, String count) {
        return Optional.ofNullable(interval.counts().get(count)).map(tasks -> tasks / interval.seconds());
    }

    private static Optional<Double> p99(Timings.Counts histogram) {
        return histogram.timings().percentile(0.99).map(time -> time.toNanos() / 1e6);
    }
}
