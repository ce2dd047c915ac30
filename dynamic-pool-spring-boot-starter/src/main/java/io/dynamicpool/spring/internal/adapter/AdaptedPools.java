package io.dynamicpool.spring.internal.adapter;

import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.spring.adapter.PoolAdapter;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.Documents;
import io.dynamicpool.spring.internal.refresh.DocumentCheck;
import io.dynamicpool.spring.internal.refresh.SynchronousRefreshListener;
import io.dynamicpool.spring.refresh.ThreadPoolConfigDynamicRefreshEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Scans for the pools of every {@link PoolAdapter} bean.
 *
 * <p>As a {@link DocumentCheck} this is created before the adapters, and reports no faults until all singletons
 * exist. Startup then checks the configuration again, which registers listener containers before they start. The web
 * server is found as soon as it has started, and later pools within a second.
 */
@Slf4j
public final class AdaptedPools
        implements DocumentCheck,
                SmartInitializingSingleton,
                SmartLifecycle,
                DisposableBean,
                SynchronousRefreshListener {

    /** Just after the web server's phase. */
    private static final int PHASE = SmartLifecycle.DEFAULT_PHASE - 2047;

    /** A framework may create its pools just after startup, so the warning about an unmatched entry waits this long. */
    private static final int START_GRACE_SECONDS = 30;

    private final ApplicationContext context;
    private final PoolRegistry registry;
    private final ScheduledExecutorService timer;
    private final List<AdapterRegistration<?>> registrations = new ArrayList<>();
    private Set<String> entryIds = Set.of();
    private boolean announced;
    private boolean polling;
    private volatile boolean running;

    public AdaptedPools(ApplicationContext context, PoolRegistry registry) {
        this.context = context;
        this.registry = registry;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("dynamic-pool-adapters-");
        threads.setDaemon(true);
        timer = Executors.newSingleThreadScheduledExecutor(threads);
    }

    @Override
    public synchronized void afterSingletonsInstantiated() {
        context.getBeansOfType(PoolAdapter.class).entrySet().stream()
                .sorted(Comparator.comparing(bean -> isBuiltIn(bean.getValue())))
                .forEach(bean -> {
                    try {
                        add(bean.getValue());
                    } catch (LinkageError e) {
                        AdapterRegistration.logUnsupportedVersion(bean.getKey(), e);
                    }
                });
    }

    private static boolean isBuiltIn(PoolAdapter<?> adapter) {
        return adapter.getClass().getName().startsWith("io.dynamicpool.frameworks.");
    }

    private void add(PoolAdapter<?> adapter) {
        if (registrationOf(Document.adapterId(adapter.mark(), "")).isPresent()) {
            if (isBuiltIn(adapter) && adapter.needsEntries()) {
                // The application has an adapter of its own for this library.
                return;
            }
            throw new IllegalStateException("Two PoolAdapter beans have the mark " + adapter.mark() + "; change one");
        }
        registrations.add(new AdapterRegistration<>(adapter, registry));
    }

    private Optional<AdapterRegistration<?>> registrationOf(String id) {
        return registrations.stream()
                .filter(registration -> registration.owns(id))
                .findFirst();
    }

    @Override
    public synchronized List<Fault> faults(Documents properties) {
        scan(idsOf(properties));
        return dryRun(properties);
    }

    @Override
    public synchronized List<Fault> dryRun(Documents properties) {
        if (registrations.isEmpty()) {
            return List.of();
        }
        List<Fault> faults = new ArrayList<>();
        for (PoolEntry entry : properties.entries()) {
            Optional<AdapterRegistration<?>> registration = registrationOf(entry.id());
            if (entry.settings().isEmpty()) {
                // Nothing to check. A start from the last good copy adds an empty entry for each id that it dropped.
                continue;
            }
            if (entry.waits()) {
                faults.addAll(registration
                        .map(known -> known.faults(entry, properties.pools()))
                        .orElseGet(() -> List.of(unknownMark(entry))));
            } else if (registration.isPresent()) {
                String mark = registration.get().mark();
                String section = mark.equals(Document.WEB_MARK) ? "web" : "adapter-executors";
                faults.add(Fault.of("adapter.reserved-id", mark, section)
                        .inPool(entry.id())
                        .atKey("thread-pool-id"));
            }
        }
        return List.copyOf(faults);
    }

    private Fault unknownMark(PoolEntry entry) {
        List<String> marks = registrations.stream()
                .map(AdapterRegistration::mark)
                .filter(mark -> !mark.equals(Document.WEB_MARK))
                .sorted()
                .toList();
        return Fault.of("adapter.unknown-mark", marks).inPool(entry.id()).atKey("mark");
    }

    private static Set<String> idsOf(Documents properties) {
        Set<String> ids = new TreeSet<>();
        for (PoolEntry entry : properties.entries()) {
            if (entry.waits()) {
                ids.add(entry.id());
            }
        }
        return ids;
    }

    private synchronized void scan(Set<String> ids) {
        for (AdapterRegistration<?> registration : registrations) {
            registration.scan(ids);
        }
    }

    private synchronized void poll() {
        if (running) {
            scan(entryIds);
        }
    }

    /** Catches the error, because a periodic task that throws never runs again. */
    private void pollOnTimer() {
        try {
            poll();
        } catch (OutOfMemoryError ignored) {
            // Errors from adapters have already been logged, if there was enough memory.
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public synchronized void onApplicationEvent(ThreadPoolConfigDynamicRefreshEvent event) {
        if (!SynchronousRefreshListener.isFor(event, registry) || timer.isShutdown()) {
            return;
        }
        entryIds = idsOf(event.properties().unwrap(Documents.class));
        scan(entryIds);
        if (announced) {
            reportUnmatched();
        } else if (!unmatched().isEmpty()) {
            unmatched().forEach(log::info);
            timer.schedule(this::reportUnmatched, START_GRACE_SECONDS, TimeUnit.SECONDS);
        }
        announced = true;
    }

    private synchronized void reportUnmatched() {
        unmatched().forEach(log::warn);
    }

    private List<String> unmatched() {
        return entryIds.stream()
                .flatMap(id -> registrationOf(id).flatMap(registration -> registration.unmatched(id)).stream())
                .toList();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public synchronized void start() {
        running = true;
        poll();
        // The web server starts and stops with the context, so it needs no polling thread.
        if (!polling
                && registrations.stream()
                        .anyMatch(registration -> !registration.mark().equals(Document.WEB_MARK))) {
            polling = true;
            timer.scheduleWithFixedDelay(this::pollOnTimer, 1, 1, TimeUnit.SECONDS);
        }
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public synchronized void destroy() {
        timer.shutdownNow();
        registrations.forEach(AdapterRegistration::dropAll);
        registrations.clear();
    }
}
