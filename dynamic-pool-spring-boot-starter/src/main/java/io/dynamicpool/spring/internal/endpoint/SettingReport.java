package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.internal.registry.OverrideLifetimes;
import io.dynamicpool.core.internal.registry.OverrideTrials;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.settings.KindRules;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key that a pool supports.
 *
 * @param value as read back from the pool, written as a document would
 * @param origin the layer that decided it
 * @param layers what each layer states, lowest first
 * @param fixed whether no request can change it
 * @param choices the well-known values that this pool accepts, for a key that has such
 * @param applies false if the pool accepts the key, but has nothing that it would affect
 * @param undoneWith the other keys whose overrides cannot stay without this key's
 * @param endsIn the milliseconds that its override has left; absent if that has no lifetime
 */
public record SettingReport(
        String key,
        String value,
        String origin,
        Map<String, String> layers,
        boolean fixed,
        List<String> choices,
        boolean applies,
        List<String> undoneWith,
        @Nullable Long endsIn) {
    /** Faults that name one key, and that a value for another key mends. */
    private static final Set<String> NEEDS_ANOTHER_KEY =
            Set.of("registry.tuner.no-limit", "settings.queue.no-capacity");

    static List<SettingReport> of(Registration pool, OverrideLifetimes lifetimes) {
        StatedSettings settings = pool.settings();
        return settings.keys().stream()
                .map(key -> {
                    List<String> choices = choices(key)
                            .filter(value -> canTake(pool, new StatedSettings(Map.of(key, value))))
                            .map(String::valueOf)
                            .toList();
                    return new SettingReport(
                            key.key(),
                            settings.text(key),
                            Names.value(pool.origin(key)),
                            layers(pool, key),
                            isFixed(pool, key) || choices.equals(List.of(settings.text(key))),
                            choices,
                            applies(pool, settings, key),
                            undoneWith(pool, key),
                            lifetimes
                                    .remaining(pool, key)
                                    .map(Duration::toMillis)
                                    .orElse(null));
                })
                .toList();
    }

    private static boolean canTake(Registration pool, StatedSettings value) {
        return pool.isFound()
                || OverrideTrials.faults(pool, pool.layers().get(Layer.OVERRIDE).with(value)).stream()
                        .allMatch(fault -> fault.keys().size() > 1
                                || NEEDS_ANOTHER_KEY.contains(fault.message().code()));
    }

    private static boolean applies(Registration pool, StatedSettings settings, Setting<?> key) {
        if (key == Setting.CAPACITY_ALARM) {
            return settings.states(Setting.QUEUE_CAPACITY);
        }
        if (key == Setting.ACTIVE_ALARM) {
            return has(pool, Figure.ACTIVE);
        }
        if (Setting.AUTO_TUNE.contains(key)) {
            return has(pool, Figure.ACTIVE, Figure.QUEUE_SIZE, Figure.COMPLETED);
        }
        return !KindRules.inapplicableKeys(pool.configured(Setting.KIND)).contains(key);
    }

    private static boolean has(Registration pool, Figure... figures) {
        try {
            return Stream.of(figures).allMatch(figure -> pool.read(figure).isPresent());
        } catch (RuntimeException | LinkageError unreadable) {
            // The pool's status says so, and its settings are still shown.
            return true;
        }
    }

    private static List<String> undoneWith(Registration pool, Setting<?> key) {
        return pool.layers().get(Layer.OVERRIDE).states(key)
                ? OverrideTrials.endingWith(pool, List.of(key)).stream()
                        .filter(other -> other != key)
                        .map(Setting::key)
                        .toList()
                : List.of();
    }

    private static boolean isFixed(Registration pool, Setting<?> key) {
        boolean ofQueue = key == Setting.QUEUE_CAPACITY || key == Setting.BLOCKING_QUEUE;
        return key == Setting.KIND || key == Setting.SCHEDULE || (ofQueue && pool.hasFixedQueue());
    }

    private static Map<String, String> layers(Registration pool, Setting<?> key) {
        Map<String, String> layers = new LinkedHashMap<>();
        for (Layer layer : Layer.values()) {
            StatedSettings stated = pool.layers().get(layer);
            if (stated.states(key)) {
                layers.put(Names.value(layer), stated.text(key));
            }
        }
        return layers;
    }

    public static Stream<?> choices(Setting<?> key) {
        Stream<?> values = Stream.empty();
        if (key.type() == Boolean.class) {
            values = Stream.of(true, false);
        } else if (key.type() == RejectionPolicy.class) {
            values = RejectionPolicy.BUILT_IN.stream();
        } else if (key.type().isEnum()) {
            values = Arrays.stream(key.type().getEnumConstants());
        }
        return values;
    }
}
