package io.dynamicpool.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {

    @ParameterizedTest
    @CsvSource({
        "PT0S, 0",
        "PT2H, 2h",
        "PT90M, 90m",
        "PT1.5S, 1500ms",
        "PT-1.5S, -1500ms",
        "PT0.000007S, 7us",
        "PT0.000000007S, PT0.000000007S",
        "P1000000D, 24000000h",
        "P1000001D, 1000001d"
    })
    void aDurationHasTheLargestUnitThatIsExact(Duration time, String text) {
        assertThat(Text.of(time)).isEqualTo(text);
    }

    @Test
    void aLongTextIsCutBetweenCodePoints() {
        String longest = "😀".repeat(1000);

        assertThat(Text.of(longest)).isEqualTo(longest);
        assertThat(Text.of(longest + "x")).isEqualTo(longest + "...");
    }

    @Test
    void fullWidthCharactersBecomeOrdinaryOnes() {
        assertThat(Text.halfWidth("pool－１：a")).isEqualTo("pool-1:a");
    }
}
