package io.dynamicpool.server.internal;

import io.dynamicpool.core.internal.stats.Histogram;
import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.spring.internal.document.EntryName;
import io.dynamicpool.spring.internal.link.Report;
import java.util.List;
import java.util.Map;

/** Reports for tests that need more instances than can run here, or figures that are known exactly. */
public final class SampleReports {
    private SampleReports() {}

    public static Report report(String id, long number, Report.Pool... pools) {
        return report(id, number, List.of(pools), List.of(), List.of());
    }

    public static Report report(
            String id, long number, List<Report.Pool> pools, List<Report.Alarm> alarms, List<Report.Offer> notices) {
        return new Report(
                new Report.Identity(id, id + ":8080", id, "default", Map.of()),
                number,
                false,
                null,
                pools,
                0,
                alarms,
                notices,
                null,
                List.of());
    }

    /** The pool {@code orders}, which completed this many tasks in one second, each after this wait. */
    public static Report.Pool orders(int tasks, int waitMillis, Report.Suggestion advice) {
        Histogram waits = new Histogram();
        waits.record(waitMillis * 1_000_000L, tasks);
        return new Report.Pool(
                "orders",
                EntryName.ofExecutor("orders"),
                "standard",
                "ok",
                List.of(),
                List.of(),
                Map.of("active", 2, "longestWait", waitMillis),
                new Report.Interval(
                        1, 1, Map.of("completed", (long) tasks), waits.read().counts(), Timings.NONE.counts()),
                List.of(),
                advice);
    }
}
