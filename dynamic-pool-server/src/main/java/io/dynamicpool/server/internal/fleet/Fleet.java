package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The latest report of each instance, in memory. The reports of one application may take half of a budget, and those
 * of all applications the whole of it, so no token can fill the heap or take the others' room.
 */
public final class Fleet {
    private static final int MOST_ENDED = 1000;

    private final ServerSettings settings;
    private final InstantSource clock;
    private final long budgetBytes;
    private final Map<String, Map<String, Instance>> applications = new HashMap<>();
    private final Map<String, Long> bytesByApplication = new HashMap<>();
    private long bytes;

    public Fleet(ServerSettings settings, InstantSource clock, long budgetBytes) {
        this.settings = settings;
        this.clock = clock;
        this.budgetBytes = budgetBytes;
    }

    /** Returns false if there is no room. A report that was overtaken by a later one is ignored. */
    public boolean accept(String application, Report report, int size) {
        Instance before = find(application, report.instance().id()).orElse(null);
        return put(application, Instance.of(report, size, clock.instant(), before));
    }

    private synchronized boolean put(String application, Instance next) {
        Map<String, Instance> instances = applications.computeIfAbsent(application, _ -> new HashMap<>());
        Instance before = instances.get(next.id());
        // An application may give its instances fixed ids, so a lower number counts once the instance has been silent.
        if (before != null
                && before.report().number() >= next.report().number()
                && before.lastSeen().plus(settings.reportInterval()).isAfter(next.lastSeen())) {
            return true;
        }
        long more = next.bytes() - (before == null ? 0L : before.bytes());
        if (more > 0
                && (bytes + more > budgetBytes
                        || bytesByApplication.getOrDefault(application, 0L) + more > budgetBytes / 2)) {
            return false;
        }
        instances.put(next.id(), next);
        bytesByApplication.merge(application, more, Long::sum);
        bytes += more;
        return true;
    }

    public synchronized Optional<Instance> find(String application, String id) {
        return Optional.ofNullable(
                applications.getOrDefault(application, Map.of()).get(id));
    }

    public synchronized List<Instance> all(String application) {
        return List.copyOf(applications.getOrDefault(application, Map.of()).values());
    }

    public List<Instance> live(String application) {
        return all(application).stream().filter(Instance::isLive).toList();
    }

    public synchronized boolean hasSeveralLive(String application) {
        return applications.getOrDefault(application, Map.of()).values().stream()
                        .filter(Instance::isLive)
                        .limit(2)
                        .count()
                == 2;
    }

    /** Marks the silent instances as gone, and forgets those that ended long ago and those of deleted applications. */
    public synchronized void expire(Predicate<String> exists) {
        Instant now = clock.instant();
        applications.keySet().removeIf(exists.negate());
        bytesByApplication.clear();
        applications.forEach((application, instances) -> {
            instances.replaceAll((_, instance) -> instance.isLive()
                            && instance.lastSeen().plus(settings.goneAfter()).isBefore(now)
                    ? instance.ended(Instance.State.GONE)
                    : instance);
            List<Instance> ended = instances.values().stream()
                    .filter(instance -> !instance.isLive())
                    .sorted(Comparator.comparing(Instance::lastSeen).reversed())
                    .toList();
            for (int i = 0; i < ended.size(); i++) {
                if (i >= MOST_ENDED
                        || ended.get(i).lastSeen().plus(settings.forgetAfter()).isBefore(now)) {
                    instances.remove(ended.get(i).id());
                }
            }
            bytesByApplication.put(
                    application,
                    instances.values().stream().mapToLong(Instance::bytes).sum());
        });
        bytes = bytesByApplication.values().stream().mapToLong(Long::longValue).sum();
    }
}
