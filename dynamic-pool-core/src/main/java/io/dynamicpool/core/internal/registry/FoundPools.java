package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.pool.ManagedPool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** Which pools a registry shows, and which found ones it lists at all. Used under the registry's lock. */
@RequiredArgsConstructor
final class FoundPools {

    private final PoolTable pools;
    private final EditLog editLog;

    /** Shows or hides a listed pool, and tells the listeners if that is a change. */
    void showOrHide(Registration pool, boolean discover) {
        if (pool.isFound() && !discover) {
            if (pools.hidden.add(pool)) {
                editLog.notifyListeners(listener -> listener.onRemoved(pool));
            }
        } else if (pools.hidden.remove(pool)) {
            editLog.notifyListeners(listener -> listener.onRegistered(pool));
        }
    }

    /** Whether each pool that needs an entry is found now. */
    Map<Registration, Boolean> states() {
        Map<Registration, Boolean> states = new HashMap<>();
        for (Registration pool : pools.shown()) {
            if (pool.needsEntry()) {
                states.put(pool, pool.isFound());
            }
        }
        return states;
    }

    void reportTakeOver(Registration pool, boolean wasFound) {
        if (pool.isFound() != wasFound) {
            editLog.notifyListeners(listener -> listener.onTakenOverOrReleased(pool));
        }
    }

    /** The registration that this executor has under this id, if it needs an entry. */
    Optional<Registration> same(ManagedPool pool) {
        Registration holder = pools.listed.get(pool.id());
        return holder != null
                        && holder.needsEntry()
                        && holder.hasExecutor(pool.executor().orElse(null))
                ? Optional.of(holder)
                : Optional.empty();
    }

    /** Whether no other pool has its id or its executor. */
    boolean takesNothingFromOthers(ManagedPool pool) {
        return !pools.listed.containsKey(pool.id())
                && pools.sharing(pool).isEmpty()
                && pools.createdByEntry(pool.id()).isEmpty();
    }

    /** The offered pools that must leave when this one is registered, as they have its id or its executor. */
    List<Registration> displacedBy(ManagedPool pool) {
        List<Registration> sharing = pools.sharing(pool);
        return pools.offered.stream()
                .filter(other -> other.isFound() && (other.id().equals(pool.id()) || sharing.contains(other)))
                .toList();
    }
}
