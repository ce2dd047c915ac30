package io.dynamicpool.server.internal.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetPoolTest {
    private static FleetPool of(Stream<Report.Pool> pools) {
        List<Instance> instances = new ArrayList<>();
        pools.forEach(pool -> instances.add(
                Instance.of(SampleReports.report("i" + instances.size(), 1, pool), 0, Instant.EPOCH, null)));
        return FleetPool.of(instances, "orders").orElseThrow();
    }

    @Test
    void percentilesAreOfAllTasksAndTheSlowInstanceStandsOut() {
        FleetPool pool = of(Stream.of(
                SampleReports.orders(490, 10, null),
                SampleReports.orders(490, 10, null),
                SampleReports.orders(20, 900, null)));

        // The mean of the instances' percentiles would be 307 for each.
        assertThat(pool.recent().get("waitP90").doubleValue()).isCloseTo(10, within(0.4));
        assertThat(pool.recent().get("waitP99").doubleValue()).isCloseTo(900, within(30.0));
        assertThat(pool.recent()).containsEntry("completed", 1000L);
        assertThat(pool.now()).containsEntry("active", 6L).containsEntry("longestWait", 900L);
        assertThat(Outlier.of(pool).map(Outlier::instance)).contains("i2");
        assertThat(Outlier.of(of(Stream.of(SampleReports.orders(9, 1, null), SampleReports.orders(9, 8, null)))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            too-small:10 too-small:30 too-small:20 about-right,          too-small,       20
            too-small:10 about-right about-right about-right about-right, about-right,
            too-small:10 too-small:10 too-small:10 downstream,           downstream,
            too-large:2 too-large:6 too-large:4,                         too-large,       6
            too-large:2 too-large:2 about-right,                         about-right,
            too-large:2 too-large:2 too-little-data,                     too-little-data,
            """)
    void adviceGrowsForAQuarterAndShrinksOnlyForAll(String opinions, String verdict, String size) {
        FleetPool pool = of(Stream.of(opinions.split(" ", -1))
                .map(each -> each.split(":", -1))
                .map(each -> SampleReports.orders(
                        1,
                        1,
                        new Report.Suggestion(
                                each[0], each.length == 1 ? Map.of() : Map.of("core-pool-size", each[1])))));

        FleetAdvice advice = FleetAdvice.of(pool, Locale.ENGLISH).orElseThrow();

        assertThat(advice.verdict()).isEqualTo(verdict);
        assertThat(advice.suggested().get("core-pool-size")).isEqualTo(size);
    }
}
