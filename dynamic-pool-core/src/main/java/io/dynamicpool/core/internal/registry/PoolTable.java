package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The pools and reserved ids of a registry. Changed under the registry's lock, and read without it. */
final class PoolTable {

    /** The pools by id. The registry shows those that are not {@link #hidden}. */
    final Map<String, Registration> listed = new ConcurrentSkipListMap<>();

    /** The replaced pools that have had no task yet. */
    final List<Registration> unlisted = new CopyOnWriteArrayList<>();

    final Set<String> reserved = ConcurrentHashMap.newKeySet();

    /** The listed pools that are not shown: the found ones, while {@code discover} is false. */
    final Set<Registration> hidden = ConcurrentHashMap.newKeySet();

    /** The pools that were {@linkplain PoolRegistrar#offer offered}. While they are found, they give way to any other. */
    final Set<Registration> offered = ConcurrentHashMap.newKeySet();

    private final Map<String, Handover> handovers = new LinkedHashMap<>();

    /** What a pool passes on to the next one that code registers under its id. */
    record Handover(Plan plan, StatedSettings fromSetters) {

        static Handover of(Registration pool) {
            return new Handover(pool.plan(), pool.fromSetters());
        }
    }

    List<Registration> all() {
        List<Registration> all = new ArrayList<>(listed.values());
        all.addAll(unlisted);
        return all;
    }

    Optional<Registration> shown(String id) {
        return Optional.ofNullable(listed.get(id)).filter(pool -> !hidden.contains(pool));
    }

    List<Registration> shown() {
        return listed.values().stream().filter(pool -> !hidden.contains(pool)).toList();
    }

    boolean contains(Registration pool) {
        return listed.get(pool.id()) == pool || unlisted.contains(pool);
    }

    /** The registrations of the same executor, under any id. */
    List<Registration> sharing(ManagedPool pool) {
        Executor executor = pool.executor().orElse(null);
        return all().stream().filter(other -> other.hasExecutor(executor)).toList();
    }

    boolean isKnown(String id) {
        return listed.containsKey(id) || reserved.contains(id);
    }

    /** The ids of the pools that code or a framework has registered or reserved. */
    Set<String> idsFromCode() {
        Set<String> ids = new TreeSet<>(reserved);
        for (Registration pool : listed.values()) {
            if (!pool.isCreatedByEntry()) {
                ids.add(pool.id());
            }
        }
        return ids;
    }

    /** The pool that an entry has created under this id, in any letter case. */
    Optional<Registration> createdByEntry(String id) {
        for (Registration pool : createdByEntries()) {
            if (pool.id().equalsIgnoreCase(id)) {
                return Optional.of(pool);
            }
        }
        return Optional.empty();
    }

    List<Registration> createdByEntries() {
        return listed.values().stream()
                .filter(pool -> pool.creator() == Registration.Creator.ENTRY)
                .toList();
    }

    /**
     * Keeps a removed pool's overrides and orphaned settings for the next pool with its id, as the configuration cannot
     * restore them. At the size limit the oldest are dropped.
     */
    void keepHandover(Registration removed) {
        if (removed.isOrphaned() || !removed.layers().get(Layer.OVERRIDE).isEmpty()) {
            handovers.put(removed.id(), Handover.of(removed));
            if (handovers.size() > PoolDocument.MAX_POOLS) {
                handovers.remove(handovers.keySet().iterator().next());
            }
        }
    }

    @Nullable
    Handover handover(String id) {
        return handovers.get(id);
    }

    void add(Registration pool) {
        listed.put(pool.id(), pool);
        handovers.remove(pool.id());
    }
}
