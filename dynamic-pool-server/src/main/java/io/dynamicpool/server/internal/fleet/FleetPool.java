package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.spring.internal.endpoint.Columns;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.endpoint.PoolState;
import io.dynamicpool.spring.internal.link.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One pool on all the live instances that have it. */
public record FleetPool(String id, List<Member> members) {
    /** These are the largest of any instance, where the other figures are sums. */
    private static final Set<String> LARGEST = Set.of("longestWait");

    private static final Set<String> LIMITS = Set.of("maximumPoolSize", "queueCapacity");
    private static final List<String> STATUSES =
            Stream.of(PoolState.Status.values()).map(Names::value).toList();

    public record Member(Instance instance, Report.Pool pool) {
        /** Rates per second and percentiles in milliseconds. */
        public Map<String, Number> recent() {
            return new FleetPool(pool.id(), List.of(this)).recent();
        }
    }

    /** In the order of their ids. */
    public static List<FleetPool> allOf(List<Instance> instances) {
        Map<String, List<Member>> byId = new TreeMap<>();
        instances.forEach(instance -> instance.report()
                .pools()
                .forEach(pool ->
                        byId.computeIfAbsent(pool.id(), _ -> new ArrayList<>()).add(new Member(instance, pool))));
        return byId.entrySet().stream()
                .map(pool -> new FleetPool(pool.getKey(), pool.getValue()))
                .toList();
    }

    public static Optional<FleetPool> of(List<Instance> instances, String id) {
        List<Member> members = instances.stream()
                .flatMap(instance -> instance.report().pools().stream()
                        .filter(pool -> pool.id().equals(id))
                        .map(pool -> new Member(instance, pool)))
                .toList();
        return members.isEmpty() ? Optional.empty() : Optional.of(new FleetPool(id, members));
    }

    public Stream<Report.Pool> pools() {
        return members.stream().map(Member::pool);
    }

    public String worstStatus() {
        Set<String> present = pools().map(Report.Pool::status).collect(Collectors.toSet());
        return STATUSES.stream().filter(present::contains).findFirst().orElse(Names.value(PoolState.Status.UNREADABLE));
    }

    public Map<String, Number> now() {
        Map<String, Double> sums = new HashMap<>();
        pools().forEach(pool -> pool.now()
                .forEach((name, value) ->
                        sums.merge(name, value.doubleValue(), LARGEST.contains(name) ? Math::max : Double::sum)));
        // The largest int stands for no limit, and so does a sum with it.
        LIMITS.forEach(name -> sums.computeIfPresent(name, (_, sum) -> Math.min(sum, Integer.MAX_VALUE)));
        return rounded(sums);
    }

    /** Rates are sums. Percentiles are those of all tasks together, from the merged histograms. */
    public Map<String, Number> recent() {
        List<Report.Interval> intervals =
                pools().map(Report.Pool::interval).filter(Objects::nonNull).toList();
        Map<String, Double> figures = new HashMap<>();
        intervals.forEach(interval -> interval.counts()
                .forEach((name, count) -> figures.merge(name, count / interval.seconds(), Double::sum)));
        putPercentiles(figures, "wait", intervals.stream().map(Report.Interval::waits));
        putPercentiles(figures, "run", intervals.stream().map(Report.Interval::runs));
        return rounded(figures);
    }

    /** The tasks of one name on all instances. */
    public record Task(String name, Map<String, Number> now, Map<String, Number> recent) {}

    /** The names that take the most thread time come first. */
    public List<Task> tasks() {
        Map<String, List<Report.Task>> byName =
                pools().flatMap(pool -> pool.tasks().stream()).collect(Collectors.groupingBy(Report.Task::name));
        double threads = byName.values().stream()
                .mapToDouble(tasks -> sum(tasks, Report.Task::threads))
                .sum();
        return byName.values().stream()
                .sorted(Comparator.comparingDouble((List<Report.Task> tasks) -> -sum(tasks, Report.Task::threads))
                        .thenComparing(tasks -> tasks.getFirst().name()))
                .limit(50)
                .map(tasks -> task(tasks, threads))
                .toList();
    }

    private static Task task(List<Report.Task> tasks, double allThreads) {
        Map<String, Double> recent = new TreeMap<>(Map.of(
                "completed", sum(tasks, Report.Task::completed),
                "failed", sum(tasks, Report.Task::failed),
                "rejected", sum(tasks, Report.Task::rejected),
                "share", allThreads > 0 ? sum(tasks, Report.Task::threads) / allThreads : 0));
        putPercentiles(recent, "wait", tasks.stream().map(Report.Task::waits));
        putPercentiles(recent, "run", tasks.stream().map(Report.Task::runs));
        return new Task(
                tasks.getFirst().name(),
                rounded(Map.of(
                        "running", sum(tasks, Report.Task::running), "waiting", sum(tasks, Report.Task::waiting))),
                rounded(recent));
    }

    private static double sum(List<Report.Task> tasks, ToDoubleFunction<Report.Task> figure) {
        return tasks.stream().mapToDouble(figure).sum();
    }

    private static void putPercentiles(Map<String, Double> figures, String name, Stream<Timings.Counts> histograms) {
        Timings merged = Timings.Counts.sum(histograms.toList());
        for (int percent : new int[] {50, 90, 99}) {
            merged.percentile(percent / 100.0)
                    .ifPresent(time -> figures.put(name + "P" + percent, time.toNanos() / 1e6));
        }
    }

    private static Map<String, Number> rounded(Map<String, Double> figures) {
        Map<String, Number> rounded = new TreeMap<>();
        figures.forEach((name, value) -> rounded.put(name, Columns.rounded(value)));
        return rounded;
    }
}
