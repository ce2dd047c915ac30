package io.dynamicpool.spring.internal.watch;

import static io.dynamicpool.spring.internal.refresh.SourceStatus.DocumentState.MISSING;
import static io.dynamicpool.spring.internal.refresh.SourceStatus.DocumentState.REFUSED;

import io.dynamicpool.core.internal.meter.PoolMeters;
import io.dynamicpool.core.internal.meter.TaskMeters;
import io.dynamicpool.core.internal.meter.ThreadMeters;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.spring.internal.document.Monitor.CollectType;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import io.dynamicpool.spring.internal.watch.notice.Deliveries;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import lombok.RequiredArgsConstructor;

/**
 * Binds the meters of the source, edits, drift and notices, and those of pools and threads while {@code monitor.collect-types}
 * asks for them.
 */
@RequiredArgsConstructor
final class WatchMeters implements MeterBinder, MeterSwitch {

    private final PoolMeters pools;
    private final ThreadMeters threads;
    private final TaskMeters tasks;
    private final PoolRegistry registry;
    private final SourceFollower follower;
    private final Channels channels;
    private final Tags tags;
    private final List<MeterRegistry> registries = new ArrayList<>();
    private Set<CollectType> types = Set.of();

    @Override
    public synchronized void bindTo(MeterRegistry meters) {
        registries.add(meters);
        String drift = "Pools that run on something other than what a restart would give them";
        new Group<>(meters, tags, registry)
                .gauge("drift.pools", drift, all -> all.drift().size())
                .gauge("overrides", "Keys that have an override, in all pools", WatchMeters::overrides);
        if (follower.status().isPresent()) {
            new Group<>(meters, tags, follower)
                    .gauge("source.connected", "1 while the source can be reached", read(s -> s.isConnected() ? 1 : 0))
                    .gauge("source.revision", "A hash of the document that is in force", read(SourceStatus::revision))
                    .gauge("source.refused", "1 while the source's latest document is refused", is(REFUSED))
                    .gauge("source.missing", "1 while the source has no document", is(MISSING))
                    .counter(
                            "edits.applied", "Documents from the source that were applied", read(SourceStatus::applied))
                    .counter(
                            "edits.refused",
                            "Documents from the source that were refused",
                            read(SourceStatus::refused));
        }
        channels.observe((name, deliveries) -> {
            Tags ofChannel = tags.and("channel", name);
            if (meters.find(PoolMeters.PREFIX + "notices.sent").tags(ofChannel).meter() == null) {
                new Group<>(meters, ofChannel, deliveries)
                        .counter("notices.sent", "Notices that a channel took", Deliveries::sent)
                        .counter("notices.failed", "Tries to send a notice that failed", Deliveries::failed)
                        .counter("notices.dropped", "Notices that were given up", Deliveries::dropped);
            }
        });
        follow(types);
    }

    @Override
    public synchronized void follow(Set<CollectType> wanted) {
        types = wanted;
        tasks.bindTo(types.contains(CollectType.TASK_METERS) ? registries : List.of());
        if (types.contains(CollectType.MICROMETER)) {
            for (MeterRegistry meters : registries) {
                pools.bindTo(meters);
                threads.bindTo(meters);
            }
        } else {
            pools.close();
            threads.close();
        }
    }

    private static double overrides(PoolRegistry registry) {
        return registry.list().stream()
                .mapToInt(pool -> pool.layers().get(Layer.OVERRIDE).keys().size())
                .sum();
    }

    private static ToDoubleFunction<SourceFollower> is(SourceStatus.DocumentState state) {
        return read(status -> status.document() == state ? 1 : 0);
    }

    private static ToDoubleFunction<SourceFollower> read(ToDoubleFunction<SourceStatus> figure) {
        return source -> figure.applyAsDouble(source.status().orElseThrow());
    }

    /** Registers meters that read one object and have the same tags. */
    private record Group<T>(MeterRegistry meters, Tags tags, T owner) {

        Group<T> gauge(String name, String description, ToDoubleFunction<T> value) {
            Gauge.builder(PoolMeters.PREFIX + name, owner, value)
                    .description(description)
                    .tags(tags)
                    .register(meters);
            return this;
        }

        Group<T> counter(String name, String description, ToDoubleFunction<T> count) {
            FunctionCounter.builder(PoolMeters.PREFIX + name, owner, count)
                    .description(description)
                    .tags(tags)
                    .register(meters);
            return this;
        }
    }
}
