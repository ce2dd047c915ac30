package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.registry.PoolConfiguration;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that can change live: the application's own document, with the source's on top of it.
 *
 * @param idResolver gives each entry its id in the letter case of the pool that it means
 */
public record Documents(Document local, Document remote, UnaryOperator<PoolConfiguration> idResolver)
        implements DynamicThreadPoolProperties {

    /** The entries with their ids as they were written. */
    public PoolConfiguration pools() {
        Object discover = remote.monitor.getOrDefault(
                Key.DISCOVER, local.monitor.getOrDefault(Key.DISCOVER, Key.DISCOVER.defaultOrType));
        return new PoolConfiguration(local.pools, remote.pools, (Boolean) discover);
    }

    /** All pool entries, each with its id resolved to that of the matching pool. */
    public List<PoolEntry> entries() {
        PoolConfiguration resolved = idResolver.apply(pools());
        return Stream.concat(resolved.local().entries().stream(), resolved.remote().entries().stream())
                .toList();
    }

    @Override
    public Set<String> executorIds() {
        Set<String> ids = new LinkedHashSet<>();
        for (PoolEntry entry : entries()) {
            if (!entry.waits()) {
                ids.add(entry.id());
            }
        }
        return ids;
    }

    @Override
    public Set<String> poolIds() {
        return entries().stream().map(PoolEntry::id).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public List<StatedSettings> statedFor(String poolId) {
        return Stream.concat(
                        Stream.of(local.pools.defaults(), remote.pools.defaults()),
                        entries().stream()
                                .filter(entry -> entry.id().equals(poolId))
                                .map(PoolEntry::settings))
                .filter(settings -> !settings.equals(StatedSettings.NONE))
                .toList();
    }

    public Monitor monitor() {
        return Monitor.of(local.monitor, remote.monitor);
    }

    public List<NotifyPlatform> notifyPlatforms() {
        return Entries.platforms(local.notifyPlatforms, remote.notifyPlatforms);
    }
}
