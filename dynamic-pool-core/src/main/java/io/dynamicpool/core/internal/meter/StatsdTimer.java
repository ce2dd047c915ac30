package io.dynamicpool.core.internal.meter;

import io.dynamicpool.core.internal.ClassNames;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.stats.Timings;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * Takes the place of a {@link FunctionTimer} in a StatsD registry.
 *
 * <p>For each count of such a timer, that registry sends one line with the mean time since its last poll. This sends
 * the mean once, under the timer's name, and two counters with the names that a StatsD server gives to a timer's count
 * and sum. Times are in milliseconds, as StatsD has them. Micrometer holds it weakly, so its owner must hold it.
 */
final class StatsdTimer {

    private static final double NANOS_PER_MILLI = 1e6;

    private final MeterRegistry statsd;
    private final Supplier<Timings> times;
    private final List<Meter> meters;
    private long countAtLastMean;
    private double nanosAtLastMean;

    /** @param id the timer's, before the filters of {@code statsd} */
    StatsdTimer(MeterRegistry statsd, Meter.Id id, TaskTime taskTime, ManagedPool pool) {
        this.statsd = statsd;
        this.times = () -> taskTime.read(pool).orElse(Timings.NONE);
        ToDoubleFunction<StatsdTimer> count = self -> self.times.get().count();
        ToDoubleFunction<StatsdTimer> sum = self -> self.times.get().totalNanos() / NANOS_PER_MILLI;
        meters = List.of(
                Gauge.builder(id.getName(), this, StatsdTimer::meanSinceLastRead)
                        .description(taskTime.description() + ", as a mean in milliseconds")
                        .tags(id.getTags())
                        .register(statsd),
                statsd.more().counter(id.getName() + ".count", id.getTags(), this, count),
                statsd.more().counter(id.getName() + ".sum", id.getTags(), this, sum));
    }

    /** The registry itself if it is StatsD's, or those among the members of a composite. */
    static List<MeterRegistry> statsdRegistriesIn(MeterRegistry registry) {
        if (registry instanceof CompositeMeterRegistry composite) {
            List<MeterRegistry> found = new ArrayList<>();
            for (MeterRegistry member : List.copyOf(composite.getRegistries())) {
                found.addAll(statsdRegistriesIn(member));
            }
            return List.copyOf(found);
        }
        boolean isStatsd = ClassNames.isOrExtends(registry.getClass(), "io.micrometer.statsd.StatsdMeterRegistry");
        return isStatsd ? List.of(registry) : List.of();
    }

    /** NaN, which is not sent, if no task was timed meanwhile. */
    private synchronized double meanSinceLastRead() {
        Timings now = times.get();
        long count = now.count() - countAtLastMean;
        double nanos = now.totalNanos() - nanosAtLastMean;
        countAtLastMean = now.count();
        nanosAtLastMean = now.totalNanos();
        return count > 0 ? nanos / count / NANOS_PER_MILLI : Double.NaN;
    }

    void remove() {
        meters.forEach(statsd::remove);
    }
}
