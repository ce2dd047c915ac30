package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.spring.internal.link.Report;

/**
 * Estimates the heap that a report takes. The size of its JSON stands for the characters and the histograms' buckets,
 * and each object is added, since a report of many short words takes far more than its JSON.
 */
final class HeapSize {
    private static final int LEAST = 4096;
    private static final int POOL = 400;

    /** A task name, an alarm or a notice. */
    private static final int RECORD = 200;

    /** A word in a list, or an entry of a map. */
    private static final int ITEM = 70;

    private HeapSize() {}

    static int of(Report report, int jsonBytes) {
        int records = report.alarms().size() + report.notices().size();
        int items = report.instance().labels().size()
                + (report.trial() == null ? 0 : report.trial().pools().size());
        for (Report.Pool pool : report.pools()) {
            records += pool.tasks().size();
            items += pool.firing().size()
                    + pool.overridden().size()
                    + pool.now().size()
                    + (pool.interval() == null ? 0 : pool.interval().counts().size())
                    + (pool.advice() == null ? 0 : pool.advice().values().size());
        }
        return Math.max(LEAST, jsonBytes + report.pools().size() * POOL + records * RECORD + items * ITEM);
    }
}
