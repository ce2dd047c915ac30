package io.dynamicpool.core.executor;

import ch.qos.logback.classic.util.LogbackMDCAdapter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Reads and replaces the current thread's MDC. An empty one is null here. */
final class Mdc {

    /** Null without Logback. A subclass may keep its values elsewhere, so only this very class counts. */
    private static final @Nullable Class<?> LOGBACK = findLogback();

    private Mdc() {}

    private static @Nullable Class<?> findLogback() {
        try {
            return LogbackMDCAdapter.class;
        } catch (LinkageError absent) {
            return null;
        }
    }

    /**
     * Returns values that no later change to the MDC affects. Logback keeps such a map for its log events until the MDC
     * next changes, so there all the tasks of one request share it, and nothing is copied.
     */
    static @Nullable Map<String, String> current() {
        Object adapter = MDC.getMDCAdapter();
        Map<String, String> values = adapter != null && adapter.getClass() == LOGBACK
                ? ((LogbackMDCAdapter) adapter).getPropertyMap()
                : MDC.getCopyOfContextMap();
        return values == null || values.isEmpty() ? null : values;
    }

    static void set(@Nullable Map<String, String> values) {
        if (values == null) {
            MDC.clear();
        } else {
            MDC.setContextMap(values);
        }
    }
}
