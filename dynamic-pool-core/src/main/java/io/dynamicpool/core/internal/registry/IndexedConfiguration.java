package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.settings.Layers;
import io.dynamicpool.core.internal.settings.SettingRules;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A configuration indexed by pool id, which works out the layers that it states for each pool on this node. */
final class IndexedConfiguration {

    private final Node node;
    private final StatedSettings defaults;
    private final Map<String, List<PoolEntry>> local;
    private final Map<String, List<PoolEntry>> remote;
    private final boolean oneSize;
    private final List<Fault> idFaults;

    IndexedConfiguration(IdResolver.Result resolved, Node node) {
        PoolConfiguration configuration = resolved.configuration();
        this.idFaults = resolved.faults();
        this.node = node;
        this.defaults =
                configuration.local().defaults().with(configuration.remote().defaults());
        this.local = byId(configuration.local());
        this.remote = byId(configuration.remote());
        this.oneSize = false;
    }

    private IndexedConfiguration(IndexedConfiguration whole, List<Setting<?>> keys) {
        this.idFaults = whole.idFaults;
        this.node = whole.node;
        this.defaults = supported(whole.defaults, keys);
        this.local = whole.local;
        this.remote = whole.remote;
        this.oneSize = !keys.contains(Setting.MAXIMUM_POOL_SIZE);
    }

    /**
     * A view for a pool that supports these keys. {@code default-executor} is for all pools, so its other keys are
     * dropped, except {@link Setting#WATCHING}.
     */
    IndexedConfiguration forKeys(List<Setting<?>> keys) {
        return new IndexedConfiguration(this, keys);
    }

    /** The values that a pool with these keys accepts. */
    static StatedSettings supported(StatedSettings values, List<Setting<?>> keys) {
        return values.only(keys).with(values.only(Setting.WATCHING));
    }

    /** Whether both sizes are equal. Documents often state both, and a pool with one size accepts equal ones. */
    static boolean repeatsCoreSize(StatedSettings values) {
        return values.get(Setting.MAXIMUM_POOL_SIZE).equals(values.get(Setting.CORE_POOL_SIZE));
    }

    private StatedSettings settingsOf(PoolEntry entry) {
        StatedSettings stated = entry.settings();
        return oneSize && repeatsCoreSize(stated) ? stated.without(List.of(Setting.MAXIMUM_POOL_SIZE)) : stated;
    }

    /** Whether an entry for this id says that no pool is to be created for it. */
    boolean waitsFor(String id) {
        return Stream.concat(entries(local, id).stream(), entries(remote, id).stream())
                .anyMatch(PoolEntry::waits);
    }

    private static Map<String, List<PoolEntry>> byId(PoolDocument document) {
        Map<String, List<PoolEntry>> entries = new LinkedHashMap<>();
        for (PoolEntry entry : document.entries()) {
            entries.computeIfAbsent(entry.id(), id -> new ArrayList<>()).add(entry);
        }
        return entries;
    }

    /** Every id with an entry, also those for other nodes: every instance has the same pools. */
    Set<String> ids() {
        Set<String> ids = new LinkedHashSet<>(local.keySet());
        ids.addAll(remote.keySet());
        return ids;
    }

    /** The ids whose entries one of the two documents no longer has in the next configuration. */
    Set<String> idsRemovedIn(IndexedConfiguration next) {
        Set<String> fromLocal = new LinkedHashSet<>(local.keySet());
        fromLocal.removeAll(next.local.keySet());
        Set<String> fromRemote = new LinkedHashSet<>(remote.keySet());
        fromRemote.removeAll(next.remote.keySet());
        fromLocal.addAll(fromRemote);
        return fromLocal;
    }

    /** The faults that can be found without a pool. */
    List<Fault> faults() {
        List<Fault> faults = new ArrayList<>(
                Layers.NONE.with(Layer.DEFAULT_EXECUTOR, defaults).faults("default-executor"));
        faults.addAll(idFaults);
        for (List<PoolEntry> entries :
                Stream.concat(local.values().stream(), remote.values().stream()).toList()) {
            Set<Nodes> seen = new HashSet<>();
            for (PoolEntry entry : entries) {
                // Checked even if a higher entry hides the value, as a rollback would make it take effect.
                SettingRules.rangeFault(Setting.CORE_POOL_SIZE, entry.settings())
                        .ifPresent(fault -> faults.add(fault.inPool(entry.id())));
                if (!seen.add(entry.nodes())) {
                    String code = entry.isGeneral() ? "registry.id.repeated" : "registry.id.repeated-for-nodes";
                    faults.add(IdResolver.fault(entry.id(), Message.of(code, entry.nodes())));
                }
            }
        }
        return faults;
    }

    /** Whether there is an entry for this id, for any node. */
    boolean names(String id) {
        return local.containsKey(id) || remote.containsKey(id);
    }

    /**
     * How a pool's entries relate to this node.
     *
     * @param highest {@link Layer#REMOTE} or {@link Layer#LOCAL} if such an entry matches, else {@link Layer#DEFAULT}
     * @param others the {@code nodes} of the entries that do not match
     */
    record Match(Layer highest, Set<Nodes> others) {

        /** Whether the entry that matched before now has other {@code nodes}, as opposed to having been removed. */
        boolean stoppedMatchingSince(Match before) {
            return highest.compareTo(before.highest) < 0 && !before.others.containsAll(others);
        }
    }

    Match match(String id) {
        Layer highest = Layer.DEFAULT;
        Set<Nodes> others = new HashSet<>();
        for (Layer layer : List.of(Layer.LOCAL, Layer.REMOTE)) {
            for (PoolEntry entry : entries(layer == Layer.LOCAL ? local : remote, id)) {
                if (isForThisNode(entry)) {
                    highest = layer;
                } else {
                    others.add(entry.nodes());
                }
            }
        }
        return new Match(highest, others);
    }

    /** The given layers, with those that documents state replaced. */
    Layers over(Layers layers, String id) {
        Predicate<PoolEntry> picksThisNode = entry -> !entry.isGeneral() && isForThisNode(entry);
        Layers general = generalOver(layers, id);
        return general.with(Layer.LOCAL, general.get(Layer.LOCAL).with(merge(local, id, picksThisNode)))
                .with(Layer.REMOTE_NODE, merge(remote, id, picksThisNode));
    }

    /** The layers that each other instance would have, so that all instances accept or refuse the same documents. */
    List<Layers> layersOnOtherNodes(Layers layers, String id) {
        List<Layers> views = new ArrayList<>();
        Layers general = generalOver(layers, id);
        for (PoolEntry entry : entries(local, id)) {
            if (!entry.isGeneral()) {
                views.add(general.with(Layer.LOCAL, general.get(Layer.LOCAL).with(settingsOf(entry))));
            }
        }
        for (PoolEntry entry : entries(remote, id)) {
            if (!entry.isGeneral()) {
                views.add(general.with(Layer.REMOTE_NODE, settingsOf(entry)));
            }
        }
        if (!views.isEmpty()) {
            views.add(general);
        }
        return views;
    }

    private Layers generalOver(Layers layers, String id) {
        return layers.with(Layer.DEFAULT_EXECUTOR, defaults)
                .with(Layer.LOCAL, merge(local, id, PoolEntry::isGeneral))
                .with(Layer.REMOTE, merge(remote, id, PoolEntry::isGeneral))
                .with(Layer.REMOTE_NODE, StatedSettings.NONE);
    }

    /** The layers of a found pool: its own values, and those defaults that decide only how it is watched. */
    Layers ofFoundPool(StatedSettings own) {
        StatedSettings watching =
                defaults.only(Setting.WATCHING).without(List.of(Setting.SCHEDULE, Setting.AUTO_TUNE_MODE));
        return Layers.NONE.with(Layer.CODE, own).with(Layer.DEFAULT_EXECUTOR, watching);
    }

    private boolean isForThisNode(PoolEntry entry) {
        return entry.isGeneral() || entry.nodes().matches(node);
    }

    private static List<PoolEntry> entries(Map<String, List<PoolEntry>> document, String id) {
        return document.getOrDefault(id, List.of());
    }

    private StatedSettings merge(Map<String, List<PoolEntry>> document, String id, Predicate<PoolEntry> which) {
        StatedSettings merged = StatedSettings.NONE;
        for (PoolEntry entry : entries(document, id)) {
            if (which.test(entry)) {
                merged = merged.with(settingsOf(entry));
            }
        }
        return merged;
    }
}
