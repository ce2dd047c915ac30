package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.fleet.Tally;
import io.dynamicpool.server.internal.store.Change;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches one trial, a round at a time, and says how it ends. */
final class TrialRun {
    private final Change change;
    private final Instant answerBy;
    private final Map<String, Comparison> comparisons = new TreeMap<>();

    /** The instances at the last round; before the first, at the start of the trial. */
    private Map<String, Instance> last;

    /** @param reasons why it is taken back; none if it is published */
    record Ending(List<Report.Words> reasons) {
        static Optional<Ending> takenBack(String code, Object... arguments) {
            return Optional.of(new Ending(List.of(Report.Words.of(Message.of(code, arguments)))));
        }
    }

    /** @param answerBy when all of the trial's instances must have taken it up */
    TrialRun(Change change, List<Instance> atStart, Instant answerBy) {
        this.change = change;
        this.answerBy = answerBy;
        this.last = byId(atStart);
    }

    /** @param instances all that the server knows, whether live or not */
    Optional<Ending> round(List<Instance> instances, Instant now) {
        List<Instance> trying = instances.stream()
                .filter(instance -> change.isTriedBy(instance.id()))
                .toList();
        if (trying.size() < Objects.requireNonNull(change.trial()).count()) {
            return Ending.takenBack("fleet.trial-forgotten");
        }
        for (Instance instance : trying) {
            Report.TrialState state = stateOf(instance);
            // One that stops in good order counts too: the change may have made it fail a liveness probe.
            if (!instance.isLive() || (state == null && (now.isAfter(answerBy) || !comparisons.isEmpty()))) {
                return Ending.takenBack("fleet.trial-silent", instance.address());
            }
            if (state != null && !state.faults().isEmpty()) {
                return Optional.of(new Ending(Stream.concat(
                                Stream.of(Report.Words.of(Message.of("fleet.trial-refused", instance.address()))),
                                state.faults().stream())
                        .toList()));
            }
        }
        if (trying.stream().anyMatch(instance -> stateOf(instance) == null)) {
            return Optional.empty();
        }
        if (comparisons.isEmpty()) {
            begin(instances, trying);
        } else {
            comparisons.forEach((pool, comparison) ->
                    comparison.add(sum(instances, pool, instance -> sinceLastRound(instance, pool))));
        }
        last = byId(instances);
        return comparisons.isEmpty() ? Ending.takenBack("fleet.trial-changes-nothing") : verdict(now);
    }

    private Report.@Nullable TrialState stateOf(Instance instance) {
        Report.TrialState state = instance.report().trial();
        return state != null && state.id().equals(change.id()) ? state : null;
    }

    private void begin(List<Instance> instances, List<Instance> trying) {
        trying.stream()
                .flatMap(instance -> Objects.requireNonNull(stateOf(instance)).pools().stream())
                .distinct()
                .limit(Report.MOST_POOLS)
                .forEach(pool -> comparisons.put(
                        pool,
                        new Comparison(
                                pool,
                                sum(
                                        instances,
                                        pool,
                                        instance -> last.containsKey(instance.id())
                                                ? last.get(instance.id())
                                                        .totalsOf(pool)
                                                        .recent()
                                                : Tally.ZERO))));
    }

    private Tally sinceLastRound(Instance instance, String pool) {
        Instance before = last.get(instance.id());
        Tally since = before == null
                ? Tally.ZERO
                : instance.totalsOf(pool).all().plus(before.totalsOf(pool).all().times(-1));
        // The totals start again if a pool was missing from a report.
        return since.tasks() < 0 ? Tally.ZERO : since;
    }

    private Comparison.Round sum(List<Instance> instances, String pool, Function<Instance, Tally> tally) {
        Map<Boolean, Tally> groups = instances.stream()
                .filter(Instance::isLive)
                .collect(Collectors.partitioningBy(
                        instance -> change.isTriedBy(instance.id()) && instance.isOnTrial(pool),
                        Collectors.reducing(Tally.ZERO, tally, Tally::plus)));
        return new Comparison.Round(groups.getOrDefault(true, Tally.ZERO), groups.getOrDefault(false, Tally.ZERO));
    }

    private Optional<Ending> verdict(Instant now) {
        List<Message> harm = new ArrayList<>(differences().stream()
                .filter(Change.Difference::worse)
                .map(TrialRun::inWords)
                .toList());
        comparisons.forEach((pool, comparison) -> {
            if (comparison.hasStalled()) {
                harm.add(Message.of("fleet.trial-stalled", pool));
            }
        });
        if (!harm.isEmpty()) {
            return Optional.of(new Ending(harm.stream().map(Report.Words::of).toList()));
        }
        if (now.isBefore(
                Objects.requireNonNull(Objects.requireNonNull(change.trial()).ends()))) {
            return Optional.empty();
        }
        // A change to default-executor also reaches pools that nobody uses, of which no trial can tell anything.
        boolean allUnused = comparisons.values().stream().allMatch(Comparison::isUnused);
        List<String> unproven = comparisons.entrySet().stream()
                .filter(pool -> allUnused
                        || !(pool.getValue().isUnused() || pool.getValue().hasEnoughTasks()))
                .map(Map.Entry::getKey)
                .limit(10)
                .toList();
        return unproven.isEmpty()
                ? Optional.of(new Ending(List.of()))
                : Ending.takenBack("fleet.trial-too-few-tasks", unproven);
    }

    List<Change.Difference> differences() {
        return comparisons.values().stream()
                .flatMap(comparison -> comparison.differences().stream())
                .toList();
    }

    private static Message inWords(Change.Difference difference) {
        return switch (difference.figure()) {
            case "wait" ->
                Message.of(
                        "fleet.trial-waits",
                        difference.pool(),
                        Math.round(difference.trial()),
                        Math.round(difference.others()));
            case "failed" ->
                Message.of(
                        "fleet.trial-failures",
                        difference.pool(),
                        percent(difference.trial()),
                        percent(difference.others()));
            default ->
                Message.of(
                        "fleet.trial-rejections",
                        difference.pool(),
                        percent(difference.trial()),
                        percent(difference.others()));
        };
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static Map<String, Instance> byId(List<Instance> instances) {
        return instances.stream().collect(Collectors.toMap(Instance::id, instance -> instance));
    }
}
