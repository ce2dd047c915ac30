package io.dynamicpool.core.internal.meter;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.watch.PoolSnapshot;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;

/** One pool's meters in one meter registry. Micrometer holds it weakly, so its owner must hold it. */
@RequiredArgsConstructor
final class MeteredPool {

    final ManagedPool pool;
    private final MeterRegistry registry;
    private final Tags tags;
    final RecentPeaks peaks = new RecentPeaks();
    private final Set<MeterSpec> absent = EnumSet.allOf(MeterSpec.class);
    private final Map<MeterSpec, Meter> added = new EnumMap<>(MeterSpec.class);
    private final Set<TaskTime> absentTimers = EnumSet.allOf(TaskTime.class);
    private final List<TaskTimer> timers = new ArrayList<>();

    void onSnapshot(PoolSnapshot snapshot) {
        snapshot.peaks().ifPresent(taken -> peaks.add(taken, snapshot.time()));
        addMeters();
    }

    /** Registers the missing meters for which the pool now has values. */
    synchronized void addMeters() {
        for (Iterator<MeterSpec> specs = absent.iterator(); specs.hasNext(); ) {
            MeterSpec spec = specs.next();
            if (!Double.isNaN(spec.read(this))) {
                specs.remove();
                added.put(spec, spec.register(this, tags, registry));
            }
        }
        timers.forEach(TaskTimer::replaceInStatsd);
        for (TaskTime taskTime : TaskTime.values()) {
            if (absentTimers.contains(taskTime) && taskTime.isAvailableFrom(pool)) {
                absentTimers.remove(taskTime);
                timers.add(new TaskTimer(taskTime, pool, registry, tags));
            }
        }
    }

    /** As {@link #addMeters}, and removes the meters for which the pool no longer has values. */
    synchronized void updateMeters() {
        for (MeterSpec spec : List.copyOf(added.keySet())) {
            if (Double.isNaN(spec.read(this))) {
                registry.remove(added.remove(spec));
                absent.add(spec);
            }
        }
        addMeters();
    }

    synchronized void removeMeters() {
        absent.clear();
        added.values().forEach(registry::remove);
        added.clear();
        absentTimers.clear();
        timers.forEach(TaskTimer::remove);
        timers.clear();
    }
}
