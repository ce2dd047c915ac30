package io.dynamicpool.benchmarks;

import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.actuate.autoconfigure.tracing.BraveAutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.FileSystemUtils;

/** An application with the starter and the actuator, so with meters, alarms and the watchdog, and its source. */
final class Starter implements ConfigSource {

    static final String EXECUTORS = "spring.dynamic.thread-pool.executors:\n";

    final ConfigurableApplicationContext context;

    private final String first;
    private final Path lastGood;
    private @Nullable Listener listener;

    @SuppressWarnings("NullAway") // start() needs none of what is set after it
    Starter(String first) {
        this.first = first;
        try {
            lastGood = Files.createTempDirectory("dynamic-pool-benchmark");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .registerShutdownHook(false)
                .properties("spring.dynamic.thread-pool.last-good-directory=" + lastGood)
                .properties("spring.autoconfigure.exclude=" + BraveAutoConfiguration.class.getName())
                .initializers((GenericApplicationContext beans) -> beans.registerBean(ConfigSource.class, () -> this))
                .run();
    }

    static Entrant enter(Shape shape) {
        String kind = switch (shape.kind()) {
            case GROW_FIRST -> "grow-first: true, core-pool-size: " + shape.core();
            case VIRTUAL -> "kind: virtual";
            default -> "kind: " + shape.kind() + ", core-pool-size: " + shape.core();
        };
        Starter starter = new Starter(EXECUTORS
                + "  - {thread-pool-id: bench, %s, maximum-pool-size: %d, queue-capacity: %d, execute-time-out: %d, rejected-handler: %s}"
                        .formatted(
                                kind,
                                shape.threads(),
                                shape.capacity(),
                                Shape.TIME_OUT_MILLIS,
                                shape.callerRuns() ? "CallerRunsPolicy" : "AbortPolicy"));
        return new Entrant(
                starter.context.getBean("bench", ExecutorService.class),
                () -> starter.gauge("completed.task.count") + starter.gauge("reject.count") > 0,
                starter::stop,
                starter.context);
    }

    private double gauge(String name) {
        return context.getBean(MeterRegistry.class)
                .get("dynamic.thread-pool." + name)
                .gauge()
                .value();
    }

    /** Returns when the document has been applied or refused. */
    void publish(String text) {
        Objects.requireNonNull(listener).onDocument(text);
    }

    void stop() {
        context.close();
        FileSystemUtils.deleteRecursively(lastGood.toFile());
    }

    @Override
    public String description() {
        return "the benchmark";
    }

    @Override
    public void start(Listener newListener) {
        listener = newListener;
        publish(first);
    }

    @Override
    public void close() {}

    @EnableAutoConfiguration
    @EnableDynamicThreadPool
    @Import({Interfaces.Asynchronous.class, Interfaces.Service.class})
    static class Application {}
}
