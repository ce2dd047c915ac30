package io.dynamicpool.spring.internal.link;

import io.dynamicpool.core.internal.registry.OverrideTrials;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Drift;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Tries a document on this instance. What it would change in each pool becomes an override with a short lifetime, which
 * each reply of the server renews. So the trial ends by itself if the server dies.
 */
@RequiredArgsConstructor
final class TrialOverrides {
    private static final Duration LONGEST_LEASE = Duration.ofHours(1);

    private final PoolRegistry registry;
    private final SourceFollower follower;

    /** The overrides of the trial, by the pool's id. */
    private final Map<String, StatedSettings> applied = new ConcurrentHashMap<>();

    private Report.@Nullable TrialState state;

    Report.@Nullable TrialState state() {
        if (state != null
                && applied.entrySet().stream()
                        .anyMatch(pool -> !stillHeld(pool.getKey()).equals(pool.getValue()))) {
            fail(state.id(), List.of(Fault.of("link.trial-ended")));
        }
        return state;
    }

    /** Whether the trial is all that makes a pool differ from a restart. This method alone may be called by any thread. */
    boolean explains(Drift drift) {
        return drift.cause() == Drift.Cause.OVERRIDE
                && drift.running().keysChangedFrom(stillHeld(drift.id())).isEmpty();
    }

    /** @param trial null if there is none for this instance */
    void follow(Reply.@Nullable Trial trial) {
        if (state != null && (trial == null || !trial.id().equals(state.id()))) {
            end();
            state = null;
        }
        if (trial == null) {
            return;
        }
        Duration lease = trial.lease().compareTo(LONGEST_LEASE) > 0 ? LONGEST_LEASE : trial.lease();
        if (state != null) {
            applied.keySet().forEach(id -> edit(id, stillHeld(id), UnaryOperator.identity(), lease));
        } else if (trial.document() != null) {
            begin(trial.id(), trial.document(), lease);
        }
    }

    private void begin(String trial, String document, Duration lease) {
        try {
            follower.preview(document).forEach((pool, values) -> {
                StatedSettings before = pool.layers().get(Layer.OVERRIDE);
                edit(
                        pool.id(),
                        values,
                        overrides -> {
                            // They would be lost when the trial ends.
                            if (!overrides.only(values.keys()).isEmpty()) {
                                throw new InvalidSettingsException(List.of(
                                        Fault.of("link.trial-overridden").inPool(pool.id())));
                            }
                            return overrides.with(values);
                        },
                        lease);
                // The registry may have added a size, to keep the other one valid.
                StatedSettings after = pool.layers().get(Layer.OVERRIDE);
                applied.put(pool.id(), after.only(after.keysChangedFrom(before)));
            });
            state = new Report.TrialState(
                    trial, applied.keySet().stream().limit(Report.MOST_POOLS).toList(), List.of());
        } catch (InvalidSettingsException e) {
            fail(trial, e.faults());
        }
    }

    private void fail(String trial, List<Fault> faults) {
        state = new Report.TrialState(trial, List.of(), ReportFactory.words(faults));
        end();
    }

    /** An override that a person has changed since is no longer the trial's, and stays. */
    private void end() {
        Map<String, StatedSettings> ending = new LinkedHashMap<>();
        applied.keySet().forEach(id -> ending.put(id, stillHeld(id)));
        applied.clear();
        ending.forEach((id, values) -> registry.find(id)
                .ifPresent(pool -> edit(
                        id,
                        values,
                        overrides -> overrides.without(OverrideTrials.endingWith(pool, values.keys())),
                        null)));
    }

    private StatedSettings stillHeld(String id) {
        StatedSettings values = applied.getOrDefault(id, StatedSettings.NONE);
        return registry.find(id)
                .map(pool -> values.without(values.keysChangedFrom(pool.layers().get(Layer.OVERRIDE))))
                .orElse(StatedSettings.NONE);
    }

    private void edit(String id, StatedSettings keys, UnaryOperator<StatedSettings> change, @Nullable Duration lease) {
        if (!keys.isEmpty()) {
            registry.lifetimes().edit(id, keys.keys(), change, lease, Message.of("link.by-trial"));
        }
    }
}
