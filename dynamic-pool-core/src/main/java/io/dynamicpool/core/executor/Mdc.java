package io.dynamicpool.core.executor;

import ch.qos.logback.classic.util.LogbackMDCAdapter;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Reads and replaces the current thread's MDC. An empty one is null here. */
final class Mdc {

    /** Null without Logback. A subclass may keep its values elsewhere, so only this very class counts. */
    private static final @Nullable Class<?> LOGBACK = findLogback();

    private static final Class<?> UNMODIFIABLE =
            Collections.unmodifiableMap(new HashMap<>()).getClass();

    private Mdc() {}

    private static @Nullable Class<?> findLogback() {
        try {
            return LogbackMDCAdapter.class;
        } catch (LinkageError absent) {
            return null;
        }
    }

    /**
     * Returns values that no later change to the MDC affects. Logback 1.4 and later keep such a map for its log events until the MDC
     * next changes, so there all the tasks of one request share it, and nothing is copied.
     */
    static @Nullable Map<String, String> current() {
        Object adapter = MDC.getMDCAdapter();
        boolean isLogback = adapter != null && adapter.getClass() == LOGBACK;
        Map<String, String> values =
                isLogback ? ((LogbackMDCAdapter) adapter).getPropertyMap() : MDC.getCopyOfContextMap();
        if (values == null || values.isEmpty()) {
            return null;
        }
        // Logback 1.2 gives the thread's live map, which an appender can change.
        return isLogback && values.getClass() != UNMODIFIABLE ? new HashMap<>(values) : values;
    }

    static void set(@Nullable Map<String, String> values) {
        if (values == null) {
            MDC.clear();
        } else {
            MDC.setContextMap(values);
        }
    }
}
