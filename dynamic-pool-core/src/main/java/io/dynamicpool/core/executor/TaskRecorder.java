package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.WorkQueue;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/** Adds the tasks of one {@link Worker} to the pool's {@link Statistics}. Recording a task never throws. */
@RequiredArgsConstructor
final class TaskRecorder {

    private final Statistics statistics;
    private final WorkerSet workerSet;
    private final CurrentTask current;

    /** Null with one thread per task. */
    private @Nullable UntimedCounts untimed;

    /** From now on, untimed tasks reach the pool's table only through {@link #publishUntimed}. */
    void collectUntimed() {
        untimed = untimed == null ? new UntimedCounts() : untimed;
    }

    void recordWait(Object item, long nanos, int weight, boolean held) {
        try {
            statistics.waitTimes.record(nanos, weight);
            if (nanos > workerSet.limits().waitNanos()) {
                statistics.waitTimeOuts.add(weight);
            }
            if (held) {
                statistics.heldWaitTimes.record(nanos, weight);
            }
            statistics.byName.waited(TaskNames.of(item), nanos, weight);
        } catch (Throwable ignored) {
            // Histograms and counters allocate as they grow. A missing figure is better than a lost task.
        }
    }

    void recordRun(Object item, long stamp, long start, boolean watched, boolean held) {
        try {
            long now = System.nanoTime();
            int weight = stamp == WorkQueue.NO_STAMP ? 0 : Statistics.weight(stamp);
            if (weight > 0) {
                statistics.runTimes.record(now - start, weight);
                if (held) {
                    statistics.heldRunTimes.record(now - start, weight);
                }
                statistics.updateSampling(now);
            }
            long limit = workerSet.limits().runNanos();
            if (watched ? current.endedUnreportedPast(limit, now) : now - start > limit) {
                statistics.runTimeOuts.increment();
            }
            // A task that was seen running has been shown with its own time, so it stands for no others.
            double threadNanos = watched ? (double) (now - current.knownStart()) : (double) (now - start) * weight;
            statistics.byName.ran(TaskNames.of(item), now - start, weight, threadNanos);
        } catch (Throwable ignored) {
            // As in recordWait.
        }
        publishUntimed();
    }

    void countUntimed(Object item) {
        try {
            if (untimed == null) {
                statistics.byName.completed(TaskNames.of(item), 1);
            } else {
                untimed.add(item, statistics.byName);
            }
        } catch (Throwable ignored) {
            // As in recordWait.
        }
    }

    void publishUntimed() {
        try {
            if (untimed != null) {
                untimed.moveTo(statistics.byName);
            }
        } catch (Throwable ignored) {
            // As in recordWait.
        }
    }
}
