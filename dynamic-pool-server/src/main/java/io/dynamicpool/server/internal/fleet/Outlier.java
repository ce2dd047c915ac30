package io.dynamicpool.server.internal.fleet;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The instance on which a pool does far worse than on the others.
 *
 * @param others the median of the other instances
 */
public record Outlier(String instance, String address, String figure, double value, double others) {
    private static final double FACTOR = 3;

    /** The figures, the most serious first, each with the least difference that matters: per second, or in milliseconds. */
    private static final List<Map.Entry<String, Double>> FIGURES = List.of(
            Map.entry("rejected", 0.5),
            Map.entry("failed", 0.5),
            Map.entry("waitP99", 20.0),
            Map.entry("runP99", 20.0));

    private record Measured(Instance instance, Map<String, Number> recent) {}

    public static Optional<Outlier> of(FleetPool pool) {
        List<Measured> all = pool.members().stream()
                .map(member -> new Measured(member.instance(), member.recent()))
                .toList();
        return FIGURES.stream()
                .flatMap(figure -> in(all, figure.getKey(), figure.getValue()).stream())
                .findFirst();
    }

    private static Optional<Outlier> in(List<Measured> all, String figure, double leastDifference) {
        ToDoubleFunction<Measured> value =
                each -> each.recent.getOrDefault(figure, 0).doubleValue();
        List<Measured> sorted = all.stream()
                .filter(each -> each.recent.containsKey(figure))
                .sorted(Comparator.comparingDouble(value))
                .toList();
        if (sorted.size() < 2) {
            return Optional.empty();
        }
        Instance instance = sorted.getLast().instance;
        double worst = value.applyAsDouble(sorted.getLast());
        double median = value.applyAsDouble(sorted.get((sorted.size() - 1) / 2));
        return worst > FACTOR * median && worst - median >= leastDifference
                ? Optional.of(new Outlier(instance.id(), instance.address(), figure, worst, median))
                : Optional.empty();
    }
}
