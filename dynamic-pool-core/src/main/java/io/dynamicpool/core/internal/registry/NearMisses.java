package io.dynamicpool.core.internal.registry;

import static io.dynamicpool.core.internal.registry.EditLog.log;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;

/** Finds the entries whose ids may have typing errors. All but {@link #list} runs under the registry's lock. */
@RequiredArgsConstructor
final class NearMisses {

    private final PoolTable pools;

    /** The ids of the entries that have no pool from code, oldest first. */
    private final Map<String, IdSpelling> candidates = new LinkedHashMap<>();

    /** The created pools that are, or once were, near misses. */
    private final Set<String> reported = new HashSet<>();

    private volatile List<NearMiss> found = List.of();

    List<NearMiss> list() {
        return found;
    }

    /** A fault for each new id that replaces a similar one. Correcting an id to that of a pool is not a fault. */
    List<Fault> faults(IndexedConfiguration before, IndexedConfiguration next) {
        List<String> removedIds =
                before.idsRemovedIn(next).stream().filter(pools::isKnown).toList();
        IdIndex removed = new IdIndex(removedIds);
        List<Fault> faults = new ArrayList<>();
        for (String id : next.ids()) {
            if (!removedIds.isEmpty() && !before.names(id) && (!pools.isKnown(id) || reported.contains(id))) {
                removed.nearest(IdSpelling.of(id))
                        .ifPresent(old -> faults.add(IdResolver.fault(id, Message.of("registry.id.similar", old))));
            }
        }
        return faults;
    }

    /** Of two similar ids that only entries have, the later one is reported. */
    void onApplied(IndexedConfiguration indexed) {
        Set<String> fromCode = pools.idsFromCode();
        Set<String> ids = indexed.ids();
        ids.removeAll(fromCode);
        candidates.keySet().retainAll(ids);
        for (String id : ids) {
            candidates.computeIfAbsent(id, IdSpelling::of);
        }

        IdIndex earlier = new IdIndex(ids.isEmpty() ? List.of() : fromCode);
        List<NearMiss> next = new ArrayList<>();
        candidates.forEach((id, spelling) -> {
            earlier.nearest(spelling).ifPresent(other -> next.add(new NearMiss(id, other)));
            if (pools.isKnown(id)) {
                earlier.add(id, spelling);
            }
        });
        replaceFound(next);
    }

    /** Code or a framework has registered a pool. */
    void onRegistered(String poolId) {
        candidates.keySet().removeIf(poolId::equalsIgnoreCase);
        reported.remove(poolId);
        List<NearMiss> next = new ArrayList<>(found);
        next.removeIf(miss -> !candidates.containsKey(miss.id()));
        IdSpelling added = IdSpelling.of(poolId);
        candidates.forEach((id, spelling) -> {
            if (spelling.isNear(added) && next.stream().map(NearMiss::id).noneMatch(id::equals)) {
                next.add(new NearMiss(id, poolId));
            }
        });
        replaceFound(next);
    }

    private void replaceFound(List<NearMiss> next) {
        Set<NearMiss> known = new HashSet<>(found);
        for (NearMiss miss : next) {
            reported.add(miss.id());
            if (!known.contains(miss)) {
                log.warn("{}", miss.message());
            }
        }
        reported.removeIf(id -> !pools.isKnown(id));
        found = List.copyOf(next);
    }
}
