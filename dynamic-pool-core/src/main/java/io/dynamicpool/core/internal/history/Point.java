package io.dynamicpool.core.internal.history;

import java.time.Instant;
import java.util.OptionalDouble;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A pool's figures over a few seconds: sizes at the end of the span, and peaks, rates and percentiles of all of it. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Point {
    private final long endMillis;
    private final float[] values;
    private final boolean rejectedOnlyByCaps;

    /** When the span ended. */
    public Instant time() {
        return Instant.ofEpochMilli(endMillis);
    }

    /** Empty if the pool does not give this figure, or, for a percentile, if there were no tasks. */
    @SuppressWarnings("EnumOrdinal") // an EnumMap would box every value
    public OptionalDouble get(Series series) {
        float value = values[series.ordinal()];
        return Float.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Whether tasks were rejected, and each because its name was at {@code max-running}. */
    public boolean rejectedOnlyByCaps() {
        return rejectedOnlyByCaps;
    }
}
