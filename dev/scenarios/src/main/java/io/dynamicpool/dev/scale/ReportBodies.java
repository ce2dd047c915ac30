package io.dynamicpool.dev.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.internal.stats.Histogram;
import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.spring.internal.document.EntryName;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.link.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/**
 * The reports of busy instances: each pool completes 100 tasks a second under five names, with log-normal times. The
 * pools' part is compressed in advance, as one member of a gzip stream, so that the simulation leaves the CPU to the
 * server.
 */
final class ReportBodies {
    static final int POOLS = 20;
    static final List<String> TASKS = List.of(
            "OrderService.place",
            "InventoryClient.reserve",
            "PaymentListener.onMessage",
            "InvoiceRenderer.render",
            "MailSender.send");

    private static final int VARIANTS = 64;
    private static final int SECONDS = 5;
    private static final int TASKS_PER_NAME = 100;

    /** A task name's histogram has one bucket for this many of a pool's. */
    private static final int COARSE = 4;

    private final Random random = new Random(1);
    private final List<byte[]> endings = IntStream.range(0, VARIANTS)
            .mapToObj(variant -> gzip(",\"pools\":"
                    + Json.write(IntStream.range(0, POOLS)
                            .mapToObj(pool -> pool(poolId(pool), variant))
                            .toList())
                    + "}"))
            .toList();

    static String poolId(int number) {
        return "pool-" + number;
    }

    static String document(int threads) {
        return IntStream.range(0, POOLS)
                .mapToObj(pool -> "  - {thread-pool-id: %s, core-pool-size: %d, maximum-pool-size: 100}\n"
                        .formatted(poolId(pool), threads))
                .collect(Collectors.joining("", "spring.dynamic.thread-pool.executors:\n", ""));
    }

    /** The report with pools in place of its own, unless it is an instance's last. */
    byte[] of(Report report) {
        if (report.stopping()) {
            return gzip(Json.write(report));
        }
        Map<String, Object> members = Json.members(report);
        members.remove("pools");
        String start = Json.write(members);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.writeBytes(gzip(start.substring(0, start.length() - 1)));
        body.writeBytes(endings.get(Math.floorMod(report.instance().id().hashCode() + report.number(), VARIANTS)));
        return body.toByteArray();
    }

    private Report.Pool pool(String id, int variant) {
        List<Timings> waits = TASKS.stream().map(_ -> timings(0.1, 1.5)).toList();
        List<Timings> runs =
                TASKS.stream().map(_ -> timings(random.nextDouble(5, 50), 0.7)).toList();
        long tasks = (long) TASKS.size() * TASKS_PER_NAME;
        Map<String, Number> now = new LinkedHashMap<>();
        List.of("corePoolSize", "maximumPoolSize", "poolSize", "largestPoolSize", "active", "queueSize")
                .forEach(name -> now.put(name, random.nextInt(16)));
        List.of("queueCapacity", "failed", "rejected", "dropped", "runTimeOuts", "waitTimeOuts")
                .forEach(name -> now.put(name, random.nextInt(1000)));
        List.of("submitted", "completed").forEach(name -> now.put(name, random.nextInt(100_000_000)));
        now.put("longestWait", random.nextInt(1000) / 100.0);
        return new Report.Pool(
                id,
                EntryName.ofExecutor(id),
                "standard",
                "ok",
                List.of(),
                List.of(),
                now,
                new Report.Interval(
                        variant,
                        SECONDS + random.nextInt(1_000_000) / 1e9,
                        Map.of("submitted", tasks, "completed", tasks, "failed", 0L, "rejected", 0L),
                        waits.stream().reduce(Timings.NONE, Timings::plus).counts(),
                        runs.stream().reduce(Timings.NONE, Timings::plus).counts()),
                IntStream.range(0, TASKS.size())
                        .mapToObj(i -> new Report.Task(
                                TASKS.get(i),
                                random.nextInt(3),
                                0,
                                random.nextDouble(19, 21),
                                0,
                                0,
                                runs.get(i).totalNanos() / 1e9 / SECONDS,
                                coarse(waits.get(i).counts()),
                                coarse(runs.get(i).counts())))
                        .toList(),
                new Report.Suggestion("about-right", Map.of()));
    }

    private Timings timings(double medianMillis, double sigma) {
        Histogram histogram = new Histogram();
        for (int i = 0; i < TASKS_PER_NAME; i++) {
            histogram.record((long) (medianMillis * 1e6 * Math.exp(sigma * random.nextGaussian())), 1);
        }
        return histogram.read();
    }

    private static Timings.Counts coarse(Timings.Counts fine) {
        TreeMap<Integer, Long> buckets = new TreeMap<>();
        for (int i = 0; i < fine.counts().size(); i++) {
            buckets.merge((fine.first() + i) / COARSE, fine.counts().get(i), Long::sum);
        }
        return new Timings.Counts(buckets.firstKey(), List.copyOf(buckets.values()), true, fine.totalNanos());
    }

    private static byte[] gzip(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(bytes)) {
            zip.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
