package io.dynamicpool.core.internal.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class PackedCountsTest {
    @Test
    void keepsCountsOfEverySize() {
        for (int bits = 0; bits < 63; bits++) {
            List<Long> below = List.of(0L, (1L << bits) - 1, 1L);
            List<Long> at = List.of(1L << bits, 0L, 200L);

            assertEquals(below, new PackedCounts(below, Long.MAX_VALUE));
            assertEquals(at, new PackedCounts(at, Long.MAX_VALUE));
        }
        assertEquals(List.of(), new PackedCounts(List.of(), 0));
    }

    @Test
    void refusesCountsOutOfRange() {
        assertThrows(IllegalArgumentException.class, () -> new PackedCounts(List.of(-1L), 9));
        assertThrows(IllegalArgumentException.class, () -> new PackedCounts(List.of(10L), 9));
    }
}
