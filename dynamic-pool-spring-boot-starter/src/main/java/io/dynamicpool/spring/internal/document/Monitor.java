package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
        for (Key key : Key.values()) {
            if (key.place == Key.Place.LIVE && top.states(key.key)) {
                read(top, key).ifPresent(value -> stated.put(key, value));
            }
        }
        return stated;
    }

    private static Optional<?> read(Section top, Key key) {
        return switch (key) {
            case CHECK_STATE_INTERVAL -> top.value(key.key, Monitor::secondsOrMillis);
            case MONITOR_ENABLE, DISCOVER -> top.value(key.key, text -> Values.convert(text, Boolean.class));
            case COLLECT_TYPES -> top.items(key.key).map(names -> collectTypes(names, top));
            case COLLECT_INTERVAL -> top.value(key.key, text -> duration(text, ChronoUnit.MILLIS, SHORTEST_INTERVAL));
            case INITIAL_DELAY -> top.value(key.key, text -> duration(text, ChronoUnit.MILLIS, Duration.ZERO));
            case NOTIFY_THREADS -> top.items(key.key).map(Set::copyOf);
            case LANGUAGE -> top.value(key.key, Monitor::language);
            default -> Optional.empty();
        };
    }

    /** The source's values win over the application's, which win over the defaults. */
    @SuppressWarnings("unchecked")
    static Monitor of(Map<Key, Object> local, Map<Key, Object> remote) {
        Map<Key, Object> stated = new HashMap<>(local);
        stated.putAll(remote);
        Duration interval = (Duration) valueOf(Key.CHECK_STATE_INTERVAL, stated);
        return new Monitor(
                interval,
                (Boolean) valueOf(Key.MONITOR_ENABLE, stated)
                        ? (Set<CollectType>) valueOf(Key.COLLECT_TYPES, stated)
                        : Set.of(),
                (Duration) stated.getOrDefault(Key.COLLECT_INTERVAL, interval),
                (Duration) valueOf(Key.INITIAL_DELAY, stated),
                (Locale) stated.getOrDefault(Key.LANGUAGE, Locale.getDefault()),
                (Set<String>) stated.getOrDefault(Key.NOTIFY_THREADS, Set.of()));
    }

    private static Object valueOf(Key key, Map<Key, Object> stated) {
        return stated.getOrDefault(key, key.defaultOrType);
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
        String name = Text.halfWidth(text).toLowerCase(Locale.ROOT);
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
