package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.PoolTable.Handover;
import io.dynamicpool.core.internal.registry.Registration.Creator;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * What happens when code registers a pool under the id of an earlier one. A pool that an entry had created keeps
 * running, as code may hold it, and is listed again once it gets a task. Used under the registry's lock.
 */
@RequiredArgsConstructor
final class Replacements {

    private final PoolTable pools;
    private final Planner planner;
    private final EditLog editLog;

    /** The pool that an entry has created and that this pool from code would replace. */
    Optional<Registration> replacedBy(ManagedPool pool) {
        return pools.createdByEntry(pool.id()).filter(old -> old.pool() != pool);
    }

    /** Applies the configuration to a pool from code, with the overrides of the replaced or removed pool of its id. */
    Registration start(
            ManagedPool pool,
            Creator creator,
            boolean needsEntry,
            @Nullable Registration replaced,
            PoolConfiguration inForce) {
        Handover handover = replaced != null ? Handover.of(replaced) : pools.handover(pool.id());
        Plan plan;
        try {
            plan = planner.planRegistration(inForce, pool, needsEntry, handover);
        } catch (InvalidSettingsException e) {
            if (replaced == null || pools.reserved.contains(pool.id())) {
                throw e;
            }
            // The entry could not be checked against this pool at start-up, and it is too late to fall back.
            plan = planner.planRegistration(PoolConfiguration.EMPTY, pool, needsEntry, null);
            editLog.refused(Message.of("registry.origin.entry", pool.id()), Layer.REMOTE, e.faults());
        }
        Registration registered = Registration.start(pool, creator, needsEntry, plan);
        registered.recordFromSetters(handover != null ? handover.fromSetters() : StatedSettings.NONE);
        return registered;
    }

    Optional<Registration> replacedUnder(String id) {
        return pools.all().stream()
                .filter(pool -> pool.creator() == Creator.REPLACED_ENTRY
                        && pool.entryId().equals(id))
                .findFirst();
    }

    /** Keeps a replaced pool under a new id, and unlisted. */
    Registration keep(Registration old, String entryId) {
        Set<String> taken = new HashSet<>(pools.reserved);
        pools.all().forEach(pool -> taken.add(pool.id()));
        String id = entryId + " (replaced)";
        for (int n = 2; taken.contains(id); n++) {
            id = entryId + " (replaced " + n + ")";
        }
        Registration kept = new Registration(id, entryId, old.pool(), Creator.REPLACED_ENTRY, false, old.plan());
        kept.recordFromSetters(old.fromSetters());
        pools.unlisted.add(kept);
        return kept;
    }

    /** Lists each replaced pool that has been given a task. */
    void listThoseInUse(Consumer<Registration> list) {
        for (Registration pool : List.copyOf(pools.unlisted)) {
            if (pool.pool().read(Figure.SUBMITTED).orElse(0) > 0) {
                editLog.replacedPoolInUse(pool);
                list.accept(pool);
                pools.unlisted.remove(pool);
            }
        }
    }
}
