package io.dynamicpool.dev.scale;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** What the link costs a real instance in this JVM, whose pools are as busy as the simulated ones. Needs Linux. */
final class LinkCost {
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration MEASURED = Duration.ofSeconds(60);

    private LinkCost() {}

    @EnableDynamicThreadPool
    @EnableAutoConfiguration
    static class Application {}

    static void measure(String url, String token) throws IOException, InterruptedException {
        Set<Thread> others = Thread.getAllStackTraces().keySet();
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties(Map.of(
                        "logging.level.root",
                        "WARN",
                        "spring.dynamic.thread-pool.last-good-directory",
                        "target/last-good",
                        "spring.dynamic.thread-pool.server.url",
                        url,
                        "spring.dynamic.thread-pool.server.token",
                        token))
                .run()) {
            ThreadPoolExecutorRegistry registry = context.getBean(ThreadPoolExecutorRegistry.class);
            List<DynamicThreadPoolExecutor> pools = IntStream.range(0, ReportBodies.POOLS)
                    .mapToObj(
                            pool -> registry.executor(ReportBodies.poolId(pool)).orElseThrow())
                    .toList();
            pools.forEach(pool -> pool.setCorePoolSize(8));
            load(pools, WARM_UP);
            List<Thread> link = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> !others.contains(thread)
                            && thread.getName().matches("dynamic-pool-server-.*|HttpClient-.*"))
                    .toList();
            long cpu = cpuNanos(link);
            long written = writtenBytes();
            load(pools, MEASURED);
            System.out.printf(
                    "The link: %.2f%% of a core, %d bytes a second sent, %d threads: %s%n",
                    100.0 * (cpuNanos(link) - cpu) / MEASURED.toNanos(),
                    (writtenBytes() - written) / MEASURED.toSeconds(),
                    link.size(),
                    link.stream().map(Thread::getName).sorted().toList());
        }
    }

    private static void load(List<DynamicThreadPoolExecutor> pools, Duration time) throws InterruptedException {
        Random random = new Random(1);
        for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() - end < 0; Thread.sleep(10)) {
            for (DynamicThreadPoolExecutor pool : pools) {
                long nanos = (long) (20e6 * Math.exp(0.7 * random.nextGaussian()));
                String name = ReportBodies.TASKS.get(random.nextInt(ReportBodies.TASKS.size()));
                pool.execute(DynamicThreadPoolExecutor.named(name, () -> LockSupport.parkNanos(nanos)));
            }
        }
    }

    private static long cpuNanos(List<Thread> threads) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long nanos = 0;
        for (Thread thread : threads) {
            long own = clock.getThreadCpuTime(thread.threadId());
            if (own < 0) {
                throw new IllegalStateException(thread.getName() + " has ended, so its time is unknown");
            }
            nanos += own;
        }
        return nanos;
    }

    /** All that this process has written, which is the link's requests with their headers. */
    private static long writtenBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/io")).stream()
                .filter(line -> line.startsWith("wchar:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
