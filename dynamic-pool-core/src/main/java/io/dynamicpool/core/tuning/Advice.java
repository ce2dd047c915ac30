package io.dynamicpool.core.tuning;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What size a pool should be, and why.
 *
 * @param reasonMessage the reasoning, in a sentence with the figures
 * @param trapMessage a warning about the settings, such as a queue that keeps the pool from growing; otherwise null
 * @param suggested values that the pool would accept; empty if there is nothing to change
 * @param figures the figures that the reason is based on, by name, in display order
 * @param estimated whether the times are estimated from counts, because the pool does not time its tasks
 */
public record Advice(
        Verdict verdict,
        Message reasonMessage,
        @Nullable Message trapMessage,
        StatedSettings suggested,
        Map<String, Double> figures,
        boolean estimated) {

    /** Copies the figures. */
    public Advice {
        figures = Collections.unmodifiableMap(new LinkedHashMap<>(figures));
    }

    /** {@link #reasonMessage} in English. */
    public String reason() {
        return reasonMessage.toString();
    }

    /** {@link #trapMessage} in English; null if there is none. */
    public @Nullable String trap() {
        return trapMessage == null ? null : trapMessage.toString();
    }

    /** All but the figures, on one line. */
    public Message message() {
        Message line = trapMessage == null
                ? Message.of("advice.line", verdict.message(), reasonMessage)
                : Message.of("advice.line.with-trap", verdict.message(), reasonMessage, trapMessage);
        return suggested.isEmpty() ? line : Message.of("advice.line.with-suggestion", line, suggested);
    }

    /** {@link #message} in English. */
    @Override
    public String toString() {
        return message().toString();
    }
}
