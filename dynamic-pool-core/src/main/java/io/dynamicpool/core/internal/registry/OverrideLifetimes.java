package io.dynamicpool.core.internal.registry;

import static io.dynamicpool.core.internal.registry.EditLog.log;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Overrides that end by themselves. A lifetime is elapsed time, so setting the system's clock does not change it. It
 * belongs to one value of one key, and is forgotten when that override ends or changes in another way. It is kept by
 * the pool's id, because a pool that takes another's place inherits its overrides. A thread polls the time, and exists
 * only while a registered pool has a lifetime.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class OverrideLifetimes implements RegistrationListener {
    private static final long POLL_MILLIS = 200;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

    private final PoolRegistry registry;
    private final LongSupplier nanoTime;
    private final Map<Target, Lifetime> lifetimes = new ConcurrentHashMap<>();

    /** Guarded by the registry's lock. */
    private boolean polling;

    private volatile boolean closed;

    private record Target(String id, Setting<?> key) {}

    private record Lifetime(StatedSettings value, long endNanos) {
        boolean holdsFor(Registration pool) {
            return value.keysChangedFrom(pool.layers().get(Layer.OVERRIDE)).isEmpty();
        }
    }

    /**
     * Edits a pool's overrides as {@link PoolRegistry#edit} does. When the lifetime is over, the keys fall to the layers
     * below, together with {@linkplain OverrideTrials#endingWith those that need them}.
     *
     * @param keys the keys that get the lifetime even if their values stay; so does each key that the edit changes
     * @param lifetime null for none, which takes an earlier lifetime off those keys
     */
    public Edit edit(
            String id,
            List<Setting<?>> keys,
            UnaryOperator<StatedSettings> change,
            @Nullable Duration lifetime,
            Message origin) {
        return registry.computeLocked(() -> {
            if (lifetime != null) {
                // First, so that nothing is overridden if the JVM can start no more threads.
                startPolling();
            }
            StatedSettings before = overridesOf(id);
            Edit edit = registry.edit(id, Layer.OVERRIDE, change, origin);
            StatedSettings after = overridesOf(id);
            Long end = lifetime == null ? null : nanoTime.getAsLong() + lifetime.toNanos();
            Stream.concat(keys.stream(), after.keysChangedFrom(before).stream())
                    .forEach(key -> setEnd(id, key, after, end));
            return edit;
        });
    }

    private StatedSettings overridesOf(String id) {
        return registry.find(id).map(pool -> pool.layers().get(Layer.OVERRIDE)).orElse(StatedSettings.NONE);
    }

    private void setEnd(String id, Setting<?> key, StatedSettings overrides, @Nullable Long end) {
        if (end == null || !overrides.states(key)) {
            lifetimes.remove(new Target(id, key));
        } else {
            lifetimes.put(new Target(id, key), new Lifetime(overrides.only(List.of(key)), end));
        }
    }

    @Override
    public void onRegistered(Registration pool) {
        if (anyIsRunning()) {
            startPolling();
        }
    }

    private boolean anyIsRunning() {
        return lifetimes.keySet().stream()
                .anyMatch(target -> registry.find(target.id).isPresent());
    }

    private void startPolling() {
        if (!polling && !closed) {
            Thread thread = new Thread(null, this::poll, "dynamic-pool-override-lifetimes", 0, false);
            thread.setDaemon(true);
            thread.start();
            polling = true;
        }
    }

    /** How long the key's override has left, by its own lifetime or by that of an override that it needs. */
    public Optional<Duration> remaining(Registration pool, Setting<?> key) {
        StatedSettings overrides = pool.layers().get(Layer.OVERRIDE);
        if (closed || !overrides.states(key)) {
            return Optional.empty();
        }
        long now = nanoTime.getAsLong();
        return overrides.keys().stream()
                .flatMap(other -> Stream.ofNullable(lifetimes.get(new Target(pool.id(), other)))
                        .filter(lifetime -> lifetime.holdsFor(pool))
                        .filter(lifetime ->
                                OverrideTrials.endingWith(pool, List.of(other)).contains(key)))
                .map(lifetime -> Duration.ofNanos(Math.max(0, lifetime.endNanos - now)))
                .min(Comparator.naturalOrder());
    }

    private void poll() {
        do {
            // An interrupt must neither leave an override in force nor make this loop spin.
            Thread.interrupted();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        } while (registry.computeLocked(this::endThoseDue));
    }

    /** Returns whether a registered pool still has a lifetime. */
    boolean endThoseDue() {
        if (closed) {
            return false;
        }
        long now = nanoTime.getAsLong();
        Map<Registration, List<Setting<?>>> due = new HashMap<>();
        lifetimes.forEach((target, lifetime) -> registry.find(target.id).ifPresent(pool -> {
            if (!lifetime.holdsFor(pool)) {
                lifetimes.remove(target);
            } else if (now - lifetime.endNanos >= 0) {
                due.computeIfAbsent(pool, any -> new ArrayList<>()).add(target.key);
            }
        }));
        due.forEach(this::end);
        polling = anyIsRunning();
        return polling;
    }

    private void end(Registration pool, List<Setting<?>> keys) {
        try {
            List<Setting<?>> ending = OverrideTrials.endingWith(pool, keys);
            edit(
                    pool.id(),
                    ending,
                    overrides -> overrides.without(ending),
                    null,
                    Message.of("overrides.lifetime-over"));
        } catch (RuntimeException | Error e) {
            log.error("{}: an override could not be ended; it is tried again soon", Text.of(pool.id()), e);
            long retry = nanoTime.getAsLong() + PAUSE_AFTER_FAILURE.toNanos();
            keys.forEach(key -> setEnd(pool.id(), key, pool.layers().get(Layer.OVERRIDE), retry));
        }
    }

    /** Leaves the overrides as they are, and lets the thread end. */
    void close() {
        closed = true;
    }
}
