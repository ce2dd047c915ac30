package io.dynamicpool.server.internal;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import io.dynamicpool.spring.autoconfigure.DynamicThreadPoolAutoConfiguration;
import io.dynamicpool.spring.internal.link.LinkAutoConfiguration;
import io.dynamicpool.spring.internal.watch.WatchAutoConfiguration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A real instance in this JVM: the starter alone, with no web server and no actuator. */
public final class Shop implements AutoCloseable {
    private static final AtomicInteger PORTS = new AtomicInteger(8000);

    public final ConfigurableApplicationContext context;
    private final ScheduledExecutorService load = Executors.newSingleThreadScheduledExecutor();

    @EnableDynamicThreadPool
    @ImportAutoConfiguration({
        DynamicThreadPoolAutoConfiguration.class,
        WatchAutoConfiguration.class,
        LinkAutoConfiguration.class
    })
    static class Application {}

    /** @param keys under the prefix, as {@code key=value} */
    public Shop(TestApplication of, String... keys) {
        Map<String, Object> properties =
                new HashMap<>(Map.of("spring.application.name", of.name(), "server.port", PORTS.incrementAndGet()));
        Stream.concat(
                        Stream.of(
                                "server.url=" + of.server().url(),
                                "server.token=" + of.token(),
                                "check-state-interval=250ms",
                                "discover=false"),
                        Stream.of(keys))
                .map(key -> key.split("=", 2))
                .forEach(key -> properties.put("spring.dynamic.thread-pool." + key[0], key[1]));
        context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties(properties)
                .run();
    }

    public DynamicThreadPoolExecutor orders() {
        return context.getBean(ThreadPoolExecutorRegistry.class)
                .executor("orders")
                .orElseThrow();
    }

    /** 100 tasks a second that take 30 ms, which keep three threads busy. */
    public Shop underLoad() {
        var _ = load.scheduleWithFixedDelay(
                () -> {
                    try {
                        orders().execute(new Order());
                    } catch (RejectedExecutionException e) {
                        // The pool counts it.
                    }
                },
                0,
                10,
                TimeUnit.MILLISECONDS);
        return this;
    }

    private static final class Order implements Runnable {
        @Override
        public void run() {
            try {
                Thread.sleep(30);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        load.shutdownNow();
        context.close();
    }
}
