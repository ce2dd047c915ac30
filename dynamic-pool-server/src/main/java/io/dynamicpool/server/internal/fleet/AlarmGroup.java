package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One kind of alarm of one pool, on all the instances that raise it.
 *
 * @param summary in the words of the instance that raised it first
 * @param addresses the first few of them
 */
public record AlarmGroup(
        @Nullable String pool, String kind, String summary, Instant since, int instances, List<String> addresses) {
    private record Raised(String address, Report.Alarm alarm) {}

    /** Those on the most instances come first. */
    public static List<AlarmGroup> allOf(List<Instance> instances, Locale language) {
        return instances.stream()
                .flatMap(instance ->
                        instance.report().alarms().stream().map(alarm -> new Raised(instance.address(), alarm)))
                .sorted(Comparator.comparingLong(raised -> raised.alarm.sinceMillis()))
                .collect(Collectors.groupingBy(
                        raised -> raised.alarm.kind() + " " + Objects.toString(raised.alarm.pool(), "")))
                .values()
                .stream()
                .map(group -> {
                    Report.Alarm first = group.getFirst().alarm;
                    return new AlarmGroup(
                            first.pool(),
                            first.kind(),
                            first.summary().in(language),
                            Instant.ofEpochMilli(first.sinceMillis()),
                            group.size(),
                            group.stream().map(Raised::address).limit(10).toList());
                })
                .sorted(Comparator.comparingInt(AlarmGroup::instances)
                        .reversed()
                        .thenComparing(AlarmGroup::since))
                .toList();
    }
}
