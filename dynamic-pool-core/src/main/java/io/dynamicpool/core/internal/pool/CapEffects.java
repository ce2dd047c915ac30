package io.dynamicpool.core.internal.pool;

import io.dynamicpool.core.internal.stats.Timings;
import java.time.Duration;
import java.util.Optional;

/**
 * The part of a pool's figures that its caps cause, and that more threads would not change.
 *
 * @param held the tasks that wait for their cap now
 * @param rejected the count of tasks that went to the policy while their name was at {@code max-running}
 * @param otherRejected the count of all other tasks that went to the policy
 * @param waitTimes of the tasks that had to wait for their cap, since the start
 * @param runTimes of the same tasks
 * @param threads the threads of the names that are at {@code max-running} now
 * @param longestOtherWait as {@link ManagedPool#longestWait}, for tasks without a cap; empty unless a cap holds tasks
 */
public record CapEffects(
        long held,
        long rejected,
        long otherRejected,
        Timings waitTimes,
        Timings runTimes,
        int threads,
        Optional<Duration> longestOtherWait) {

    public static final CapEffects NONE = new CapEffects(0, 0, 0, Timings.NONE, Timings.NONE, 0, Optional.empty());
}
