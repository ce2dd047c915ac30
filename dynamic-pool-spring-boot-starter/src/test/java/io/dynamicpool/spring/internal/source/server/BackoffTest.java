package io.dynamicpool.spring.internal.source.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackoffTest {
    @Test
    void pausesDoubleUpToTenSecondsAndDifferBetweenInstances() {
        List<Backoff> instances = Stream.generate(Backoff::new).limit(1000).toList();
        LongStream longest = LongStream.concat(
                LongStream.of(500, 1000, 2000, 4000, 8000),
                LongStream.generate(() -> 10_000).limit(100));

        longest.forEach(most -> {
            LongSummaryStatistics pauses =
                    instances.stream().mapToLong(Backoff::afterFailure).summaryStatistics();

            // That none of 1,000 falls into a fifth of the range has a chance below 1e-90.
            assertThat(pauses.getMin()).isBetween(most / 2, most * 6 / 10);
            assertThat(pauses.getMax()).isBetween(most * 9 / 10, most);
        });
    }

    @Test
    void theSecondFailureInARowIsAnOutageAndASuccessEndsIt() {
        Backoff backoff = new Backoff();
        backoff.afterFailure();
        assertThat(backoff.isOutage()).isFalse();
        backoff.afterFailure();
        assertThat(backoff.isOutage()).isTrue();

        backoff.reset();

        assertThat(backoff.afterFailure()).isBetween(250L, 500L);
        assertThat(backoff.isOutage()).isFalse();
    }
}
