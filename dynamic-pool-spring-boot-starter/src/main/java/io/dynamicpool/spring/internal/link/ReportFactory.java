package io.dynamicpool.spring.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.history.RecentTasks;
import io.dynamicpool.core.internal.history.TaskHistory;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.spring.identity.InstanceIdentity;
import io.dynamicpool.spring.internal.endpoint.AdviceReport;
import io.dynamicpool.spring.internal.endpoint.EntryYaml;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.endpoint.PoolState;
import io.dynamicpool.spring.internal.endpoint.Reports;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Reads the instance's state into a {@link Report}. Used by the link's thread alone. */
@RequiredArgsConstructor
final class ReportFactory {
    /** Task names take most of a report's size, so the pools after these go without. */
    private static final int MOST_POOLS_WITH_TASKS = 100;

    private static final int LONGEST_DETAIL = 300_000;

    private final PoolRegistry registry;
    private final Reports reports;
    private final Intervals intervals;
    private final TaskHistory tasks;
    private final AlarmMonitor alarms;
    private final SourceFollower follower;
    private final Supplier<InstanceIdentity> identity;
    private long number;

    Report create(HeldNotices notices, Report.@Nullable TrialState trial, List<Reply.Question> questions) {
        List<Registration> all = registry.list().stream()
                .sorted(Comparator.comparing(Registration::isFound))
                .toList();
        List<Notice> firing = alarms.firing();
        List<Report.Pool> pools = new ArrayList<>();
        all.stream()
                .limit(Report.MOST_POOLS)
                .forEach(pool ->
                        pool(pool, firing, pools.size() < MOST_POOLS_WITH_TASKS).ifPresent(pools::add));
        return new Report(
                identity(),
                ++number,
                false,
                follower.status().map(ReportFactory::source).orElse(null),
                pools,
                all.size() - pools.size(),
                firing.stream()
                        .limit(Report.MOST_ALARMS)
                        .map(alarm -> alarm(alarm, notices.subjectIfAnnounced(alarm)))
                        .toList(),
                notices.offers(),
                trial,
                questions.stream()
                        .flatMap(question -> detail(question).stream())
                        .toList());
    }

    Report last() {
        return new Report(
                identity(),
                ++number,
                true,
                follower.status().map(ReportFactory::source).orElse(null),
                List.of(),
                0,
                List.of(),
                List.of(),
                null,
                List.of());
    }

    private Report.Identity identity() {
        InstanceIdentity instance = identity.get();
        Map<String, String> labels = new TreeMap<>();
        new TreeMap<>(registry.node().labels())
                .entrySet().stream()
                        .limit(Report.MOST_LABELS)
                        .forEach(label -> labels.put(Text.of(label.getKey()), Text.of(label.getValue())));
        // An application's own initializer may give any text as the id.
        return new Report.Identity(
                UUID.nameUUIDFromBytes(instance.uniqueId().getBytes(UTF_8)).toString(),
                Text.of(instance.address()),
                Text.of(registry.node().hostName()),
                Text.of(instance.profile()),
                labels);
    }

    private static Report.Source source(SourceStatus status) {
        SourceStatus.Refusal refusal =
                status.document() == SourceStatus.DocumentState.REFUSED ? status.lastRefusal() : null;
        return new Report.Source(
                Report.Words.of(status.name()),
                status.revision(),
                status.onLastGoodCopy(),
                status.outage() == null ? null : Report.Words.of(status.outage()),
                refusal == null ? List.of() : words(refusal.faults()));
    }

    static List<Report.Words> words(List<Fault> faults) {
        return faults.stream()
                .limit(Report.MOST_FAULTS)
                .map(fault -> Report.Words.of(fault.line()))
                .toList();
    }

    /** Empty if the pool's own code throws or gives a figure that cannot be true. That must not hide the other pools. */
    private Optional<Report.Pool> pool(Registration pool, List<Notice> firing, boolean withTasks) {
        try {
            PoolState state = reports.state(pool, firing, Locale.ENGLISH);
            AdviceReport advice = state.advice();
            return Optional.of(new Report.Pool(
                    pool.id(),
                    EntryYaml.nameOf(pool),
                    state.kind(),
                    state.status(),
                    state.firing(),
                    state.overridden(),
                    state.now(),
                    intervals.take(pool),
                    withTasks
                            ? tasks.of(pool).stream()
                                    .limit(Report.MOST_TASKS)
                                    .map(ReportFactory::task)
                                    .toList()
                            : List.of(),
                    advice == null ? null : new Report.Suggestion(advice.verdict(), advice.suggested())));
        } catch (RuntimeException | LinkageError e) {
            return Optional.empty();
        }
    }

    private static Report.Task task(RecentTasks task) {
        return new Report.Task(
                task.name(),
                task.total().running(),
                task.total().waiting(),
                task.completed(),
                task.failed(),
                task.rejected(),
                task.threads(),
                task.waitTimes().counts(),
                task.runTimes().counts());
    }

    private static Report.Alarm alarm(Notice notice, @Nullable UUID subject) {
        return new Report.Alarm(
                notice.pool(),
                Names.value(notice.kind()),
                Report.Words.of(notice.summaryMessage()),
                notice.time().toEpochMilli(),
                subject);
    }

    private Optional<Report.Detail> detail(Reply.Question question) {
        return registry.find(question.pool())
                .map(pool -> reports.poolAsJson(
                        pool, question.stacks(), Locale.forLanguageTag(question.language()), LONGEST_DETAIL))
                .map(json -> new Report.Detail(question, json));
    }
}
