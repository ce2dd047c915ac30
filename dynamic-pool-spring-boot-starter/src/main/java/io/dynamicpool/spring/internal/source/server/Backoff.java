package io.dynamicpool.spring.internal.source.server;

import java.util.concurrent.ThreadLocalRandom;

/** The pause after failed calls. It has jitter, because all instances lose a server at the same moment. */
public final class Backoff {
    private static final long FIRST_MILLIS = 500;
    private static final long LONGEST_MILLIS = 10_000;

    private int failures;

    /** Counts a failure, and returns the milliseconds to wait. */
    public long afterFailure() {
        failures = Math.min(failures + 1, 16);
        long most = Math.min(LONGEST_MILLIS, FIRST_MILLIS << (failures - 1));
        return ThreadLocalRandom.current().nextLong(most / 2, most + 1);
    }

    /** One failure is no outage: a balancer may have another server. */
    public boolean isOutage() {
        return failures > 1;
    }

    public void reset() {
        failures = 0;
    }
}
