package io.dynamicpool.spring.internal.refresh;

import io.dynamicpool.core.internal.registry.PoolConfiguration;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.settings.SettingRules;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Drift;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.DocumentEditor;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.document.Documents;
import io.dynamicpool.spring.internal.document.Format;
import io.dynamicpool.spring.internal.document.Monitor;
import io.dynamicpool.spring.refresh.ConfigurationCheck;
import io.dynamicpool.spring.refresh.ThreadPoolConfigDynamicRefreshEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.springframework.context.ApplicationEventPublisher;

/** Holds the current configuration, and is the only way to replace it. A replacement is all or nothing. */
@Slf4j
public final class LiveConfiguration {

    static final Message LOCAL = Message.of("refresh.local");

    private final DocumentReader reader;
    private final ThreadPoolExecutorRegistry eventSource;
    private final PoolRegistry registry;
    private final List<DocumentCheck> checks;
    private final ApplicationEventPublisher events;
    private final UnaryOperator<PoolConfiguration> idResolver;
    private final Set<String> listedWithoutEffect = ConcurrentHashMap.newKeySet();
    private volatile Documents properties;

    /** The application's own document as last read. It differs from the current one if its last edit was refused. */
    private volatile Document local;

    private volatile Message origin = LOCAL;

    public LiveConfiguration(
            DocumentReader reader,
            ThreadPoolExecutorRegistry registry,
            List<DocumentCheck> checks,
            List<ConfigurationCheck> applicationChecks,
            ApplicationEventPublisher events) {
        this.reader = reader;
        this.eventSource = registry;
        this.registry = registry.unwrap(PoolRegistry.class);
        this.checks = Stream.concat(applicationChecks.stream().map(ApplicationCheck::new), checks.stream())
                .toList();
        this.events = events;
        this.local = reader.local();
        this.idResolver = this.registry::resolveIds;
        this.properties = with("", Format.PROPERTIES);
    }

    public Documents properties() {
        return properties;
    }

    Documents with(String text, Format format) {
        return with(reader.read(text, format));
    }

    DocumentEditor editor(String text, Format format) {
        return new DocumentEditor(reader, text, format);
    }

    Documents with(Document remote) {
        return new Documents(local, remote, idResolver);
    }

    /** Reads the application's own properties for the next edit, and tells whether they have changed. */
    boolean rereadLocal() {
        Document before = local;
        local = reader.local();
        return !local.equals(before);
    }

    /** Applies the application's own document as last read, together with the source's current document. */
    void editLocal() {
        edit(with(properties.remote()), LOCAL);
    }

    List<Fault> faults(Documents next) {
        return withRegistryFaults(documentFaults(next), next);
    }

    List<Fault> dryRun(Document own, Document remote) {
        Documents next = new Documents(own, remote, idResolver);
        return withRegistryFaults(documentFaults(next, DocumentCheck::dryRun), next);
    }

    Map<Registration, StatedSettings> preview(Documents next) {
        SettingRules.throwIfAny(documentFaults(next, DocumentCheck::dryRun));
        return registry.preview(next.pools());
    }

    private List<Fault> withRegistryFaults(List<Fault> faults, Documents next) {
        return Stream.concat(faults.stream(), registry.check(next.pools()).stream())
                .distinct()
                .toList();
    }

    private List<Fault> documentFaults(Documents next) {
        return documentFaults(next, DocumentCheck::faults);
    }

    private List<Fault> documentFaults(Documents next, BiFunction<DocumentCheck, Documents, List<Fault>> ask) {
        List<Fault> faults = new ArrayList<>(next.local().faults());
        faults.addAll(next.remote().faults());
        for (DocumentCheck check : checks) {
            call(check, () -> faults.addAll(ask.apply(check, next)), faults);
        }
        return faults;
    }

    /** An exception from a check becomes a fault. */
    private static void call(DocumentCheck check, Runnable call, List<Fault> faults) {
        try {
            call.run();
        } catch (RuntimeException | Error e) {
            String name = check.name();
            log.error("The ConfigurationCheck {} failed", name, e);
            faults.add(Fault.of("refresh.check-failed", name, e));
        }
    }

    /** The source has no document, so a restart would have the application's own settings alone. */
    void recordMissing() {
        recordAtRestart(with("", Format.PROPERTIES));
    }

    /** The source's document cannot be used, so a restart would fall back on the last good copy. */
    void recordUnusable() {
        recordAtRestart(properties);
    }

    private void recordAtRestart(Documents next) {
        Monitor now = properties.monitor();
        Monitor then = next.monitor();
        List<String> keys = new ArrayList<>();
        if (!now.checkStateInterval().equals(then.checkStateInterval())) {
            keys.add("check-state-interval");
        }
        // collect-interval matters only to the log, and initial-delay only just after a start.
        if (!now.collectTypes().equals(then.collectTypes())
                || (now.collectTypes().contains(Monitor.CollectType.LOG)
                        && !now.collectInterval().equals(then.collectInterval()))) {
            keys.add("monitor");
        }
        if (!now.language().getLanguage().equals(then.language().getLanguage())) {
            keys.add("language");
        }
        if (properties.pools().discover() != next.pools().discover()) {
            keys.add("discover");
        }
        if (!now.notifyThreads().equals(then.notifyThreads())) {
            keys.add("notify-threads");
        }
        if (!Set.copyOf(properties.notifyPlatforms()).equals(Set.copyOf(next.notifyPlatforms()))) {
            keys.add("notify-platforms");
        }
        registry.recordConfigurationAtRestart(next.pools(), keys.toArray(String[]::new));
    }

    void recordRefusal(Message from, List<Fault> faults) {
        registry.recordRefusal(from, Layer.REMOTE, faults);
    }

    /** Starts with no document from a source. */
    void startOnLocal() {
        List<Fault> faults = faults(properties);
        if (!faults.isEmpty()) {
            throw StartRefusedException.local(faults);
        }
        startOn(properties, LOCAL);
    }

    /** Applies a checked configuration during startup, without an event, because the context has no listeners yet. */
    void startOn(Documents next, Message from) {
        // A document that was refused during startup may have created a pool whose id differs in letter case.
        registry.recordConfigurationAtRestart(next.pools());
        for (Drift drift : registry.drift()) {
            if (drift.cause() == Drift.Cause.ID_CASE) {
                registry.remove(drift.id())
                        .ifPresent(
                                pool -> pool.pool().drainable().ifPresent(old -> registry.includeInDrain(pool, old)));
            }
        }
        registry.apply(next.pools(), from);
        setCurrent(next, from);
    }

    /** Publishes the configuration that the application started with. */
    void announce() {
        // The document is in force already, so a check that fails now is only logged.
        for (DocumentCheck check : checks) {
            call(check, () -> check.beforeEdit(properties), new ArrayList<>());
        }
        publish(properties, origin);
    }

    /** Returns the faults for which the edit was refused and recorded; none if it was applied. */
    List<Fault> edit(Documents next, Message from) {
        List<Fault> inDocuments = documentFaults(next);
        List<Fault> faults = new ArrayList<>(withRegistryFaults(inDocuments, next));
        for (DocumentCheck check : checks) {
            if (faults.isEmpty()) {
                call(check, () -> check.beforeEdit(next), faults);
            }
        }
        if (faults.isEmpty()) {
            faults.addAll(publish(next, from));
        } else {
            recordRefusal(from, faults);
        }
        if (!faults.isEmpty()) {
            // A restart accepts some changes that running pools refuse, such as a different kind.
            recordAtRestart(inDocuments.isEmpty() ? next : properties);
        }
        return List.copyOf(faults);
    }

    private List<Fault> publish(Documents next, Message from) {
        var event = new ThreadPoolConfigDynamicRefreshEvent(eventSource, next, from);
        RefreshOutcome outcome = event.unwrap(RefreshOutcome.class);
        try {
            events.publishEvent(event);
        } catch (RuntimeException | Error e) {
            if (outcome.faults.isEmpty()) {
                log.error("A listener failed on the configuration from {}", from, e);
            }
        }
        if (outcome.faults.isEmpty()) {
            setCurrent(next, from);
        }
        return outcome.faults;
    }

    private void setCurrent(Documents next, Message from) {
        properties = next;
        origin = from;
        List<String> withoutEffect = new ArrayList<>(next.local().withoutEffect());
        withoutEffect.addAll(next.remote().withoutEffect());
        withoutEffect.removeIf(key -> !listedWithoutEffect.add(key));
        if (!withoutEffect.isEmpty()) {
            log.info(
                    "These keys are accepted but have no effect where they stand: {}",
                    String.join(", ", withoutEffect));
        }
    }

    private record ApplicationCheck(ConfigurationCheck check) implements DocumentCheck {

        @Override
        public List<Fault> faults(Documents properties) {
            return check.faults(properties).stream()
                    .map(Message::literal)
                    .map(Fault::of)
                    .toList();
        }

        @Override
        public void beforeEdit(Documents properties) {
            check.beforeEdit(properties);
        }

        @Override
        public String name() {
            return check.getClass().getName();
        }
    }
}
