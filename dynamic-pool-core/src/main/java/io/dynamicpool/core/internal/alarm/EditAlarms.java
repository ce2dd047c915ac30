package io.dynamicpool.core.internal.alarm;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Drift;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.registry.PoolChange;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.watch.Moment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** The notices of edits, and the alarms of the source and of drift. Edits and samples come on different threads. */
final class EditAlarms {

    /** Long enough for a server of the source to restart without an alarm. */
    private static final Duration OUTAGE_GRACE_PERIOD = Duration.ofSeconds(30);

    /** Drift may last until the next deployment, on every instance, and needs no action within minutes. */
    static final Duration DRIFT_REPEAT = Duration.ofDays(1);

    private final PoolRegistry registry;
    private final NoticePublisher publisher;
    private final AlarmSubject refused;
    private final AlarmSubject down;
    private final AlarmSubject drifted;
    private final Map<DriftKey, Moment> driftSince = new HashMap<>();
    private Set<DriftKey> reportedDrift = Set.of();
    private final Map<Layer, Moment> lastRefusal = new EnumMap<>(Layer.class);
    private @Nullable Moment downSince;

    volatile PoolSettings defaults = PoolSettings.of("source", StatedSettings.NONE);

    EditAlarms(PoolRegistry registry, NoticePublisher publisher) {
        this.registry = registry;
        this.publisher = publisher;
        refused = new AlarmSubject(Notice.Kind.REFUSED_EDIT, "alarm.refused.recovered");
        down = new AlarmSubject(Notice.Kind.SOURCE_DOWN, "alarm.source-down.recovered");
        drifted = new AlarmSubject(Notice.Kind.DRIFT, "alarm.drift.recovered");
    }

    synchronized void onEdit(Edit edit, Moment now) {
        if (!edit.isRefused()) {
            onApplied(edit, now);
        } else if (edit.layer() == Layer.REMOTE) {
            onRefusedDocument(edit.madeBy(), edit.faults(), now);
        } else {
            // Code that sets a bad value in a loop causes only one notice per interval.
            Moment last = lastRefusal.get(edit.layer());
            if (last == null || now.since(last).compareTo(interval()) >= 0) {
                lastRefusal.put(edit.layer(), now);
                publisher.publish(refused.notice(Notice.State.INFO, refusal(edit.madeBy(), edit.faults()), now));
            }
        }
    }

    private void onApplied(Edit edit, Moment now) {
        if (edit.layer() == Layer.REMOTE) {
            refused.alarm.end(refused.recovery(), now);
        } else if (edit.layer() == Layer.TUNER) {
            return; // The tuner edits often. Its edits are in the change record.
        }
        List<Registration> pools = edit.changes().stream()
                .flatMap(change -> registry.find(change.id()).stream())
                .toList();
        Finding finding = Finding.of(Map.of("pools", (long) edit.changes().size()), "alarm.applied", edit.madeBy())
                .with(edit.changes().stream().map(PoolChange::message).toList());
        Registration only = pools.size() == 1 ? pools.get(0) : null;
        Stream<String> receives = pools.stream().map(pool -> pool.configured(Setting.NOTIFY_RECEIVES));
        publisher.publish(publisher.notice(only, Notice.Kind.APPLIED_EDIT, Notice.State.INFO, finding, now, receives));
    }

    private void onRefusedDocument(Message origin, List<Fault> faults, Moment now) {
        Finding finding = refusal(origin, faults);
        boolean isNew = !finding.details().equals(refused.finding.details()) || !refused.alarm.isActive();
        refused.finding = finding;
        if (isNew) {
            refused.alarm.fire(now);
        } else {
            refused.alarm.observe(CheckResult.TRIPPED, now, interval());
        }
    }

    private static Finding refusal(Message origin, List<Fault> faults) {
        return Finding.of(Map.of("faults", (long) faults.size()), "alarm.refused", origin)
                .with(faults.stream().map(Fault::line).toList());
    }

    /**
     * The source's health also shows a document that was refused before the start, and a corrected document that
     * changes no pool.
     */
    synchronized void onHealth(SourceHealth source, Moment now) {
        if (source.faults().isEmpty()) {
            refused.alarm.observe(CheckResult.CALM, now, interval());
        } else {
            if (!refused.alarm.isActive()) {
                refused.finding = refusal(source.name(), source.faults());
            }
            // The health may be older than an edit that has just ended the alarm, so the interval applies here.
            refused.alarm.observe(CheckResult.TRIPPED, now, interval());
        }

        if (source.outage() == null) {
            downSince = null;
            down.alarm.observe(CheckResult.CALM, now, interval());
            return;
        }
        if (downSince == null) {
            downSince = now;
        }
        Duration downFor = now.since(downSince);
        var figures = Map.of("unreachable-ms", downFor.toMillis());
        down.finding = Finding.of(figures, "alarm.source-down", source.name(), Finding.rounded(downFor))
                .with(List.of(source.outage()));
        down.alarm.observe(
                downFor.compareTo(OUTAGE_GRACE_PERIOD) >= 0 ? CheckResult.TRIPPED : CheckResult.UNSURE,
                now,
                interval());
    }

    /**
     * Drift is reported from the second sample that shows it. An override has already caused a notice, so it is
     * reported only after an interval.
     */
    synchronized void onDrift(List<Drift> all, Moment now) {
        driftSince.keySet().retainAll(keysOf(all));
        List<Drift> lasting = new ArrayList<>();
        for (Drift drift : all) {
            Moment since = driftSince.putIfAbsent(DriftKey.of(drift), now);
            if (since != null
                    && (drift.cause() != Drift.Cause.OVERRIDE
                            || now.since(since).compareTo(interval()) >= 0)) {
                lasting.add(drift);
            }
        }
        Set<DriftKey> keys = keysOf(lasting);
        boolean isNew = !reportedDrift.containsAll(keys);
        reportedDrift = keys;
        long pools =
                keys.stream().filter(key -> key.cause != Drift.Cause.TOP_LEVEL).count();
        String code = pools == 0 ? "alarm.drift.instance" : pools == 1 ? "alarm.drift.one" : "alarm.drift.many";
        drifted.finding = Finding.of(Map.of("pools", pools), code, pools)
                .with(lasting.stream().map(Drift::message).toList());
        if (isNew) {
            drifted.alarm.fire(now);
        } else {
            drifted.alarm.observe(lasting.isEmpty() ? CheckResult.CALM : CheckResult.TRIPPED, now, DRIFT_REPEAT);
        }
    }

    private static Set<DriftKey> keysOf(List<Drift> drift) {
        return drift.stream().map(DriftKey::of).collect(Collectors.toSet());
    }

    private record DriftKey(String pool, Drift.Cause cause) {

        static DriftKey of(Drift drift) {
            return new DriftKey(drift.id(), drift.cause());
        }
    }

    private Duration interval() {
        return defaults.get(Setting.NOTIFY_INTERVAL);
    }

    @RequiredArgsConstructor
    private final class AlarmSubject implements Alarm.Subject {

        private final Notice.Kind kind;
        private final String recoveryCode;
        private final Alarm alarm = new Alarm(publisher, this, this::notice, now -> false);
        private Finding finding = Finding.of("alarm.switched-off"); // Replaced before the alarm trips.

        @Override
        public Finding problem() {
            return finding;
        }

        @Override
        public Finding recovery() {
            return Finding.of(recoveryCode);
        }

        Notice notice(Notice.State state, Finding found, Moment now) {
            return publisher.notice(null, kind, state, found, now, Stream.of(defaults.get(Setting.NOTIFY_RECEIVES)));
        }
    }
}
