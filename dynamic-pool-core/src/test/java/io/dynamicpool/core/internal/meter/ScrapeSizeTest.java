package io.dynamicpool.core.internal.meter;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.core.internal.registry.PoolConfiguration;
import io.dynamicpool.core.internal.registry.PoolDocument;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.internal.watch.Rig;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.StatedSettings;
import io.micrometer.prometheus.PrometheusConfig;
import io.micrometer.prometheus.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScrapeSizeTest {

    @RegisterExtension
    final Rig rig = new Rig();

    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final PoolMeters meters = new PoolMeters(rig.registry, "shop");
    private final PrometheusHistograms histograms =
            new PrometheusHistograms(rig.registry, prometheus, prometheus.getPrometheusRegistry());

    /** Each has run a task. */
    private void createPools(int count) throws Exception {
        List<PoolEntry> entries = IntStream.range(0, count)
                .mapToObj(i -> new PoolEntry("pool-" + i, StatedSettings.NONE))
                .toList();
        rig.registry.apply(
                new PoolConfiguration(PoolDocument.EMPTY, new PoolDocument(StatedSettings.NONE, entries)),
                Message.literal("the test"));
        meters.bindTo(prometheus);
        for (PoolEntry entry : entries) {
            rig.registry.executor(entry.id()).orElseThrow().submit(() -> {}).get();
        }
    }

    /** The series of one pool, without their values. */
    private List<String> series() {
        return prometheus
                .scrape()
                .lines()
                .filter(line -> line.contains("\"pool-7\""))
                .map(line -> line.substring(0, line.lastIndexOf(' ')))
                .toList();
    }

    @Test
    void twoThousandPoolsTakeAtMostEightMegabytes() throws Exception {
        createPools(2_000);

        assertThat(series()).hasSize(36);
        assertThat(prometheus.scrape().length()).isLessThanOrEqualTo(8_000_000);

        histograms.setAlwaysFine(true);
        assertThat(series()).hasSize(68);
        assertThat(prometheus.scrape().length()).isBetween(16_000_000, 16_500_000);
    }

    @Test
    void aboveFiveHundredPoolsOnlyBucketsAreLeftOut() throws Exception {
        createPools(500);
        List<String> fine = new ArrayList<>(series());
        assertThat(fine).hasSize(68);

        rig.executor("one-more", 1, 1);
        List<String> coarse = series();

        assertThat(fine).containsAll(coarse);
        assertThat(coarse)
                .filteredOn(name -> name.contains("task_wait_duration_seconds_bucket"))
                .map(name -> name.replaceFirst(".*le=\"(.*)\".*", "$1"))
                .containsExactly("0.025", "0.5", "10.0", "+Inf");
        fine.removeAll(coarse);
        assertThat(fine).allMatch(name -> name.contains("_bucket{"));
    }
}
