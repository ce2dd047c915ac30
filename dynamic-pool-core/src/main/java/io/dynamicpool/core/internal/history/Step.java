package io.dynamicpool.core.internal.history;

import io.dynamicpool.core.internal.pool.Peaks;
import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.core.internal.watch.PoolSnapshot;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The snapshots that make one point of the history or one report, merged. What the pool does not give is NaN. */
public final class Step {
    private final Map<Figure, Long> increases = new EnumMap<>(Figure.class);
    private Map<Figure, Long> figures = Map.of();
    private StatedSettings settings = StatedSettings.NONE;
    private Duration span = Duration.ZERO;
    private int activePeak = -1;
    private int queuePeak = -1;
    private Timings waits = Timings.NONE;
    private Timings runs = Timings.NONE;
    private boolean capsRejected;
    private boolean othersRejected;

    public void add(PoolSnapshot snapshot) {
        figures = snapshot.figures();
        settings = snapshot.settings();
        span = span.plus(snapshot.span());
        figures.keySet().forEach(figure -> increases.merge(figure, snapshot.increase(figure), Long::sum));
        activePeak = Math.max(activePeak, snapshot.peaks().map(Peaks::active).orElse(-1));
        queuePeak = Math.max(queuePeak, snapshot.peaks().map(Peaks::queueSize).orElse(-1));
        waits = waits.plus(snapshot.waitTimes().orElse(Timings.NONE));
        runs = runs.plus(snapshot.runTimes().orElse(Timings.NONE));
    }

    void addRejections(boolean byCaps, boolean others) {
        capsRejected |= byCaps;
        othersRejected |= others;
    }

    boolean rejectedOnlyByCaps() {
        return capsRejected && !othersRejected;
    }

    public Duration span() {
        return span;
    }

    /** Empty if the pool does not count this. */
    public Optional<Long> increase(Figure count) {
        return Optional.ofNullable(increases.get(count));
    }

    public Timings waits() {
        return waits;
    }

    public Timings runs() {
        return runs;
    }

    double level(Figure figure) {
        Long value = figures.get(figure);
        return value == null ? Double.NaN : value.doubleValue();
    }

    double setting(Setting<Integer> setting) {
        return settings.get(setting).map(Integer::doubleValue).orElse(Double.NaN);
    }

    double activePeak() {
        return activePeak < 0 ? Double.NaN : activePeak;
    }

    double queuePeak() {
        return queuePeak < 0 ? Double.NaN : queuePeak;
    }

    double rate(Figure count) {
        Long increase = increases.get(count);
        return increase == null || span.isZero() ? Double.NaN : increase * 1e9 / span.toNanos();
    }

    double waitMillis(double fraction) {
        return millis(waits, fraction);
    }

    double runMillis(double fraction) {
        return millis(runs, fraction);
    }

    private static double millis(Timings times, double fraction) {
        return times.percentile(fraction).map(time -> time.toNanos() / 1e6).orElse(Double.NaN);
    }
}
