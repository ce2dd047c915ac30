package io.dynamicpool.server.internal.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class FleetTest {
    private static final int SIZE = 10_000;

    private Instant now = Instant.EPOCH;
    private final ServerSettings defaults =
            new Binder(new MapConfigurationPropertySource()).bindOrCreate("dynamic-pool", ServerSettings.class);
    private final Fleet fleet = new Fleet(defaults, () -> now, 2000L * SIZE);

    private boolean report(String application, String id, long number) {
        return fleet.accept(application, SampleReports.report(id, number, SampleReports.orders(10, 1, null)), SIZE);
    }

    private void pass(int seconds) {
        now = now.plusSeconds(seconds);
        fleet.expire(_ -> true);
    }

    @Test
    void aSilentInstanceIsGoneWithin30SecondsAndForgottenLater() {
        report("shop", "one", 1);
        pass(15);
        assertThat(fleet.live("shop")).hasSize(1);

        pass(10);
        assertThat(fleet.all("shop")).extracting(Instance::state).containsExactly(Instance.State.GONE);

        pass(600);
        assertThat(fleet.all("shop")).isEmpty();
    }

    @Test
    void aLateReportDoesNotReplaceANewerOneAndAnIntervalCountsOnce() {
        report("shop", "one", 1);
        report("shop", "one", 3);
        report("shop", "one", 2);

        Instance instance = fleet.find("shop", "one").orElseThrow();
        assertThat(instance.report().number()).isEqualTo(3);
        assertThat(instance.totalsOf("orders").all().completed()).isEqualTo(10);
    }

    @Test
    void aReportCountsWithItsObjectsAndNotOnlyWithItsText() {
        Report.Pool plain = SampleReports.orders(10, 1, null);
        Report.Pool wordy = new Report.Pool(
                "orders",
                plain.entry(),
                "standard",
                "ok",
                List.of(),
                Collections.nCopies(64, "a"),
                plain.now(),
                plain.interval(),
                List.of(),
                null);

        // A String of one letter and its array take 48 bytes.
        assertThat(HeapSize.of(SampleReports.report("one", 1, wordy), SIZE))
                .isGreaterThan(HeapSize.of(SampleReports.report("one", 1, plain), SIZE) + 64 * 48);
    }

    @Test
    void oneApplicationCannotTakeAllTheRoomAndThoseThatEndedAreBounded() {
        assertThat(IntStream.range(0, 5000).filter(i -> report("flood", "i" + i, 1)))
                .hasSize(1000);
        assertThat(report("shop", "one", 1)).isTrue();

        for (int round = 0; round < 5; round++) {
            pass(30);
            for (int i = 0; i < 500; i++) {
                assertThat(report("flood", round + "-" + i, 1)).isTrue();
            }
        }
        assertThat(fleet.all("flood")).hasSize(1500);
    }

    @Test
    void oneApplicationCannotHoldAllTheRequestsThatTheHeapAllows() {
        HeldRequests held = new HeldRequests(1L << 30);

        assertThat(IntStream.range(0, 5000).filter(_ -> held.tryEnter("flood"))).hasSize(2048);
        assertThat(held.tryEnter("shop")).isTrue();
        held.leave("flood");
        assertThat(held.tryEnter("flood")).isTrue();
    }
}
