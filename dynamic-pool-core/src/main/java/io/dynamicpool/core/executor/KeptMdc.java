package io.dynamicpool.core.executor;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets one worker keep the MDC from one queued task to the next, if both were submitted with the very same snapshot, as
 * in a burst from one request. Setting it again would cost more than the rest of the dispatch.
 *
 * <p>No task sees what another has changed: {@link Mdc#current} returns the same object only while the MDC is
 * unchanged. The worker calls {@link #release} before it waits or exits, and runs no user's code between two tasks.
 */
final class KeptMdc {

    /** The snapshot of the previous task. */
    private @Nullable Map<String, String> previous;

    /** Whether the thread's MDC was set here, and what {@link Mdc#current} gave then. */
    private boolean held;

    private @Nullable Map<String, String> asSet;

    /** Returns true if the thread now has the item's MDC. Otherwise it has its own. Never throws. */
    @SuppressWarnings("ReferenceEquality")
    boolean enter(Object item) {
        // Other contexts may write to the MDC as they are entered and left.
        Map<String, String> wanted =
                item instanceof TaskWithContext task && task.wrapped == null && task.tracing == null ? task.mdc : null;
        if (wanted != previous) {
            release();
            previous = wanted;
            return false;
        }
        try {
            if (wanted == null || (!held && Mdc.current() != null)) {
                return false; // a thread's own MDC has to be put back after each task
            }
            if (asSet == null || Mdc.current() != asSet) {
                held = true;
                Mdc.set(wanted);
                asSet = Mdc.current();
            }
            return true;
        } catch (Throwable e) {
            release(); // the task's context is then restored in the usual way, which reports a failure
            return false;
        }
    }

    /** Empties the thread's MDC if it was set here. Never throws. */
    void release() {
        previous = null;
        asSet = null;
        try {
            if (held) {
                Mdc.set(null);
                held = false;
            }
        } catch (Throwable ignored) {
            // The next call tries again. Until then each task's own MDC replaces this one while it runs.
        }
    }
}
