package io.dynamicpool.core.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpinnerTest {

    private static final long SHORT = 1_000;

    /** The number of spins in this many waits, each of which ends soon if the consumer parks. */
    private static int spins(Spinner spinner, int waits, long nanosOfASpin) {
        int spins = 0;
        for (int i = 0; i < waits; i++) {
            boolean spun = spinner.begin();
            if (spun) {
                spins++;
                spinner.end(nanosOfASpin);
            }
            spinner.waited(spun ? nanosOfASpin : SHORT);
        }
        return spins;
    }

    @Test
    void spinsThatDelayTheirItemsBecomeRarerThanOneInAThousand() {
        assertThat(spins(new Spinner(2), 100_000, Spinner.LIMIT_NANOS)).isBetween(1, 20);
    }

    @Test
    void spinningResumesOnceItPaysAgain() {
        Spinner spinner = new Spinner(2);
        spins(spinner, 100_000, Spinner.LIMIT_NANOS);
        spins(spinner, 20_000, SHORT);

        assertThat(spins(spinner, 1, Spinner.LIMIT_NANOS)).isEqualTo(1);
        assertThat(spins(spinner, 1_000, SHORT)).isGreaterThan(990);
    }

    @Test
    void nothingSpinsOnOneProcessor() {
        assertThat(spins(new Spinner(1), 1_000, SHORT)).isZero();
    }
}
