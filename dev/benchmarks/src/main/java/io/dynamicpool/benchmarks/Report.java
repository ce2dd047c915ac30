package io.dynamicpool.benchmarks;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Runs the benchmarks with JMH's own options, and prints a table of medians and ratios from that one run. */
public final class Report {

    /** JMH's names for the secondary results that get a row, and the rows' labels. */
    private static final List<Map.Entry<String, String>> EXTRA_ROWS = List.of(
            Map.entry("gc.alloc.rate.norm", "bytes"),
            Map.entry("p99", "p99 µs"),
            Map.entry("p999", "p99.9 µs"),
            Map.entry("worst", "worst µs"));

    private Report() {}

    public static void main(String[] args) throws RunnerException, CommandLineOptionException {
        Collection<RunResult> results = new Runner(new CommandLineOptions(args)).run();
        Map<String, Map<Contender, Double>> rows = new LinkedHashMap<>();
        for (RunResult result : results) {
            add(rows, "", result, Report::score);
            for (Map.Entry<String, String> extra : EXTRA_ROWS) {
                if (result.getSecondaryResults().containsKey(extra.getKey())) {
                    add(rows, ", " + extra.getValue(), result, iteration -> secondary(iteration, extra.getKey()));
                }
            }
        }
        System.out.println();
        System.out.println(line(Stream.concat(
                Stream.concat(Stream.of("Load"), Stream.of(Contender.values()).map(Contender::name)),
                Stream.of("faster peer / ours", "JDK / ours"))));
        rows.forEach((load, scores) -> System.out.println(row(load, scores)));
    }

    private static double score(IterationResult iteration) {
        return iteration.getSecondaryResults().containsKey("figure")
                ? secondary(iteration, "figure")
                : iteration.getPrimaryResult().getScore();
    }

    private static double secondary(IterationResult iteration, String name) {
        Result<?> result = iteration.getSecondaryResults().get(name);
        return result == null ? Double.NaN : result.getScore();
    }

    private static void add(
            Map<String, Map<Contender, Double>> rows,
            String suffix,
            RunResult result,
            ToDoubleFunction<IterationResult> figure) {
        BenchmarkParams params = result.getParams();
        String load = params.getBenchmark().replaceFirst(".*\\.(\\w+\\.\\w+)", "$1")
                + params.getParamsKeys().stream()
                        .filter(key -> !key.equals("contender"))
                        .map(key -> " " + key + "=" + params.getParam(key))
                        .collect(Collectors.joining());
        double[] sorted = result.getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .mapToDouble(figure)
                .sorted()
                .toArray();
        String contender = params.getParam("contender");
        rows.computeIfAbsent(load + suffix, key -> new EnumMap<>(Contender.class))
                .put(
                        contender == null ? Contender.OURS : Contender.valueOf(contender),
                        (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }

    private static String row(String load, Map<Contender, Double> scores) {
        double ours = scores.getOrDefault(Contender.OURS, Double.NaN);
        double peer = Stream.of(Contender.HIPPO4J, Contender.DYNAMIC_TP)
                .filter(scores::containsKey)
                .mapToDouble(key -> scores.getOrDefault(key, Double.NaN))
                .min()
                .orElse(Double.NaN);
        List<Double> ratios = List.of(peer / ours, scores.getOrDefault(Contender.JDK, Double.NaN) / ours);
        Stream<Double> figures = Stream.of(Contender.values()).map(key -> scores.getOrDefault(key, Double.NaN));
        return line(Stream.concat(
                Stream.of(load), Stream.concat(figures, ratios.stream()).map(Report::format)));
    }

    private static String format(double value) {
        return Double.isFinite(value)
                ? String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value)
                : "";
    }

    private static String line(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }
}
