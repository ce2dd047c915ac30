package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.Registration.Creator;
import io.dynamicpool.core.internal.settings.SettingRules;
import io.dynamicpool.core.registry.PoolChange;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.StatedSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;

/** Checks a whole configuration, and applies it to the pools of a registry. Used under the registry's lock. */
@RequiredArgsConstructor
final class ConfigurationApplier {

    private final PoolTable pools;
    private final ConfigurationInForce inForce;
    private final Planner planner;
    private final PoolRegistrar registrar;
    private final FoundPools found;
    private final NearMisses nearMisses;
    private final NextStart nextStart;
    private final Consumer<DynamicThreadPoolExecutor.Builder> customizer;

    /** What {@link #apply} would do, with every fault. It changes nothing. */
    Transaction plan(PoolConfiguration configuration) {
        return plan(configuration, planner.index(configuration));
    }

    private Transaction plan(PoolConfiguration configuration, IndexedConfiguration next) {
        Transaction transaction = planner.plan(next, !registrar.isClosed());
        transaction.faults.addAll(nearMisses.faults(inForce.index(), next));
        transaction.faults.addAll(nextStart.faults(configuration));
        return transaction;
    }

    /** @throws InvalidSettingsException if it is refused */
    List<PoolChange> apply(PoolConfiguration configuration) {
        IndexedConfiguration next = planner.index(configuration);
        Transaction transaction = plan(configuration, next);
        SettingRules.throwIfAny(List.copyOf(transaction.faults));
        // An executor has no thread before its first task, so nothing leaks if the edit fails after this.
        List<Registration> built = new ArrayList<>();
        for (Plan plan : transaction.created) {
            transaction.plan(plan.settings().id(), () -> built.add(build(plan)));
        }
        Map<Registration, Boolean> wereFound = found.states();
        List<PoolChange> changes = new ArrayList<>(transaction.commit());
        changes.removeIf(change -> !pools.listed.containsKey(change.id()));
        inForce.set(configuration, next);
        for (Registration pool : pools.listed.values()) {
            found.showOrHide(pool, configuration.discover());
        }
        wereFound.forEach(found::reportTakeOver);
        for (Registration pool : built) {
            registrar.add(pool);
            changes.add(new PoolChange(pool.id(), PoolChange.Kind.CREATED, StatedSettings.NONE, pool.settings()));
        }
        nearMisses.onApplied(next);
        nextStart.readsInForce(configuration);
        return changes;
    }

    private Registration build(Plan plan) {
        DynamicThreadPoolExecutor.Builder builder =
                DynamicThreadPoolExecutor.builder(plan.settings().id());
        customizer.accept(builder);
        return Registration.start(
                builder.kind(plan.settings().kind()).build().unwrap(ManagedPool.class), Creator.ENTRY, false, plan);
    }
}
