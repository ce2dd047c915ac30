package io.dynamicpool.core.internal.settings;

import static io.dynamicpool.core.settings.Setting.ALLOW_CORE_THREAD_TIME_OUT;
import static io.dynamicpool.core.settings.Setting.AUTO_TUNE_MAX_THREADS;
import static io.dynamicpool.core.settings.Setting.AUTO_TUNE_MIN_THREADS;
import static io.dynamicpool.core.settings.Setting.CORE_POOL_SIZE;
import static io.dynamicpool.core.settings.Setting.KEEP_ALIVE_TIME;
import static io.dynamicpool.core.settings.Setting.MAXIMUM_POOL_SIZE;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The checks of a pool's id and values that are the same for all kinds. */
public final class SettingRules {

    /** The pairs of keys whose values can conflict. */
    public static final List<List<Setting<?>>> PAIRS = List.of(
            List.of(CORE_POOL_SIZE, MAXIMUM_POOL_SIZE),
            List.of(KEEP_ALIVE_TIME, ALLOW_CORE_THREAD_TIME_OUT),
            List.of(AUTO_TUNE_MIN_THREADS, AUTO_TUNE_MAX_THREADS));

    private SettingRules() {}

    public static void throwIfAny(List<Fault> faults) {
        if (!faults.isEmpty()) {
            throw new InvalidSettingsException(faults);
        }
    }

    /** A {@code key=value} pair for each value that is not empty. A message shortens each of them by itself. */
    public static List<Message> describe(StatedSettings values) {
        return values.keys().stream()
                .filter(key -> !values.text(key).isEmpty())
                .map(key -> Message.of("settings.pair", key, values.text(key)))
                .toList();
    }

    /** A fault about a stated key. Its message gets the key and the value as its first two arguments. */
    public static Fault fault(String code, Setting<?> key, StatedSettings values, Object... more) {
        List<Object> arguments = new ArrayList<>(List.of(key, values.text(key)));
        arguments.addAll(List.of(more));
        return Fault.of(new Message(code, arguments)).atKey(key.key());
    }

    /** As {@link #faults(StatedSettings, Layers)}, and for the id. */
    public static List<Fault> faults(String id, StatedSettings values, Layers origins) {
        List<Fault> faults = faults(values, origins);
        if (!Text.isName(id)) {
            faults.add(Fault.of("settings.bad-id", Text.LONGEST_NAME).atKey("thread-pool-id"));
        }
        return faults.stream().map(fault -> fault.inPool(id)).toList();
    }

    /** The stated values that are out of range or conflict. If there are several layers, a conflict names them. */
    public static List<Fault> faults(StatedSettings values, Layers origins) {
        List<Fault> faults = new ArrayList<>();
        for (Setting<?> key : values.keys()) {
            rangeFault(key, values).ifPresent(faults::add);
        }
        Function<Setting<?>, Object> stated = key -> origins.stated().size() > 1
                ? Message.of(
                        "settings.value-from",
                        key,
                        values.text(key),
                        origins.origin(key).message())
                : key + " " + values.text(key);
        if (isAbove(values, CORE_POOL_SIZE, MAXIMUM_POOL_SIZE)) {
            faults.add(Fault.of(
                            "settings.core-above-maximum",
                            stated.apply(CORE_POOL_SIZE),
                            stated.apply(MAXIMUM_POOL_SIZE))
                    .atKey(CORE_POOL_SIZE.key(), MAXIMUM_POOL_SIZE.key()));
        }
        if (values.get(ALLOW_CORE_THREAD_TIME_OUT).orElse(false)
                && values.get(KEEP_ALIVE_TIME).filter(Duration::isZero).isPresent()) {
            faults.add(Fault.of(
                            "settings.no-keep-alive",
                            stated.apply(ALLOW_CORE_THREAD_TIME_OUT),
                            stated.apply(KEEP_ALIVE_TIME))
                    .atKey(ALLOW_CORE_THREAD_TIME_OUT.key(), KEEP_ALIVE_TIME.key()));
        }
        if (isAbove(values, AUTO_TUNE_MIN_THREADS, AUTO_TUNE_MAX_THREADS)) {
            faults.add(Fault.of(
                            "settings.min-above-max",
                            stated.apply(AUTO_TUNE_MIN_THREADS),
                            stated.apply(AUTO_TUNE_MAX_THREADS))
                    .atKey(AUTO_TUNE_MIN_THREADS.key(), AUTO_TUNE_MAX_THREADS.key()));
        }
        return faults;
    }

    public static <T> Optional<Fault> rangeFault(Setting<T> key, StatedSettings values) {
        return values.get(key).flatMap(key::check);
    }

    private static boolean isAbove(StatedSettings values, Setting<Integer> lower, Setting<Integer> upper) {
        int most = values.get(upper).orElse(0);
        return most > 0 && values.get(lower).orElse(0) > most;
    }
}
