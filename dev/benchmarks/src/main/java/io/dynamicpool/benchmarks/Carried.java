package io.dynamicpool.benchmarks;

import com.alibaba.ttl.TtlRunnable;
import io.micrometer.context.ContextSnapshotFactory;
import java.util.Map;
import java.util.Objects;

/** The context that a submitter has, and how a pool that does not carry it by itself is made to. */
public enum Carried {
    NOTHING,
    /** An MDC that stays the same for a whole burst. */
    MDC,
    /** An MDC whose trace id changes before each task. */
    NEW_TRACE_ID,
    /** An observation with a span of Micrometer Tracing, whose ids are in the MDC, as in a Boot application. */
    TRACING,
    TTL,
    /** A span of OpenTelemetry's agent. */
    AGENT;

    private static final ContextSnapshotFactory SNAPSHOTS =
            ContextSnapshotFactory.builder().build();

    boolean needsWrapper() {
        return this != NOTHING && this != AGENT;
    }

    Runnable wrap(Runnable task) {
        return switch (this) {
            case MDC, NEW_TRACE_ID -> withMdc(task);
            case TRACING -> SNAPSHOTS.captureAll().wrap(task);
            case TTL -> Objects.requireNonNull(TtlRunnable.get(task));
            case NOTHING, AGENT -> task;
        };
    }

    private static Runnable withMdc(Runnable task) {
        Map<String, String> mdc = org.slf4j.MDC.getCopyOfContextMap();
        return () -> {
            if (mdc != null) {
                org.slf4j.MDC.setContextMap(mdc);
            }
            try {
                task.run();
            } finally {
                org.slf4j.MDC.clear();
            }
        };
    }
}
