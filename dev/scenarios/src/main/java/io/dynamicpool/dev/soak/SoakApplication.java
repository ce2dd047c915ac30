package io.dynamicpool.dev.soak;

import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.EnableDynamicThreadPool;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** One instance. It answers in lines of {@code name=value}, and leaves its port and its last counts in its folder. */
@EnableAutoConfiguration
@EnableDynamicThreadPool
@RestController
final class SoakApplication implements DisposableBean {

    static final String PORT_FILE = "port";
    static final String COUNTS_FILE = "counts";

    private final PoolRegistry registry;
    private final SourceFollower follower;
    private final Ledger ledger = new Ledger();

    SoakApplication(ThreadPoolExecutorRegistry registry, SourceFollower follower) {
        this.registry = registry.unwrap(PoolRegistry.class);
        this.follower = follower;
    }

    public static void main(String[] args) {
        SpringApplication.run(SoakApplication.class, args);
    }

    @Bean
    Load load() {
        return new Load(registry, ledger);
    }

    @EventListener
    void onReady(ApplicationReadyEvent event) throws IOException {
        String port = event.getApplicationContext().getEnvironment().getRequiredProperty("local.server.port");
        Files.move(Files.writeString(Path.of(PORT_FILE + ".new"), port), Path.of(PORT_FILE));
    }

    @GetMapping("/state")
    String state() {
        Map<String, Object> state = new HashMap<>();
        for (Registration pool : registry.list()) {
            StatedSettings settings = pool.settings();
            settings.keys().forEach(key -> state.put(pool.id() + "." + key, settings.text(key)));
        }
        SourceStatus source = follower.status().orElseThrow();
        state.put("document", source.document());
        state.put("on-copy", source.onLastGoodCopy());
        return lines(state);
    }

    /** Edits change the number of workers, so those that the pools own up to are left out. A leaked one still shows. */
    @GetMapping("/memory")
    String memory() {
        long workers = registry.list().stream()
                .mapToLong(pool -> pool.pool().read(Figure.POOL_SIZE).orElse(0))
                .sum();
        long threads = ManagementFactory.getThreadMXBean().getThreadCount() - workers;
        ManagementFactory.getMemoryMXBean().gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        return lines(Map.of("threads", threads, "heap", heap));
    }

    /** Beans are destroyed after the pools have drained. */
    @Override
    public void destroy() throws IOException {
        Files.writeString(Path.of(COUNTS_FILE), lines(ledger.counts()));
    }

    private static String lines(Map<String, ?> values) {
        return values.entrySet().stream().map(Object::toString).collect(Collectors.joining("\n"));
    }
}
