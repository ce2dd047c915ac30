package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.tuning.Advice;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Conventions;

/**
 * The recommended size of a pool, and the reason.
 *
 * @param trap a warning about the settings, such as a queue that keeps the pool from growing
 * @param suggested can be posted unchanged as an override; empty if there is nothing to change
 * @param yaml the pool's entry with those values; absent if there are none
 * @param estimated whether the times are estimated, because the pool does not time its tasks
 * @param tuned whether the tuner decides the pool's size
 */
public record AdviceReport(
        String verdict,
        String sentence,
        @Nullable String trap,
        Map<String, String> suggested,
        @Nullable String yaml,
        Map<String, Double> figures,
        boolean estimated,
        boolean tuned) {

    static AdviceReport of(Registration pool, Advice advice, Locale language) {
        StatedSettings values = advice.suggested();
        Map<String, String> suggested = new LinkedHashMap<>();
        values.keys().forEach(key -> suggested.put(key.key(), values.text(key)));
        Map<String, Double> figures = new LinkedHashMap<>();
        advice.figures().forEach((name, value) -> figures.put(Conventions.attributeNameToPropertyName(name), value));
        return new AdviceReport(
                Names.value(advice.verdict()),
                advice.reasonMessage().text(language),
                advice.trapMessage() == null ? null : advice.trapMessage().text(language),
                suggested,
                values.isEmpty() ? null : EntryYaml.with(pool, values),
                figures,
                advice.estimated(),
                pool.isTuned());
    }
}
