package io.dynamicpool.core.internal.registry;

import static io.dynamicpool.core.internal.registry.EditLog.log;

import io.dynamicpool.core.internal.settings.SettingRules;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.registry.PoolChange;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One all-or-nothing edit. It collects plans and their faults, and changes pools only if there are no faults. */
final class Transaction {

    final Set<Fault> faults = new LinkedHashSet<>();
    final Map<Registration, Plan> existing = new LinkedHashMap<>();
    final List<Plan> created = new ArrayList<>();

    /** Runs a step of planning for one pool, and keeps its faults. The step may run a framework's or a user's code. */
    void plan(String id, Runnable step) {
        try {
            step.run();
        } catch (InvalidSettingsException e) {
            faults.addAll(e.faults());
        } catch (RuntimeException | Error e) {
            log.error("{}: the pool failed while an edit was prepared", Text.of(id), e);
            faults.add(Fault.of("registry.pool.failed", e).inPool(id));
        }
    }

    /**
     * Applies the plans to the existing pools. A framework's pool may still throw; all changes so far are then rolled
     * back.
     */
    List<PoolChange> commit() {
        SettingRules.throwIfAny(List.copyOf(faults));
        List<PoolChange> changes = new ArrayList<>();
        Deque<Runnable> undo = new ArrayDeque<>();
        existing.forEach((pool, next) -> {
            Plan previous = pool.plan();
            if (next.equals(previous)) {
                return;
            }
            undo.push(() -> pool.applyPlan(previous));
            try {
                if (previous.found() && next.found()) {
                    pool.applyPlan(next);
                    return;
                }
                StatedSettings before = pool.settings();
                pool.applyPlan(next);
                PoolChange change = new PoolChange(pool.id(), kind(previous, next), before, pool.settings());
                if (change.kind() != PoolChange.Kind.CHANGED
                        || !change.changedKeys().isEmpty()) {
                    changes.add(change);
                }
            } catch (RuntimeException | Error e) {
                throw rollBack(pool, e, undo);
            }
        });
        return changes;
    }

    /** The values that a commit would change in the existing pools, apart from those that the tuner or a schedule sets. */
    Map<Registration, StatedSettings> preview() {
        SettingRules.throwIfAny(List.copyOf(faults));
        Map<Registration, StatedSettings> changes = new LinkedHashMap<>();
        existing.forEach((pool, next) -> {
            StatedSettings after = next.settings().values();
            List<Setting<?>> keys = after.keysChangedFrom(pool.plan().settings().values()).stream()
                    .filter(key -> pool.keys().contains(key) || Setting.WATCHING.contains(key))
                    .filter(key -> !List.of(Layer.TUNER, Layer.SCHEDULE)
                            .contains(next.layers().origin(key)))
                    .toList();
            if (!next.found() && !keys.isEmpty()) {
                changes.put(pool, after.only(keys));
            }
        });
        return changes;
    }

    /** Replaces one layer of a pool. An override that begins or ends is a change, even if no value differs. */
    static List<PoolChange> commit(Registration pool, Layer layer, StatedSettings values, Instant now) {
        StatedSettings overrides = pool.layers().get(Layer.OVERRIDE);
        List<PoolChange> changes = commit(pool, pool.plan().with(layer, values, pool.pool(), now));
        if (!changes.isEmpty() || overrides.equals(pool.layers().get(Layer.OVERRIDE))) {
            return changes;
        }
        StatedSettings same = pool.settings();
        return List.of(new PoolChange(pool.id(), PoolChange.Kind.CHANGED, same, same));
    }

    /** Applies a plan to one pool. */
    static List<PoolChange> commit(Registration pool, Plan plan) {
        Transaction transaction = new Transaction();
        transaction.existing.put(pool, plan);
        return transaction.commit();
    }

    private static InvalidSettingsException rollBack(Registration pool, Throwable e, Deque<Runnable> undo) {
        List<Fault> faults = new ArrayList<>();
        faults.add(Fault.of("registry.pool.refused", e).inPool(pool.id()));
        for (Runnable step : undo) {
            try {
                step.run();
            } catch (RuntimeException | Error again) {
                faults.add(Fault.of("registry.pool.not-restored", again));
            }
        }
        InvalidSettingsException refusal = new InvalidSettingsException(faults);
        refusal.initCause(e);
        return refusal;
    }

    private static PoolChange.Kind kind(Plan previous, Plan next) {
        if (previous.orphaned() == next.orphaned()) {
            return PoolChange.Kind.CHANGED;
        }
        return next.orphaned() ? PoolChange.Kind.ORPHANED : PoolChange.Kind.RECLAIMED;
    }
}
