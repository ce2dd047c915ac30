package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Schedule;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.StringUtils;

/** Reads a pool's {@code schedule}: a list of entries with a cron expression, a duration, a zone and pool keys. */
final class ScheduleReader {

    private static final String SCHEDULE = Setting.SCHEDULE.key();
    private static final KnownKeys KEYS = KnownKeys.ofPool(Key.Place.WINDOW);

    private ScheduleReader() {}

    /** An empty list is stated too, and switches off the schedule of a lower layer. */
    static Optional<Schedule> read(Section pool, PoolReader pools) {
        if (!pool.states(SCHEDULE)) {
            return Optional.empty();
        }
        List<Section> entries = pool.entries(SCHEDULE, KEYS);
        if (entries.size() > Schedule.MOST_WINDOWS) {
            pool.fault(Fault.of("document.too-many-windows", SCHEDULE, entries.size(), Schedule.MOST_WINDOWS)
                    .atKey(SCHEDULE));
            return Optional.empty();
        }
        List<Schedule.Window> windows = new ArrayList<>();
        for (Section entry : entries) {
            entry.belongsTo(pool, SCHEDULE);
            if (entry.states(SCHEDULE)) {
                entry.fault(SCHEDULE, "document.nested-schedule");
            } else {
                window(entry, pools.settings(entry)).ifPresent(windows::add);
            }
        }
        return Optional.of(new Schedule(windows));
    }

    private static Optional<Schedule.Window> window(Section entry, StatedSettings settings) {
        Stream.of(Key.CRON.key, Key.DURATION.key)
                .filter(key -> entry.under(key).stream().allMatch(Property::isBlank))
                .forEach(key -> entry.fault(key, "document.missing-in-window"));
        Optional<Cron> cron = entry.value(Key.CRON.key, Cron::parse);
        Optional<Duration> duration = entry.value(Key.DURATION.key, text -> Values.duration(text, ChronoUnit.SECONDS));
        ZoneId zone = entry.value(Key.ZONE.key, ScheduleReader::zone).orElseGet(ZoneId::systemDefault);
        if (!entry.unverified.isEmpty()) {
            return Optional.empty();
        }
        try {
            return cron.flatMap(opens -> duration.map(time -> new Schedule.Window(opens, time, zone, settings)));
        } catch (InvalidSettingsException e) {
            e.faults().forEach(entry::fault);
            return Optional.empty();
        }
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text));
        } catch (DateTimeException e) {
            throw new UnreadableException("document.not-a-zone");
        }
    }

    private record Cron(CronExpression expression) implements Schedule.Openings {

        private static final int LONGEST = 200;

        /** Also accepts the five fields of a crontab, which has no seconds. */
        static Cron parse(String text) {
            String[] fields = StringUtils.tokenizeToStringArray(Text.halfWidth(text), " \t");
            String spring = (fields.length == 5 ? "0 " : "") + String.join(" ", fields);
            if (spring.length() > LONGEST || !CronExpression.isValidExpression(spring)) {
                throw new UnreadableException("document.not-a-cron");
            }
            Cron cron = new Cron(CronExpression.parse(spring));
            if (cron.after(LocalDateTime.now(ZoneId.of("UTC"))) == null) {
                throw new UnreadableException("document.cron-never");
            }
            return cron;
        }

        @Override
        public @Nullable LocalDateTime after(LocalDateTime time) {
            return expression.next(time);
        }

        @Override
        public String toString() {
            return expression.toString();
        }
    }
}
