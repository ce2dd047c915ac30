package io.dynamicpool.core.internal.alarm;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.alarm.Reporter;
import io.dynamicpool.core.internal.pool.OverdueTask;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.registry.RegistrationListener;
import io.dynamicpool.core.internal.watch.PoolSnapshot;
import io.dynamicpool.core.internal.watch.Sample;
import io.dynamicpool.core.internal.watch.SampleListener;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Drift;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.watch.Moment;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The implementation of {@code Alarms}, which documents the methods that both have. */
public final class AlarmMonitor implements SampleListener, RegistrationListener, AutoCloseable {

    private final PoolRegistry registry;
    private final NoticePublisher publisher;
    private final EditAlarms edits;
    private final ThreadAlarms threads;
    private final Supplier<Moment> clock;
    private final Map<Registration, PoolAlarms> pools = new HashMap<>();
    private volatile Supplier<Optional<SourceHealth>> source = Optional::empty;

    private volatile Predicate<Drift> expectedDrift = drift -> false;

    public AlarmMonitor(PoolRegistry registry, Supplier<Reporter> reporter, Supplier<Moment> clock) {
        this.registry = registry;
        publisher = new NoticePublisher(reporter);
        edits = new EditAlarms(registry, publisher);
        threads = new ThreadAlarms(publisher, () -> edits.defaults);
        this.clock = clock;
        registry.addListener(this);
    }

    @Override
    public void onEdit(Edit edit) {
        edits.onEdit(edit, clock.get());
    }

    public void addListener(Consumer<Notice> listener) {
        publisher.listeners.add(listener);
    }

    public void removeListener(Consumer<Notice> listener) {
        publisher.listeners.remove(listener);
    }

    /** Sets the supplier of the configuration source's health, which is checked at each sample. */
    public void watchSource(Supplier<Optional<SourceHealth>> health) {
        source = health;
    }

    /** Sets {@code notify.interval} and {@code notify.receives} for the alarms that belong to no pool. */
    public void setDefaults(StatedSettings defaults) {
        edits.defaults = PoolSettings.of("source", defaults.only(Setting.WATCHING));
    }

    /** Names the drift that is shown but raises no alarm. It is asked on the sampler's thread. */
    public void expectDrift(Predicate<Drift> expected) {
        expectedDrift = expected;
    }

    /** Sets the function that adds sizing advice to a pool's alarms. It is called on the sampler's thread. */
    public void adviseWith(Function<Registration, Optional<Message>> adviser) {
        publisher.adviser = adviser;
    }

    /** The alarms of the threads that belong to no listed pool. Add them to a scanner. */
    public ThreadAlarms threads() {
        return threads;
    }

    /** The least time before an alarm of this notice's kind and pool repeats. */
    public Duration repeatInterval(Notice notice) {
        return notice.kind() == Notice.Kind.DRIFT
                ? EditAlarms.DRIFT_REPEAT
                : notice.settings().get(Setting.NOTIFY_INTERVAL).orElse(edits.defaults.get(Setting.NOTIFY_INTERVAL));
    }

    public List<Notice> recent() {
        return publisher.recent();
    }

    public List<Notice> firing() {
        return publisher.firing();
    }

    @Override
    public void onSample(Sample sample) {
        source.get().ifPresent(health -> edits.onHealth(health, sample.time()));
        edits.onDrift(registry.drift().stream().filter(expectedDrift.negate()).toList(), sample.time());
        Set<Registration> present = new HashSet<>(registry.list());
        for (Registration pool : List.copyOf(pools.keySet())) {
            if (!present.contains(pool)) {
                PoolAlarms removed = of(pool);
                pools.remove(pool);
                removed.onRemoved(sample.time());
            }
        }
        RuntimeException failure = null;
        for (PoolSnapshot snapshot : sample.pools()) {
            try {
                of(snapshot.pool()).onSnapshot(snapshot);
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        // Rethrown for the sampler to log, only after all other pools have been checked.
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void onOverdue(Registration pool, List<OverdueTask> tasks, Moment now) {
        of(pool).onOverdue(tasks, now);
    }

    private PoolAlarms of(Registration pool) {
        return pools.computeIfAbsent(pool, added -> new PoolAlarms(added, publisher));
    }

    @Override
    public void close() {
        registry.removeListener(this);
    }
}
