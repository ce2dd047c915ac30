package io.dynamicpool.core.internal.registry;

import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** The configuration that a registry applied last. Only {@link #get} may be called without the registry's lock. */
@RequiredArgsConstructor
final class ConfigurationInForce {

    private final PoolTable pools;
    private final Planner planner;
    private volatile PoolConfiguration configuration = PoolConfiguration.EMPTY;

    /** It depends on the pools' ids, so it is null after they have changed. */
    private @Nullable IndexedConfiguration index;

    /** The ids from code when the first configuration was applied; null before that. */
    private @Nullable Set<String> idsAtStart;

    PoolConfiguration get() {
        return configuration;
    }

    void set(PoolConfiguration next, IndexedConfiguration nextIndex) {
        configuration = next;
        index = nextIndex;
        if (idsAtStart == null) {
            idsAtStart = pools.idsFromCode();
        }
    }

    IndexedConfiguration index() {
        if (index == null) {
            index = planner.index(configuration);
        }
        return index;
    }

    void onIdsChanged() {
        index = null;
    }

    /** Whether the first configuration was applied before code had registered or reserved this id. */
    boolean wasAppliedWithout(String id) {
        return idsAtStart != null && !idsAtStart.contains(id);
    }
}
