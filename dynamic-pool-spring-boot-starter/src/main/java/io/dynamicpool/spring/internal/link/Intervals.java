package io.dynamicpool.spring.internal.link;

import io.dynamicpool.core.internal.history.Step;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.watch.Sample;
import io.dynamicpool.core.internal.watch.SampleListener;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Merges each pool's samples until a report takes them. Its memory does not grow while the server is down. */
final class Intervals implements SampleListener {
    private static final List<Figure> COUNTS =
            List.of(Figure.SUBMITTED, Figure.COMPLETED, Figure.FAILED, Figure.REJECTED);

    private final Map<Registration, Step> open = new WeakHashMap<>();
    private final Map<Registration, Report.Interval> latest = new WeakHashMap<>();
    private long taken;

    @Override
    public synchronized void onSample(Sample sample) {
        sample.pools()
                .forEach(snapshot -> open.computeIfAbsent(snapshot.pool(), pool -> new Step())
                        .add(snapshot));
    }

    /** The samples since the last call, or else the same interval again. Null until the pool has been sampled. */
    synchronized Report.@Nullable Interval take(Registration pool) {
        Step step = open.remove(pool);
        if (step != null && step.span().toMillis() > 0) {
            Map<String, Long> counts = new LinkedHashMap<>();
            COUNTS.forEach(count -> step.increase(count).ifPresent(tasks -> counts.put(Names.field(count), tasks)));
            latest.put(
                    pool,
                    new Report.Interval(
                            ++taken,
                            step.span().toNanos() / 1e9,
                            counts,
                            step.waits().counts(),
                            step.runs().counts()));
        }
        return latest.get(pool);
    }
}
