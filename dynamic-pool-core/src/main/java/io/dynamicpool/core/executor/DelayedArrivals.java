package io.dynamicpool.core.executor;

import io.dynamicpool.core.executor.DynamicScheduledExecutor.Task;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A few tasks on their way to the {@link DelayedTaskHeap}. Adding one is a single compare-and-set, so it needs neither
 * the timer's lock nor a check of the stack space, which would take longer than the rest of {@code schedule}.
 *
 * <p>It accepts only tasks that are due no sooner than the heap's first. The timer thread takes the lock by that time,
 * and so finds them. Once closed it stays closed, so a submitter that was slow cannot add a task for an outdated time.
 */
final class DelayedArrivals {

    /** Keeps the time short that moving them can delay a due task. */
    private static final int MOST_TASKS = 32;

    /** Not an AtomicReference, whose first compare-and-set needs memory and much stack. */
    private static final AtomicReferenceFieldUpdater<DelayedArrivals, Node> NEWEST =
            AtomicReferenceFieldUpdater.newUpdater(DelayedArrivals.class, Node.class, "newest");

    private record Node(@Nullable Task<?> task, @Nullable Node older, int count) {}

    /** Counts as full. */
    private static final Node CLOSED = new Node(null, null, MOST_TASKS);

    final long firstDue;

    private volatile @Nullable Node newest;

    /** Guarded by the timer's lock. A field, so that an OutOfMemoryError part-way loses no task. */
    private @Nullable Node unsorted;

    DelayedArrivals(long firstDue) {
        this.firstDue = firstDue;
    }

    boolean offer(Task<?> task) {
        Node older = newest;
        int count = older == null ? 1 : older.count + 1;
        return count <= MOST_TASKS
                && task.due - firstDue >= 0
                && NEWEST.compareAndSet(this, older, new Node(task, older, count));
    }

    /** Requires the timer's lock. It can be repeated after an error. */
    void closeAndMoveTo(DelayedTaskHeap heap) {
        Node added = NEWEST.getAndSet(this, CLOSED);
        if (added != null && added.task != null) {
            unsorted = added;
        }
        for (Node node; (node = unsorted) != null; unsorted = node.older) {
            heap.add(Objects.requireNonNull(node.task));
        }
    }
}
