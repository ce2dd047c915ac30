package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Gives each entry the id of the pool that it refers to. An id with no exact match refers to the pool whose id differs
 * only in letter case. Pools from code have priority, then those that entries have created, then the first entry's
 * spelling.
 */
final class IdResolver {

    private final Map<String, SortedSet<String>> byLowerCase = new HashMap<>();
    private final List<Fault> faults = new ArrayList<>();

    /** The configuration with its ids replaced, and the entries for which that could not be done. */
    record Result(PoolConfiguration configuration, List<Fault> faults) {}

    private IdResolver() {}

    static Result resolve(PoolConfiguration stated, Collection<String> fromCode, Collection<String> fromEntries) {
        IdResolver resolver = new IdResolver();
        for (String id : fromCode) {
            resolver.spellings(id).add(id);
        }
        for (String id : fromEntries) {
            resolver.addIfUnknown(id);
        }
        PoolDocument local = resolver.resolve(stated.local());
        PoolDocument remote = resolver.resolve(stated.remote());
        return new Result(new PoolConfiguration(local, remote, stated.discover()), resolver.faults);
    }

    /** A fault in an entry's id. */
    static Fault fault(String id, Message message) {
        return Fault.of(message).inPool(id).atKey("thread-pool-id");
    }

    /** Also converts full-width letters, which a Chinese input method produces, to ordinary ones. */
    static String lowerCase(String id) {
        return Text.halfWidth(id).toLowerCase(Locale.ROOT);
    }

    private SortedSet<String> spellings(String id) {
        return byLowerCase.computeIfAbsent(lowerCase(id), key -> new TreeSet<>());
    }

    private void addIfUnknown(String id) {
        if (spellings(id).isEmpty()) {
            spellings(id).add(id);
        }
    }

    private PoolDocument resolve(PoolDocument document) {
        Set<String> statedIds = document.entries().stream().map(PoolEntry::id).collect(Collectors.toSet());
        Map<Map.Entry<String, Nodes>, String> statedAs = new HashMap<>();
        List<PoolEntry> entries = new ArrayList<>();
        for (PoolEntry entry : document.entries()) {
            String id = idFor(entry, statedIds);
            String earlier = statedAs.putIfAbsent(Map.entry(id, entry.nodes()), entry.id());
            if (earlier == null || earlier.equals(entry.id())) {
                entries.add(new PoolEntry(id, entry.nodes(), entry.settings(), entry.waits()));
            } else {
                faults.add(fault(id, Message.of("registry.id.same-pool", earlier, entry.id())));
            }
        }
        return new PoolDocument(document.defaults(), entries);
    }

    private String idFor(PoolEntry entry, Set<String> statedIds) {
        String id = entry.id();
        if (!entry.waits()) {
            addIfUnknown(id);
        }
        SortedSet<String> pools = spellings(id);
        // A framework may be about to make a second pool whose key differs only in letter case.
        if (pools.isEmpty() || pools.contains(id) || (entry.waits() && statedIds.containsAll(pools))) {
            return id;
        }
        if (pools.size() > 1) {
            Message all = pools.stream()
                    .map(Message::literal)
                    .reduce((a, b) -> Message.of("registry.and", a, b))
                    .orElseThrow();
            faults.add(fault(id, Message.of("registry.id.ambiguous", all)));
            return id;
        }
        return pools.first();
    }
}
