package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.history.Point;
import io.dynamicpool.core.internal.history.Series;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.tuning.TuningService;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A summary of one pool. Values that the pool cannot provide are absent.
 *
 * @param firing the kinds of its alarms that have not recovered, the worst first
 * @param overridden the keys that have an override
 * @param found whether no entry names it and no mark asks for it, so that it is only read
 * @param now sizes and figures, read from the pool for this response
 * @param recent rates and percentiles of the last few seconds
 * @param trend tasks completed per second over the last few minutes, oldest first
 * @param advice absent if {@code auto-tune.mode} is off
 */
public record PoolState(
        String id,
        String kind,
        boolean growFirst,
        String status,
        List<String> firing,
        List<String> overridden,
        boolean orphaned,
        boolean found,
        Map<String, Number> now,
        Map<String, Number> recent,
        List<@Nullable Number> trend,
        @Nullable AdviceReport advice) {
    private static final int TREND_POINTS = 36;
    private static final List<Series> RECENT = List.of(
            Series.SUBMITTED, Series.COMPLETED, Series.FAILED, Series.REJECTED, Series.WAIT_P99, Series.RUN_P99);

    /** The worst first. */
    public enum Status {
        UNREADABLE,
        STALLED,
        REJECTING,
        ALARM,
        OK,
        IDLE
    }

    static PoolState of(
            Registration pool, List<Point> points, List<Notice> alarms, TuningService tuning, Locale language) {
        Map<String, Number> recent = new LinkedHashMap<>();
        boolean rejecting = false;
        if (!points.isEmpty()) {
            Point newest = points.get(points.size() - 1);
            // A cap that turns its own tasks away keeps the pool working for all others.
            rejecting = newest.get(Series.REJECTED).orElse(0) > 0 && !newest.rejectedOnlyByCaps();
            for (Series series : RECENT) {
                newest.get(series).ifPresent(value -> recent.put(Names.field(series), Columns.rounded(value)));
            }
        }
        Map<String, Number> now;
        Status status;
        AdviceReport advice = null;
        boolean growFirst = false;
        try {
            StatedSettings settings = pool.pool().settings();
            growFirst = settings.get(Setting.GROW_FIRST).orElse(false);
            now = read(pool, settings);
            status = status(alarms.stream().map(Notice::kind).toList(), rejecting, now, recent);
            advice = tuning.advice(pool)
                    .map(given -> AdviceReport.of(pool, given, language))
                    .orElse(null);
        } catch (RuntimeException | Error e) {
            // One adapter that throws must not hide the other pools. The sampler logs the exception.
            now = Map.of();
            status = Status.UNREADABLE;
        }
        return new PoolState(
                pool.id(),
                pool.pool().kind(),
                growFirst,
                Names.value(status),
                AlarmOrder.worstFirst(alarms, pool, now, recent).stream()
                        .map(Names::value)
                        .toList(),
                pool.layers().get(Layer.OVERRIDE).keys().stream()
                        .map(Setting::key)
                        .toList(),
                pool.isOrphaned(),
                pool.isFound(),
                now,
                recent,
                Columns.column(
                        points.subList(Math.max(0, points.size() - TREND_POINTS), points.size()), Series.COMPLETED),
                advice);
    }

    private static Map<String, Number> read(Registration pool, StatedSettings settings) {
        Map<String, Number> now = new LinkedHashMap<>();
        settings.get(Setting.CORE_POOL_SIZE).ifPresent(size -> now.put("corePoolSize", size));
        settings.get(Setting.MAXIMUM_POOL_SIZE).ifPresent(size -> now.put("maximumPoolSize", size));
        settings.get(Setting.QUEUE_CAPACITY).ifPresent(size -> now.put("queueCapacity", size));
        for (Figure figure : Figure.values()) {
            pool.pool().read(figure).ifPresent(value -> now.put(Names.field(figure), value));
        }
        pool.pool().longestWait().ifPresent(time -> now.put("longestWait", Columns.rounded(time.toNanos() / 1e6)));
        return now;
    }

    private static Status status(
            List<Notice.Kind> firing, boolean rejecting, Map<String, Number> now, Map<String, Number> recent) {
        if (firing.contains(Notice.Kind.STALL)) {
            return Status.STALLED;
        }
        if (rejecting) {
            return Status.REJECTING;
        }
        if (!firing.isEmpty()) {
            return Status.ALARM;
        }
        boolean idle = now.containsKey(Names.field(Figure.ACTIVE))
                && !isPositive(now, Figure.ACTIVE)
                && !isPositive(now, Figure.QUEUE_SIZE)
                && !isPositive(recent, Series.COMPLETED);
        return idle ? Status.IDLE : Status.OK;
    }

    private static boolean isPositive(Map<String, Number> figures, Enum<?> name) {
        return figures.getOrDefault(Names.field(name), 0).doubleValue() > 0;
    }
}
