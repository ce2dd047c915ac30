package io.dynamicpool.core.internal.queue;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides whether an idle consumer spins before it parks. Spinning saves a wake-up if the next item comes soon, and
 * wastes processor time if not. So at most one consumer spins, and only after several short waits.
 *
 * <p>On a busy machine a spin also delays items: it may hold the processor that the producer needs, or lose its own to
 * another process, and only a parked thread is given one at once. Either way the spin lasts too long. So after such a
 * spin consumers park for a number of waits, which grows unless at least {@value #SUCCESSES_TO_FORGET} spins in a row
 * have succeeded.
 */
final class Spinner extends Padding {

    static final long LIMIT_NANOS = 25_000;

    /** Lets a producer in mid-burst get ahead, so that its items are not passed on one by one. A wake-up takes longer. */
    static final long FIRST_PAUSE_NANOS = 2_000;

    private static final int MIN_SHORT_WAITS = 4;
    private static final int MAX_SHORT_WAITS = 16;

    private static final int MIN_SKIPS = 4;
    private static final int MAX_SKIPS = 16_384;
    private static final int SUCCESSES_TO_FORGET = 256;

    private final boolean multiProcessor;

    /** Not an AtomicBoolean, whose first compare-and-set allocates. */
    private final AtomicInteger taken = new AtomicInteger();

    // Only estimates, so races on these are harmless.
    private int shortWaits;
    private int successes;
    private int skipsAfterFailure = MIN_SKIPS;
    private int skipsLeft;

    Spinner(int processors) {
        multiProcessor = processors > 1;
    }

    boolean begin() {
        if (!multiProcessor || shortWaits < MIN_SHORT_WAITS) {
            return false;
        }
        if (skipsLeft > 0) {
            skipsLeft--;
            return false;
        }
        return taken.get() == 0 && taken.compareAndSet(0, 1);
    }

    /** Ends a spin that has lasted this long. */
    void end(long nanos) {
        if (nanos >= LIMIT_NANOS) {
            successes = 0;
            skipsLeft = skipsAfterFailure;
            skipsAfterFailure = Math.min(4 * skipsAfterFailure, MAX_SKIPS);
        } else if (successes < SUCCESSES_TO_FORGET && ++successes == SUCCESSES_TO_FORGET) {
            skipsAfterFailure = MIN_SKIPS;
        }
        taken.set(0);
    }

    /** Records the time from when a consumer became idle until its next item arrived. */
    void waited(long nanos) {
        int next = nanos < LIMIT_NANOS ? Math.min(shortWaits + 1, MAX_SHORT_WAITS) : shortWaits / 2;
        if (next != shortWaits) {
            shortWaits = next;
        }
    }
}
