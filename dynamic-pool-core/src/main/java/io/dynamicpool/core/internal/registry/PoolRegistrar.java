package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.Registration.Creator;
import io.dynamicpool.core.internal.text.Text;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** Adds pools to a registry and removes them. Used under the registry's lock. */
@RequiredArgsConstructor
final class PoolRegistrar {

    private final PoolTable pools;
    private final ConfigurationInForce inForce;
    private final Planner planner;
    private final Replacements replacements;
    private final FoundPools found;
    private final NearMisses nearMisses;
    private final PoolEdits edits;
    private final EditLog editLog;
    private boolean closed;

    void reserve(String id) {
        pools.reserved.add(id);
        inForce.onIdsChanged();
    }

    Registration register(ManagedPool pool, boolean needsEntry) {
        String id = pool.id();
        Optional<Registration> replaced = replacements.replacedBy(pool);
        List<Registration> displaced = found.displacedBy(pool);
        Registration holder = pools.listed.get(id);
        if (closed || (holder != null && replaced.isEmpty() && !displaced.contains(holder))) {
            throw new IllegalStateException(Text.of(id)
                    + (closed
                            ? ": the registry is closed"
                            : ": a pool with this id is registered already; remove it or choose another id"));
        }

        Creator creator = inForce.wasAppliedWithout(id) ? Creator.LATE_CODE : Creator.CODE;
        Registration registered = replacements.start(pool, creator, needsEntry, replaced.orElse(null), inForce.get());
        for (Registration offered : displaced) {
            remove(offered);
        }
        if (replaced.isPresent()) {
            Registration old = replaced.get();
            Registration kept = replacements.keep(old, id);
            remove(old.id());
            edits.routeSetters(kept);
        }
        add(registered);
        nearMisses.onRegistered(id);
        return registered;
    }

    Registration registerFound(ManagedPool pool) {
        return found.same(pool).orElseGet(() -> register(pool, true));
    }

    /** Callers offer all their executors again and again, so an id that is listed costs only one lookup. */
    Optional<Registration> offer(ManagedPool pool) {
        boolean isFree = !closed && found.takesNothingFromOthers(pool) && !planner.names(inForce.get(), pool.id());
        Optional<Registration> listed = isFree ? Optional.of(register(pool, true)) : found.same(pool);
        listed.ifPresent(pools.offered::add);
        return listed;
    }

    void add(Registration pool) {
        // First, because an adapter's code may throw here.
        edits.routeSetters(pool);
        pools.hidden.add(pool);
        pools.add(pool);
        inForce.onIdsChanged();
        found.showOrHide(pool, inForce.get().discover());
    }

    Optional<Registration> remove(String id) {
        Registration removed = pools.listed.remove(id);
        if (removed != null) {
            inForce.onIdsChanged();
            pools.offered.remove(removed);
            pools.keepHandover(removed);
            removed.routeSettersTo(null);
            if (!pools.hidden.remove(removed)) {
                editLog.notifyListeners(listener -> listener.onRemoved(removed));
            }
        }
        return Optional.ofNullable(removed);
    }

    void remove(Registration pool) {
        if (pools.listed.get(pool.id()) == pool) {
            remove(pool.id());
        }
    }

    /** From now on no pool is registered or created. */
    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }
}
