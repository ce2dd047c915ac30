package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.message.Fault;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How the pools are watched: {@code check-state-interval}, {@code language} and the keys under {@code monitor}.
 *
 * @param checkStateInterval the time between two samples
 * @param collectTypes where figures go; empty if {@code monitor.enable} is false
 * @param collectInterval the time between two log lines of a pool
 * @param initialDelay the time from the start to the first such line
 * @param language the language of notices
 * @param notifyThreads the name patterns of threads whose alarms are sent
 */
public record Monitor(
        Duration checkStateInterval,
        Set<CollectType> collectTypes,
        Duration collectInterval,
        Duration initialDelay,
        Locale language,
        Set<String> notifyThreads) {

    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofDays(1);

    /** A place for the pools' figures. */
    public enum CollectType {
        MICROMETER,
        TASK_METERS,
        FINE_HISTOGRAMS,
        LOG
    }

    /** The values that one document states. */
    static Map<Key, Object> read(Section top) {
        Map<Key, Object> stated = new EnumMap<>(Key.class);
        BiConsumer<Key, Function<String, Object>> read =
                (key, converter) -> top.value(key.key, converter).ifPresent(value -> stated.put(key, value));
        read.accept(Key.CHECK_STATE_INTERVAL, Monitor::secondsOrMillis);
        read.accept(Key.MONITOR_ENABLE, text -> Values.convert(text, Boolean.class));
        top.items(Key.COLLECT_TYPES.key).ifPresent(names -> stated.put(Key.COLLECT_TYPES, collectTypes(names, top)));
        read.accept(Key.COLLECT_INTERVAL, text -> duration(text, ChronoUnit.MILLIS, SHORTEST_INTERVAL));
        read.accept(Key.INITIAL_DELAY, text -> duration(text, ChronoUnit.MILLIS, Duration.ZERO));
        top.items(Key.NOTIFY_THREADS.key).ifPresent(patterns -> stated.put(Key.NOTIFY_THREADS, Set.copyOf(patterns)));
        read.accept(Key.DISCOVER, text -> Values.convert(text, Boolean.class));
        read.accept(Key.LANGUAGE, Monitor::language);
        return stated;
    }

    /** The source's values win over the application's, which win over the defaults. */
    @SuppressWarnings("unchecked")
    static Monitor of(Map<Key, Object> local, Map<Key, Object> remote) {
        BiFunction<Key, Object, Object> statedOr =
                (key, other) -> remote.getOrDefault(key, local.getOrDefault(key, other));
        Function<Key, Object> value = key -> statedOr.apply(key, key.defaultOrType);
        Duration interval = (Duration) value.apply(Key.CHECK_STATE_INTERVAL);
        return new Monitor(
                interval,
                (Boolean) value.apply(Key.MONITOR_ENABLE)
                        ? (Set<CollectType>) value.apply(Key.COLLECT_TYPES)
                        : Set.of(),
                (Duration) statedOr.apply(Key.COLLECT_INTERVAL, interval),
                (Duration) value.apply(Key.INITIAL_DELAY),
                (Locale) statedOr.apply(Key.LANGUAGE, Locale.getDefault()),
                (Set<String>) statedOr.apply(Key.NOTIFY_THREADS, Set.of()));
    }

    /** hippo4j documents milliseconds but reads seconds, so both occur. A bare number from 1000 up is milliseconds. */
    private static Duration secondsOrMillis(String text) {
        boolean millis = Values.duration(text, ChronoUnit.SECONDS).toSeconds() >= 1000;
        return duration(text, millis ? ChronoUnit.MILLIS : ChronoUnit.SECONDS, SHORTEST_INTERVAL);
    }

    private static Duration duration(String text, ChronoUnit bareUnit, Duration least) {
        Duration time = Values.duration(text, bareUnit);
        if (time.compareTo(least) < 0 || time.compareTo(LONGEST) > 0) {
            throw new UnreadableException("document.out-of-range", least, LONGEST);
        }
        return time;
    }

    private static Locale language(String text) {
        String name = Values.halfWidth(text).toLowerCase(Locale.ROOT);
        if (!name.matches("(en|zh)([-_][a-z0-9]{2,8}){0,2}")) {
            throw new UnreadableException("document.unknown-language");
        }
        return name.startsWith("zh") ? Locale.CHINESE : Locale.ENGLISH;
    }

    private static Set<CollectType> collectTypes(List<String> names, Section top) {
        String key = Key.COLLECT_TYPES.key;
        Set<CollectType> types = new HashSet<>();
        for (String name : names) {
            CollectType type = Spellings.COLLECT_TYPES.get(Property.normalize(name));
            if (Spellings.COLLECT_TYPES_WITHOUT_EFFECT.contains(Property.normalize(name))) {
                top.findings.withoutEffect.add(key + " " + Property.normalize(name));
            } else if (type == null) {
                top.fault(Fault.of("document.unknown-collect-type", key, name).atKey(key));
            } else {
                types.add(type);
            }
        }
        return Set.copyOf(types);
    }
}
