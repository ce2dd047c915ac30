package io.dynamicpool.spring.internal.adapter;

import static io.dynamicpool.core.settings.Setting.CORE_POOL_SIZE;
import static io.dynamicpool.core.settings.Setting.MAXIMUM_POOL_SIZE;

import io.dynamicpool.core.internal.registry.PoolConfiguration;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.adapter.PoolAdapter;
import io.dynamicpool.spring.internal.document.Document;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the registry in sync with the pools of one adapter. Not thread-safe.
 *
 * <p>A {@link LinkageError} means that the adapter was compiled against another version of its framework. That is
 * logged once. The affected pools stay unmanaged, and their entries do not make a document invalid.
 */
@Slf4j
@RequiredArgsConstructor
final class AdapterRegistration<T> {

    /** A chain of causes may be cyclic. */
    private static final int MAX_CAUSES = 20;

    private final PoolAdapter<T> adapter;
    private final PoolRegistry registry;
    private final Map<String, DiscoveredPool> byKey = new TreeMap<>();
    private List<Setting<?>> keys = Setting.ALL;
    private String lastFailure = "";
    private boolean unsupportedVersion;

    static void logUnsupportedVersion(String adapter, LinkageError cause) {
        log.warn(
                "The {} adapter does not support this version of its framework, so its pools run unmanaged and their"
                        + " entries have no effect; use a supported version. The cause is {}",
                adapter,
                Text.of(cause));
        log.debug("The stack trace of that cause", cause);
    }

    private void reportUnsupportedVersion(LinkageError cause) {
        if (!unsupportedVersion) {
            unsupportedVersion = true;
            logUnsupportedVersion(mark(), cause);
        }
    }

    String mark() {
        return adapter.mark();
    }

    boolean owns(String id) {
        return id.startsWith(idOf(""));
    }

    private String idOf(String key) {
        return Document.adapterId(adapter.mark(), key);
    }

    private String keyOf(String id) {
        return id.substring(idOf("").length());
    }

    /** Registers the pools that are new, and removes those that have gone. */
    void scan(Set<String> entryIds) {
        try {
            keys = adapter.keys();
            Map<String, T> present = new HashMap<>(adapter.pools());
            for (String id : entryIds) {
                if (owns(id)) {
                    present.computeIfAbsent(
                            keyOf(id), missing -> adapter.unlisted(missing).orElse(null));
                }
            }
            for (DiscoveredPool found : List.copyOf(byKey.values())) {
                if (found.target != present.get(found.key)) {
                    drop(found);
                }
            }
            present.forEach((key, target) -> byKey.computeIfAbsent(key, fresh -> new DiscoveredPool(key, target)));
        } catch (LinkageError e) {
            reportUnsupportedVersion(e);
        } catch (RuntimeException | Error e) {
            if (!e.toString().equals(lastFailure)) {
                lastFailure = e.toString();
                log.error("The {} adapter failed to list its pools", adapter.mark(), e);
            }
        }
        byKey.values().forEach(DiscoveredPool::synchronize);
    }

    private void drop(DiscoveredPool found) {
        byKey.remove(found.key);
        if (found.registered) {
            registry.remove(idOf(found.key));
        }
    }

    void dropAll() {
        List.copyOf(byKey.values()).forEach(this::drop);
    }

    /** The faults of an entry whose pool is not registered, so that the registry cannot check it. */
    List<Fault> faults(PoolEntry entry, PoolConfiguration configuration) {
        DiscoveredPool found = byKey.get(keyOf(entry.id()));
        if (found != null) {
            return found.registered || found.pool == null ? List.of() : registry.check(configuration, found.pool);
        }
        StatedSettings unsupported = entry.settings().without(keys).without(Setting.WATCHING);
        boolean repeatsCore = entry.settings().get(CORE_POOL_SIZE).equals(unsupported.get(MAXIMUM_POOL_SIZE));
        return unsupported.keys().stream()
                .filter(key -> key != MAXIMUM_POOL_SIZE || !repeatsCore)
                .map(key -> Fault.of("adapter.unsupported-key", key, unsupported.text(key), mark(), keys)
                        .atKey(key.key())
                        .inPool(entry.id()))
                .toList();
    }

    /** The message for an entry that matches no pool. Empty if it matches, or if the version is unsupported. */
    Optional<String> unmatched(String id) {
        if (unsupportedVersion || byKey.containsKey(keyOf(id))) {
            return Optional.empty();
        }
        return Optional.of(Text.of(id) + ": no " + adapter.mark() + " pool has the key " + Text.of(keyOf(id))
                + ", so its entry waits for one. The keys that exist are " + Text.of(byKey.keySet()));
    }

    @RequiredArgsConstructor
    private final class DiscoveredPool {
        final String key;
        final Object target;

        @Nullable
        ManagedAdaptedPool pool;

        boolean registered;
        private boolean givenUp;
        private String lastError = "";

        /** Registers the pool or undoes its drift. If its entry is invalid, it runs unchanged until that is fixed. */
        @SuppressWarnings("unchecked")
        void synchronize() {
            if (givenUp) {
                return;
            }
            try {
                if (pool == null) {
                    pool = adapter.manage(idOf(key), (T) target).unwrap(ManagedAdaptedPool.class);
                    pool.name = new ManagedAdaptedPool.Name(mark(), key);
                    linkFigures(pool);
                }
                if (registered) {
                    pool.undoDrift();
                } else {
                    Registration added =
                            adapter.needsEntries() ? registry.registerFound(pool) : registry.register(pool);
                    if (!added.isFound()) {
                        log.info("Managing the {} pool {}", pool.kind(), added);
                    }
                    registered = true;
                }
            } catch (RuntimeException | Error e) {
                Optional<LinkageError> linkage = linkageErrorIn(e);
                if (linkage.isPresent()) {
                    giveUp(linkage.get());
                } else if (!e.toString().equals(lastError)) {
                    lastError = e.toString();
                    report(e);
                }
            }
        }

        /** Reads each figure once, so that a linkage error occurs here and not in every sample and scrape. */
        private static void linkFigures(ManagedAdaptedPool pool) {
            try {
                Arrays.stream(Figure.values()).forEach(pool::read);
            } catch (RuntimeException e) {
                // It may be temporary. If it is not, the sampler logs it.
            }
        }

        private static Optional<LinkageError> linkageErrorIn(Throwable thrown) {
            return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                    .limit(MAX_CAUSES)
                    .filter(LinkageError.class::isInstance)
                    .map(LinkageError.class::cast)
                    .findFirst();
        }

        private void giveUp(LinkageError cause) {
            givenUp = true;
            reportUnsupportedVersion(cause);
            if (!registered) {
                pool = null;
            }
        }

        private void report(Throwable error) {
            if (error instanceof InvalidSettingsException refusal) {
                registry.recordRefusal(Message.of("adapter.entry", idOf(key)), Layer.REMOTE, refusal.faults());
            } else {
                log.error("{}: the pool cannot be managed", Text.of(idOf(key)), error);
            }
        }
    }
}
