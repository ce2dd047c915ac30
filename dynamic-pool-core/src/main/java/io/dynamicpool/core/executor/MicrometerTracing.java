package io.dynamicpool.core.executor;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.ThreadLocalAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries all that is registered with Micrometer's {@link ContextRegistry}, such as the current observation. */
final class MicrometerTracing implements Tracing {

    private final ContextRegistry registry = ContextRegistry.getInstance();
    private final ContextSnapshotFactory snapshots =
            ContextSnapshotFactory.builder().clearMissing(true).build();

    @Override
    public @Nullable Captured capture() {
        if (!mayHaveValue()) {
            return null; // a snapshot allocates, even an empty one
        }
        ContextSnapshot snapshot = snapshots.captureAll();
        return action -> snapshot.wrap(action).run();
    }

    /** Uses no iterator, which would allocate. It goes backwards, so that a concurrent removal hides no accessor. */
    private boolean mayHaveValue() {
        List<ThreadLocalAccessor<?>> accessors = registry.getThreadLocalAccessors();
        try {
            for (int i = accessors.size() - 1; i >= 0; i--) {
                if (accessors.get(i).getValue() != null) {
                    return true;
                }
            }
            return false;
        } catch (IndexOutOfBoundsException removedMeanwhile) {
            return true;
        }
    }

    @Override
    public Runnable without(Runnable action) {
        return snapshots.captureFrom().wrap(action);
    }
}
