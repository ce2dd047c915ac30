package io.dynamicpool.core.internal.meter;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.stats.Timings;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The timer of a pool's wait or run time, which a {@link StatsdTimer} replaces in each StatsD registry. Micrometer
 * holds it weakly, so its owner must hold it. For one thread at a time, apart from Micrometer's reads.
 */
final class TaskTimer {

    private final TaskTime taskTime;
    private final ManagedPool pool;
    private final MeterRegistry registry;
    private final Meter.Id unfilteredId;
    private final FunctionTimer timer;
    private final Set<MeterRegistry> seen = Collections.newSetFromMap(new IdentityHashMap<>(1));
    private final List<StatsdTimer> replacements = new ArrayList<>();

    /**
     * False until the timer is removed from StatsD. A poll there must read a count of 0 until then, or it would send
     * one line for every task so far.
     */
    private volatile boolean reading;

    TaskTimer(TaskTime taskTime, ManagedPool pool, MeterRegistry registry, Tags tags) {
        this.taskTime = taskTime;
        this.pool = pool;
        this.registry = registry;
        unfilteredId = new Meter.Id(taskTime.meterName(), tags, null, null, Meter.Type.TIMER);
        timer = FunctionTimer.builder(
                        taskTime.meterName(),
                        this,
                        self -> self.times().count(),
                        self -> self.times().totalNanos(),
                        TimeUnit.NANOSECONDS)
                .description(taskTime.description())
                .tags(tags)
                .register(registry);
        replaceInStatsd();
        reading = true;
    }

    private Timings times() {
        return reading ? taskTime.read(pool).orElse(Timings.NONE) : Timings.NONE;
    }

    /** To be called again from time to time, since a registry may join a composite later. */
    void replaceInStatsd() {
        for (MeterRegistry statsd : StatsdTimer.statsdRegistriesIn(registry)) {
            // A composite gives its members the id that its own filters have made.
            Meter.Id id = statsd.equals(registry) ? unfilteredId : timer.getId();
            // Null if a filter has denied the timer.
            if (seen.add(statsd) && statsd.removeByPreFilterId(id) != null) {
                replacements.add(new StatsdTimer(statsd, id, taskTime, pool));
            }
        }
    }

    void remove() {
        replacements.forEach(StatsdTimer::remove);
        registry.remove(timer);
    }
}
