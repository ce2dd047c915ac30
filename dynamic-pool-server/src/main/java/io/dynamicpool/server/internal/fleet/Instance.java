package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One instance as of its latest report.
 *
 * @param bytes about how much heap it takes
 * @param totals what each pool did, by its id
 */
public record Instance(Report report, State state, Instant lastSeen, int bytes, Map<String, Totals> totals) {
    private static final int ENDED_BYTES = 1024;
    private static final double RECENT_SECONDS = 120;

    /** An instance that is stopped said so. One that is gone fell silent. */
    public enum State {
        LIVE,
        GONE,
        STOPPED
    }

    /**
     * What one pool has done.
     *
     * @param interval the number of the last interval that was added
     * @param all since this server first heard of the pool
     * @param recent the same, with each interval weighing less as it ages
     */
    public record Totals(long interval, Tally all, Tally recent) {
        private static final Totals NONE = new Totals(-1, Tally.ZERO, Tally.ZERO);

        private Totals plus(Report.@Nullable Interval next) {
            if (next == null || next.number() == interval) {
                return this;
            }
            Tally tally = Tally.of(next);
            return new Totals(
                    next.number(),
                    all.plus(tally),
                    recent.times(Math.exp(-next.seconds() / RECENT_SECONDS)).plus(tally));
        }
    }

    static Instance of(Report report, int bytes, Instant now, @Nullable Instance before) {
        Map<String, Totals> totals = new HashMap<>();
        report.pools()
                .forEach(pool -> totals.put(
                        pool.id(), (before == null ? Totals.NONE : before.totalsOf(pool.id())).plus(pool.interval())));
        Instance instance = new Instance(report.withoutDetails(), State.LIVE, now, bytes, totals);
        return report.stopping() ? instance.ended(State.STOPPED) : instance;
    }

    /** Keeps only what names the instance and its revision. */
    Instance ended(State how) {
        Report.Identity identity = report.instance();
        Report named = new Report(
                new Report.Identity(identity.id(), identity.address(), identity.host(), identity.profile(), Map.of()),
                report.number(),
                true,
                hash() == 0 ? null : new Report.Source(new Report.Words("", ""), hash(), false, null, List.of()),
                List.of(),
                0,
                List.of(),
                List.of(),
                null,
                List.of());
        int texts = identity.address().length()
                + identity.host().length()
                + identity.profile().length();
        return new Instance(named, how, lastSeen, texts + ENDED_BYTES, Map.of());
    }

    public String id() {
        return report.instance().id();
    }

    public String address() {
        return report.instance().address();
    }

    public boolean isLive() {
        return state == State.LIVE;
    }

    /** The hash of the document that it runs; 0 if there is none. */
    public long hash() {
        return report.source() == null ? 0 : report.source().revision();
    }

    public List<Report.Words> refused() {
        return report.source() == null ? List.of() : report.source().refused();
    }

    /** Without those whose overrides are a trial's. */
    public List<String> overriddenPools() {
        return report.pools().stream()
                .filter(pool -> !pool.overridden().isEmpty() && !isOnTrial(pool.id()))
                .map(Report.Pool::id)
                .toList();
    }

    public boolean isOnTrial(String pool) {
        return report.trial() != null && report.trial().pools().contains(pool);
    }

    public Totals totalsOf(String pool) {
        return totals.getOrDefault(pool, Totals.NONE);
    }
}
