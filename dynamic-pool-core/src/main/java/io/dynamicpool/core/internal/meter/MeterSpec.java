package io.dynamicpool.core.internal.meter;

import io.dynamicpool.core.internal.pool.Peaks;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.Setting;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;

/** The gauges and counters that a pool may have. */
enum MeterSpec {
    // These twelve have hippo4j's names. They are gauges with no unit, so that the exported names match too.
    CORE_SIZE(Type.GAUGE, "core.size", "The core size"),
    MAXIMUM_SIZE(Type.GAUGE, "maximum.size", "The maximum size"),
    CURRENT_SIZE(Type.GAUGE, "current.size", "Threads now"),
    LARGEST_SIZE(Type.GAUGE, "largest.size", "The most threads that there have been"),
    ACTIVE_SIZE(Type.GAUGE, "active.size", "Threads that run a task"),
    CURRENT_LOAD(Type.GAUGE, "current.load", "Busy threads, in per cent of the maximum"),
    PEAK_LOAD(Type.GAUGE, "peak.load", "The most threads, in per cent of the maximum"),
    QUEUE_SIZE(Type.GAUGE, "queue.size", "Tasks that wait"),
    QUEUE_CAPACITY(Type.GAUGE, "queue.capacity", "The queue's capacity"),
    QUEUE_REMAINING_CAPACITY(Type.GAUGE, "queue.remaining.capacity", "Free places in the queue"),
    COMPLETED_TASK_COUNT(Type.GAUGE, "completed.task.count", "Tasks that have ended"),
    REJECT_COUNT(Type.GAUGE, "reject.count", "Tasks that went to the rejection policy"),

    ACTIVE_PEAK(Type.GAUGE, "active.peak", "The most busy threads of the last minute or two"),
    QUEUE_PEAK(Type.GAUGE, "queue.peak", "The longest queue of the last minute or two"),
    QUEUE_LONGEST_WAIT(Type.TIME_GAUGE, "queue.longest.wait", "How long the oldest waiting task has waited"),
    TASKS_SUBMITTED(Type.COUNTER, "tasks.submitted", "Tasks handed in, accepted or not"),
    TASKS_COMPLETED(Type.COUNTER, "tasks.completed", "Tasks that ended, well or badly"),
    TASKS_FAILED(Type.COUNTER, "tasks.failed", "Tasks that threw"),
    TASKS_REJECTED(Type.COUNTER, "tasks.rejected", "Tasks that went to the rejection policy"),
    TASKS_DROPPED(Type.COUNTER, "tasks.dropped", "Tasks that a policy or a shutdown threw away"),
    TASKS_RUN_TIMEOUTS(Type.COUNTER, "tasks.run.timeouts", "Tasks that ran past execute-time-out"),
    TASKS_WAIT_TIMEOUTS(Type.COUNTER, "tasks.wait.timeouts", "Tasks that waited past queue-time-out"),
    SCHEDULES_DEAD(Type.COUNTER, "schedules.dead", "Periodic tasks that threw and so never run again");

    private enum Type {
        GAUGE,
        TIME_GAUGE,
        COUNTER
    }

    private final Type type;
    private final String meterName;
    private final String description;

    MeterSpec(Type type, String name, String description) {
        this.type = type;
        this.meterName = PoolMeters.PREFIX + name;
        this.description = description;
    }

    private double valueIn(MeteredPool m) {
        return switch (this) {
            case CORE_SIZE -> size(m, Setting.CORE_POOL_SIZE);
            case MAXIMUM_SIZE -> size(m, Setting.MAXIMUM_POOL_SIZE);
            case CURRENT_SIZE -> figure(m, Figure.POOL_SIZE);
            case LARGEST_SIZE -> figure(m, Figure.LARGEST_POOL_SIZE);
            case ACTIVE_SIZE -> figure(m, Figure.ACTIVE);
            case CURRENT_LOAD -> load(m, Figure.ACTIVE);
            case PEAK_LOAD -> load(m, Figure.LARGEST_POOL_SIZE);
            case QUEUE_SIZE -> figure(m, Figure.QUEUE_SIZE);
            case QUEUE_CAPACITY -> size(m, Setting.QUEUE_CAPACITY);
            case QUEUE_REMAINING_CAPACITY ->
                Math.max(0, size(m, Setting.QUEUE_CAPACITY) - figure(m, Figure.QUEUE_SIZE));
            case COMPLETED_TASK_COUNT -> figure(m, Figure.COMPLETED);
            case REJECT_COUNT -> figure(m, Figure.REJECTED);
            case ACTIVE_PEAK -> m.peaks.read(Peaks::active);
            case QUEUE_PEAK -> m.peaks.read(Peaks::queueSize);
            case QUEUE_LONGEST_WAIT ->
                m.pool.longestWait().map(wait -> (double) wait.toNanos()).orElse(Double.NaN);
            case TASKS_SUBMITTED -> figure(m, Figure.SUBMITTED);
            case TASKS_COMPLETED -> figure(m, Figure.COMPLETED);
            case TASKS_FAILED -> figure(m, Figure.FAILED);
            case TASKS_REJECTED -> figure(m, Figure.REJECTED);
            case TASKS_DROPPED -> figure(m, Figure.DROPPED);
            case TASKS_RUN_TIMEOUTS -> figure(m, Figure.RUN_TIME_OUTS);
            case TASKS_WAIT_TIMEOUTS -> figure(m, Figure.WAIT_TIME_OUTS);
            case SCHEDULES_DEAD -> figure(m, Figure.DEAD_SCHEDULES);
        };
    }

    Meter register(MeteredPool pool, Tags tags, MeterRegistry registry) {
        ToDoubleFunction<MeteredPool> value = type == Type.COUNTER ? lastKnown() : this::read;
        return switch (type) {
            case GAUGE ->
                Gauge.builder(meterName, pool, value)
                        .description(description)
                        .tags(tags)
                        .register(registry);
            case TIME_GAUGE ->
                TimeGauge.builder(meterName, pool, TimeUnit.NANOSECONDS, value)
                        .description(description)
                        .tags(tags)
                        .register(registry);
            case COUNTER ->
                FunctionCounter.builder(meterName, pool, value)
                        .description(description)
                        .tags(tags)
                        .register(registry);
        };
    }

    /**
     * NaN where the pool cannot give it. One pool that throws must not fail the application's whole scrape; the sampler logs it.
     */
    double read(MeteredPool pool) {
        try {
            return valueIn(pool);
        } catch (RuntimeException | LinkageError e) {
            return Double.NaN;
        }
    }

    /** Repeats the last value while a count is unavailable, as when a server has stopped. */
    private ToDoubleFunction<MeteredPool> lastKnown() {
        AtomicLong last = new AtomicLong();
        return pool -> {
            double count = read(pool);
            if (!Double.isNaN(count)) {
                last.set((long) count);
            }
            return (double) last.get();
        };
    }

    private static double figure(MeteredPool metered, Figure figure) {
        OptionalLong value = metered.pool.read(figure);
        return value.isPresent() ? (double) value.getAsLong() : Double.NaN;
    }

    private static double size(MeteredPool metered, Setting<Integer> key) {
        return metered.pool.settings().get(key).map(Integer::doubleValue).orElse(Double.NaN);
    }

    private static double load(MeteredPool metered, Figure figure) {
        return Math.floor(100 * figure(metered, figure) / size(metered, Setting.MAXIMUM_POOL_SIZE));
    }
}
