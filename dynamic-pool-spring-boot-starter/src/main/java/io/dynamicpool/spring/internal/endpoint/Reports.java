package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.history.History;
import io.dynamicpool.core.internal.history.Point;
import io.dynamicpool.core.internal.history.TaskHistory;
import io.dynamicpool.core.internal.registry.NearMiss;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.threads.ThreadScanner;
import io.dynamicpool.core.internal.tuning.TuningService;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.spring.identity.InstanceIdentity;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Builds the endpoint's responses, without side effects. */
@RequiredArgsConstructor
public final class Reports {
    private static final int EVENTS_IN_OVERVIEW = 20;
    private static final int TUNER_EDITS_IN_OVERVIEW = 5;

    private final PoolRegistry registry;
    private final History history;
    private final TaskHistory tasks;
    private final AlarmMonitor alarms;
    private final ThreadScanner scanner;
    private final TuningService tuning;
    private final SourceFollower follower;
    private final Supplier<InstanceIdentity> identity;
    private final LastingReport.Factory lasting = new LastingReport.Factory();

    record Overview(
            Instant time,
            InstanceIdentity instance,
            boolean writable,
            @Nullable SourceReport source,
            List<DriftReport> drift,
            List<NearMiss> nearMisses,
            List<PoolState> pools,
            @Nullable ThreadsReport threads,
            List<AlarmReport> alarms,
            List<EditReport> edits) {}

    record Detail(
            Instant time,
            InstanceIdentity instance,
            boolean writable,
            @Nullable SourceReport source,
            List<DriftReport> drift,
            List<NearMiss> nearMisses,
            PoolState pool,
            List<TaskReport> tasks,
            List<MutedReport> muted,
            List<SettingReport> settings,
            @Nullable String yaml,
            @Nullable LastingReport lasting,
            @Nullable LastingReport lastingAdvice,
            Map<String, List<@Nullable Number>> history,
            List<AlarmReport> firing,
            List<AlarmReport> alarms,
            List<EditReport> edits,
            @Nullable WorkersReport workers) {}

    /** What the busy threads of a group are doing; empty if the latest scan has no such group. */
    Optional<WorkersReport> workersOf(String group) {
        return scanner.latest().stream()
                .flatMap(scan -> scan.groups().stream())
                .filter(candidate -> candidate.name().equals(group))
                .findFirst()
                .map(found -> WorkersReport.of(found.threads()));
    }

    Overview overview(boolean writable, @Nullable WorkersReport ofGroup, Locale language) {
        Map<String, List<Notice>> firing = alarms.firing().stream()
                .collect(Collectors.groupingBy(notice -> Objects.requireNonNullElse(notice.pool(), "")));
        return new Overview(
                Instant.now(),
                identity.get(),
                writable,
                follower.status()
                        .map(status -> SourceReport.of(status, language))
                        .orElse(null),
                registry.drift().stream().map(DriftReport::of).toList(),
                registry.nearMisses(),
                registry.list().stream()
                        .map(pool -> PoolState.of(
                                pool, history.of(pool), firing.getOrDefault(pool.id(), List.of()), tuning, language))
                        .toList(),
                scanner.latest()
                        .map(scan -> ThreadsReport.of(scan, alarms, ofGroup, language))
                        .orElse(null),
                alarms.recent().stream()
                        .limit(EVENTS_IN_OVERVIEW)
                        .map(notice -> AlarmReport.of(notice, language))
                        .toList(),
                limitTunerEdits(registry.recentEdits())
                        .limit(EVENTS_IN_OVERVIEW)
                        .map(edit -> EditReport.of(edit, language))
                        .toList());
    }

    /** Keeps only the tuner's latest edits, so that they do not hide the other edits. */
    private static Stream<Edit> limitTunerEdits(List<Edit> edits) {
        List<Edit> latestTunerEdits = edits.stream()
                .filter(edit -> edit.layer() == Layer.TUNER)
                .limit(TUNER_EDITS_IN_OVERVIEW)
                .toList();
        return edits.stream().filter(edit -> edit.layer() != Layer.TUNER || latestTunerEdits.contains(edit));
    }

    Detail pool(Registration pool, boolean writable, boolean stacks, Locale language) {
        List<Point> points = history.of(pool);
        List<Notice> firing = about(pool, alarms.firing());
        PoolState state = PoolState.of(pool, points, firing, tuning, language);
        return new Detail(
                Instant.now(),
                identity.get(),
                writable,
                follower.status()
                        .map(status -> SourceReport.of(status, language))
                        .orElse(null),
                registry.drift().stream()
                        .filter(drift -> drift.id().equals(pool.id()))
                        .map(DriftReport::of)
                        .toList(),
                registry.nearMisses().stream()
                        .filter(miss ->
                                miss.id().equals(pool.id()) || miss.resembles().equals(pool.id()))
                        .toList(),
                state,
                TaskReport.of(pool, tasks.of(pool)),
                MutedReport.of(pool, Instant.now()),
                SettingReport.of(pool, registry.lifetimes()),
                EntryYaml.withOverrides(pool),
                lasting.of(registry, follower, pool, pool.layers().get(Layer.OVERRIDE)),
                state.advice() == null
                        ? null
                        : tuning.advice(pool)
                                .map(advice -> lasting.of(registry, follower, pool, advice.suggested()))
                                .orElse(null),
                Columns.of(points),
                firing.stream().map(notice -> AlarmReport.of(notice, language)).toList(),
                about(pool, alarms.recent()).stream()
                        .map(notice -> AlarmReport.of(notice, language))
                        .toList(),
                registry.recentEdits().stream()
                        .flatMap(edit -> EditReport.about(pool.id(), edit, language).stream())
                        .toList(),
                stacks ? WorkersReport.of(pool.pool()) : null);
    }

    /**
     * A summary of one pool.
     *
     * @param firing the firing alarms of all pools
     */
    public PoolState state(Registration pool, List<Notice> firing, Locale language) {
        return PoolState.of(pool, history.of(pool), about(pool, firing), tuning, language);
    }

    /**
     * A pool's details for the fleet server's viewers, and so without the lines of the document. The lists of events and then
     * the stacks are left out if the text would be longer than the limit.
     */
    public String poolAsJson(Registration pool, boolean stacks, Locale language, int mostCharacters) {
        Map<String, Object> detail = Json.members(pool(pool, false, stacks, language));
        detail.keySet().removeAll(List.of("lasting", "lastingAdvice"));
        String json = Json.write(detail);
        if (json.length() > mostCharacters) {
            List.of("alarms", "edits").forEach(events -> detail.put(events, List.of()));
            json = Json.write(detail);
        }
        if (json.length() > mostCharacters) {
            detail.put(
                    "workers",
                    new WorkersReport(List.of(), 0, pool.pool().threads().size()));
            json = Json.write(detail);
        }
        return json;
    }

    private static List<Notice> about(Registration pool, List<Notice> notices) {
        return notices.stream()
                .filter(notice -> pool.id().equals(notice.pool()))
                .toList();
    }
}
