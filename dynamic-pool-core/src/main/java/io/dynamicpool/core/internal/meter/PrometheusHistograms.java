package io.dynamicpool.core.internal.meter;

import io.dynamicpool.core.internal.ClassNames;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.stats.Timings;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Exports wait and run time as Prometheus histograms with fixed buckets, which add up across instances.
 *
 * <p>Micrometer has no histogram that reads counts kept elsewhere, and a {@code Timer} would put its own recording on
 * the task path. So this is a collector of the Prometheus client. It gives one histogram for each timer that {@link
 * PoolMeters} has in the meter registry, with that timer's tags, so common tags and meter filters hold for it too.
 *
 * <p>Buckets are most of a scrape, so a registry with very many pools exports fewer of them. Each coarse bound is a fine
 * one too. A percentile over instances of both sorts therefore still lies in the right coarse bucket.
 */
public final class PrometheusHistograms implements AutoCloseable {

    private static final int MOST_POOLS_WITH_FINE_BOUNDS = 500;

    private static final long[] COARSE_MICROS = {25_000, 500_000, 10_000_000};

    /** Each is a bound of the pools' own finer buckets, so the counts are exact. */
    private static final long[] FINE_MICROS = {
        100,
        500,
        1_000,
        2_500,
        5_000,
        10_000,
        25_000,
        50_000,
        100_000,
        250_000,
        500_000,
        1_000_000,
        2_500_000,
        5_000_000,
        10_000_000,
        25_000_000,
        50_000_000,
        100_000_000,
        500_000_000
    };

    /** The histograms of one time, for all pools that have it. */
    record Family(String name, String help, List<Histogram> histograms) {}

    /** @param countsUpTo by each bound in seconds, rising to infinity, the number of times up to it */
    record Histogram(Map<String, String> labels, Map<Double, Long> countsUpTo, long count, double seconds) {}

    private final Runnable unregister;
    private volatile boolean alwaysFine;

    /**
     * Exports the histograms until it is closed.
     *
     * @param clientRegistry what the meter registry's {@code getPrometheusRegistry} returns, in either client's type
     */
    public PrometheusHistograms(PoolRegistry pools, MeterRegistry meters, Object clientRegistry) {
        Supplier<List<Family>> families = () -> collect(pools, meters);
        unregister = ClassNames.isOrExtends(clientRegistry.getClass(), "io.prometheus.client.CollectorRegistry")
                ? SimpleclientHistograms.register(clientRegistry, families)
                : SnapshotHistograms.register(clientRegistry, families);
    }

    /** Whether the fine buckets are exported however many pools there are. */
    public void setAlwaysFine(boolean alwaysFine) {
        this.alwaysFine = alwaysFine;
    }

    private List<Family> collect(PoolRegistry pools, MeterRegistry meters) {
        List<Family> families = new ArrayList<>();
        for (TaskTime taskTime : TaskTime.values()) {
            List<Histogram> histograms = new ArrayList<>();
            Collection<FunctionTimer> timers = meters.find(taskTime.meterName()).functionTimers();
            long[] bounds = alwaysFine || timers.size() <= MOST_POOLS_WITH_FINE_BOUNDS ? FINE_MICROS : COARSE_MICROS;
            for (FunctionTimer timer : timers) {
                List<Tag> tags = timer.getId().getConventionTags(meters.config().namingConvention());
                Optional.ofNullable(timer.getId().getTag(PoolMeters.ID_TAG))
                        .flatMap(pools::find)
                        .flatMap(pool -> taskTime.read(pool.pool()))
                        .ifPresent(times -> histograms.add(histogram(times, bounds, tags)));
            }
            if (!histograms.isEmpty()) {
                String name = taskTime.meterName().replaceAll("[.-]", "_") + "_duration_seconds";
                families.add(new Family(name, taskTime.description(), histograms));
            }
        }
        return families;
    }

    private static Histogram histogram(Timings times, long[] boundsMicros, List<Tag> tags) {
        Map<Double, Long> countsUpTo = new LinkedHashMap<>();
        for (long micros : boundsMicros) {
            countsUpTo.put(micros / 1e6, times.countUpTo(Duration.of(micros, ChronoUnit.MICROS)));
        }
        countsUpTo.put(Double.POSITIVE_INFINITY, times.count());
        Map<String, String> labels = new LinkedHashMap<>();
        tags.forEach(tag -> labels.put(tag.getKey(), tag.getValue()));
        return new Histogram(labels, countsUpTo, times.count(), times.totalNanos() / 1e9);
    }

    @Override
    public void close() {
        unregister.run();
    }
}
