package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.QueueKind;
import io.dynamicpool.core.settings.Schedule;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.settings.TuneMode;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import io.dynamicpool.spring.internal.adapter.ManagedAdaptedPool;
import io.dynamicpool.spring.internal.document.DocumentEditor;
import io.dynamicpool.spring.internal.document.EntryName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a pool's entry for the source's document. */
public final class EntryYaml {
    private EntryYaml() {}

    /** The entry that would make the pool's overrides permanent; null if it has none. */
    static @Nullable String withOverrides(Registration pool) {
        StatedSettings overrides = pool.layers().get(Layer.OVERRIDE);
        return overrides.isEmpty() ? null : with(pool, overrides);
    }

    /** The pool's present entry with these values on top, so that it can take that entry's place. */
    static String with(Registration pool, StatedSettings values) {
        StatedSettings forNode = pool.layers().get(Layer.REMOTE_NODE);
        StatedSettings present = forNode.isEmpty() ? pool.layers().get(Layer.REMOTE) : forNode;
        EntryName name = nameOf(pool);
        Map<String, Object> entry = name.entryWith(keys(present.with(lasting(pool, values))));
        Object placed = Map.of(name.heading(), name.isInList() ? List.of(entry) : entry);
        return (forNode.isEmpty() ? "" : "# For this instance's own entry: keep its \"nodes\" line.\n")
                + dump(Map.of(DynamicThreadPoolProperties.PREFIX, placed));
    }

    /** These keys alone. */
    static String ofKeys(StatedSettings values) {
        return dump(keys(values));
    }

    /** What an entry has to state to have the effect that these values have as overrides. */
    static StatedSettings lasting(Registration pool, StatedSettings values) {
        StatedSettings stated = values;
        StatedSettings tuned = pool.layers().get(Layer.TUNER);
        if (!values.only(tuned.keys()).isEmpty()) {
            // An override of a size stops the tuner, but the tuner would replace a size in an entry.
            StatedSettings other = pool.settings().only(tuned.keys());
            stated = other.with(values).with(Setting.AUTO_TUNE_MODE, TuneMode.ADVISE);
        }
        boolean handsOff = Stream.of(Layer.REMOTE, Layer.REMOTE_NODE)
                .anyMatch(layer -> pool.layers().get(layer).values().get(Setting.BLOCKING_QUEUE) == QueueKind.HAND_OFF);
        if (handsOff && values.get(Setting.QUEUE_CAPACITY).orElse(0) > 0) {
            // Within one entry, blocking-queue would win over queue-capacity.
            stated = stated.with(Setting.BLOCKING_QUEUE, QueueKind.BUFFERED);
        }
        return stated;
    }

    public static EntryName nameOf(Registration pool) {
        ManagedAdaptedPool.Name name = pool.pool() instanceof ManagedAdaptedPool adapted ? adapted.name() : null;
        return name == null ? EntryName.ofExecutor(pool.entryId()) : EntryName.ofAdapted(name.mark(), name.key());
    }

    private static String dump(Map<String, Object> keys) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        return new Yaml(options).dump(keys);
    }

    private static Map<String, Object> keys(StatedSettings settings) {
        Map<String, Object> keys = new LinkedHashMap<>();
        for (Setting<?> key : settings.keys()) {
            Object value = settings.get(key).orElseThrow();
            if (value instanceof Schedule schedule) {
                keys.put(
                        key.key(),
                        schedule.windows().stream().map(EntryYaml::keys).toList());
            } else {
                keys.put(key.key(), DocumentEditor.value(settings, key));
            }
        }
        return keys;
    }

    private static Map<String, Object> keys(Schedule.Window window) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("cron", window.openings().toString());
        keys.put("duration", Text.of(window.duration()));
        keys.put("zone", window.zone().getId());
        keys.putAll(keys(window.settings()));
        return keys;
    }
}
