package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.ElementHolder;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** A task with its submitter's context. A task with no context is queued as it is, which saves this allocation. */
@RequiredArgsConstructor
final class TaskWithContext extends ElementHolder {

    final Runnable task;

    /** What to run: the task within its decorators. */
    final Runnable body;

    /** The context of agents and of TransmittableThreadLocal. */
    final Tracing.@Nullable Captured wrapped;

    final @Nullable Map<String, String> mdc;
    final Tracing.@Nullable Captured tracing;
    private final @Nullable Object ordering;

    /** Null if the task itself gives its name; see {@link TaskNames}. */
    final @Nullable String name;

    /** Set if the task is an opaque wrapper, and its submitter's stack showed that it has no future. */
    final boolean hasNoFuture;

    @Override
    public Object element() {
        return task;
    }

    @Override
    public @Nullable Object ordering() {
        return ordering;
    }

    /** Returns a copy with another body, which adds the pool's own code outside the decorators. */
    TaskWithContext withBody(Runnable outside) {
        return new TaskWithContext(task, outside, wrapped, mdc, tracing, ordering, name, hasNoFuture);
    }

    static Runnable taskOf(Object item) {
        return item instanceof TaskWithContext withContext ? withContext.task : (Runnable) item;
    }

    static Map<String, String> mdcOf(Object item) {
        return item instanceof TaskWithContext withContext && withContext.mdc != null ? withContext.mdc : Map.of();
    }
}
