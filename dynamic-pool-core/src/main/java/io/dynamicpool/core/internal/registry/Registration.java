package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.settings.Layers;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.registry.RegisteredPool;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.QueueKind;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A pool in the registry, with what the registry knows of it. The same object for as long as the pool stays there. */
public final class Registration implements RegisteredPool {

    private final String id;
    private final String entryId;
    private final ManagedPool pool;
    private final List<Setting<?>> keys;
    private final Creator creator;
    private final boolean needsEntry;
    private final boolean fixedQueue;

    /** The last plan that was applied to the pool, or that failed while it was applied. Null while it is only read. */
    private @Nullable Plan applied;

    private @Nullable Predicate<StatedSettings> setters;
    private volatile Plan plan;
    private volatile StatedSettings fromSetters = StatedSettings.NONE;

    /** Who made the pool. */
    enum Creator {
        /** Code or a framework, with an id that was known before the first configuration. */
        CODE,
        /** Code or a framework, later. At a start its entry is read before the pool is known. */
        LATE_CODE,
        /** The registry, for an entry. */
        ENTRY,
        /** The registry, for an entry; code has since registered a pool of its own under the entry's id. */
        REPLACED_ENTRY
    }

    /** Gives a pool its first settings. */
    static Registration start(ManagedPool pool, Creator creator, boolean needsEntry, Plan plan) {
        Registration registered = new Registration(pool.id(), pool.id(), pool, creator, needsEntry, plan);
        registered.applyPlan(plan);
        return registered;
    }

    Registration(String id, String entryId, ManagedPool pool, Creator creator, boolean needsEntry, Plan plan) {
        this.id = id;
        this.entryId = entryId;
        this.pool = pool;
        this.keys = pool.settings().keys();
        this.creator = creator;
        this.needsEntry = needsEntry;
        this.fixedQueue = keys.contains(Setting.QUEUE_CAPACITY) && refusesOtherCapacity(pool, plan.settings());
        this.plan = plan;
    }

    private static boolean refusesOtherCapacity(ManagedPool pool, PoolSettings accepted) {
        int other = accepted.queueCapacity() > 1 ? accepted.queueCapacity() - 1 : 2;
        StatedSettings resized = accepted.values().with(Setting.QUEUE_CAPACITY, other);
        return !pool.check(new PoolSettings(accepted.id(), resized)).isEmpty();
    }

    @Override
    public String id() {
        return id;
    }

    /** The id of the entries that configure it. It differs from {@link #id} only for a pool that has been replaced. */
    public String entryId() {
        return entryId;
    }

    /** The pool itself. */
    public ManagedPool pool() {
        return pool;
    }

    @Override
    public OptionalLong read(Figure figure) {
        return pool.read(figure);
    }

    @Override
    public StatedSettings settings() {
        StatedSettings read = plan.settings().values().only(Setting.WATCHING).with(pool.settings());
        // BUFFERED is shown as the name of the resizable queue, which a pool with a fixed queue does not have.
        return fixedQueue && read.values().get(Setting.BLOCKING_QUEUE) == QueueKind.BUFFERED
                ? read.without(List.of(Setting.BLOCKING_QUEUE))
                : read;
    }

    /** Whether it has a queue whose capacity cannot change. */
    public boolean hasFixedQueue() {
        return fixedQueue;
    }

    /** The value that results from the layers. Cheaper than {@link #settings}, and present for every key. */
    public <T> T configured(Setting<T> setting) {
        return plan.settings().get(setting);
    }

    @Override
    public Layer origin(Setting<?> setting) {
        return plan.resolved().origins().getOrDefault(setting, Layer.DEFAULT);
    }

    @Override
    public boolean isTuned() {
        return origin(Setting.MAXIMUM_POOL_SIZE) == Layer.TUNER && origin(Setting.CORE_POOL_SIZE) != Layer.OVERRIDE;
    }

    /** The values that each layer states for this pool now. */
    public Layers layers() {
        return plan.layers();
    }

    /**
     * Whether it keeps the settings of an earlier configuration: the entry that created it has been removed, or its
     * entry's {@code nodes} have stopped matching this node.
     */
    public boolean isOrphaned() {
        return plan.orphaned();
    }

    /**
     * Whether no entry names it and no mark asks for it. Such a pool is only read: it is not changed or drained, takes no
     * override, and causes no notice. An entry may take it over at any time, and it remains the same registration.
     */
    public boolean isFound() {
        return plan.found();
    }

    /** Whether it is {@linkplain #isFound found} whenever no entry names it. */
    boolean needsEntry() {
        return needsEntry;
    }

    /** The keys that it supports, known without a call to a pool that may fail. */
    List<Setting<?>> keys() {
        return keys;
    }

    /** False for null, as pools with no executor share none. */
    boolean hasExecutor(@Nullable Executor executor) {
        return executor != null && pool().executor().orElse(null) == executor;
    }

    /** Whether the registry created it for an entry. */
    boolean isCreatedByEntry() {
        return creator == Creator.ENTRY || creator == Creator.REPLACED_ENTRY;
    }

    Creator creator() {
        return creator;
    }

    /** The values that setters in code last gave to overrides. */
    StatedSettings fromSetters() {
        return fromSetters;
    }

    void recordFromSetters(StatedSettings values) {
        fromSetters = fromSetters.with(values);
    }

    Plan plan() {
        return plan;
    }

    void applyPlan(Plan next) {
        if (!next.found()) {
            boolean takesOver = applied == null;
            applied = next;
            pool.apply(next.settings());
            if (takesOver && setters != null) {
                pool.routeSettersTo(setters);
            }
        } else if (applied != null) {
            handBack(applied.layers());
        }
        plan = next;
    }

    /** Gives the pool the values that its own code gave it, and stops changing it. */
    private void handBack(Layers layers) {
        pool.apply(PoolSettings.of(id, layers.get(Layer.CODE)));
        applied = null;
        pool.routeSettersTo(null);
        if (!fromSetters.isEmpty() && pool.executor().orElse(null) instanceof DynamicThreadPoolExecutor ours) {
            try {
                ours.change(fromSetters.without(fromSetters.keysChangedFrom(layers.get(Layer.OVERRIDE))));
            } catch (InvalidSettingsException validOnlyWithTheEntry) {
                // After a restart, the setter would be refused too.
            }
        }
    }

    /** Sets where the pool's setters go while it is not found; null when it leaves the registry. */
    void routeSettersTo(@Nullable Predicate<StatedSettings> registry) {
        setters = registry;
        if (!isFound()) {
            pool.routeSettersTo(registry);
        }
    }

    /** The id and the current settings. */
    @Override
    public String toString() {
        return id + ": " + settings() + (fixedQueue ? "; the queue's capacity is fixed" : "");
    }
}
