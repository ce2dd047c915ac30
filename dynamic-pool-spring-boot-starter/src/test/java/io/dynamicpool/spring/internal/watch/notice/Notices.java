package io.dynamicpool.spring.internal.watch.notice;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.alarm.Reporter;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Notices for tests. */
public final class Notices {

    private Notices() {}

    public static Notice about(String pool, String... receivers) {
        return with(pool, List.of(), receivers);
    }

    static Notice with(String pool, List<String> details, String... receivers) {
        return new Notice(
                Instant.parse("2027-01-01T00:00:00Z"),
                Notice.Kind.QUEUE_FILL,
                Notice.State.FIRING,
                new Reporter("shop", "10.0.0.7:8080"),
                pool,
                Message.literal("90 of 100 places are taken."),
                Map.of("queue-size", 90L),
                details.stream().map(Message::literal).toList(),
                PoolSettings.of(pool, StatedSettings.NONE).values(),
                List.of(receivers),
                null,
                Locale.ENGLISH);
    }
}
