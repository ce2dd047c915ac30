package io.dynamicpool.spring.internal.watch;

import io.dynamicpool.core.internal.meter.PrometheusHistograms;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.spring.internal.compat.SpringVersions;
import io.dynamicpool.spring.internal.document.Monitor.CollectType;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import lombok.RequiredArgsConstructor;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** Adds the pools' histograms to this context's own Prometheus registries; a parent's may have them already. */
@RequiredArgsConstructor
final class HistogramExport implements SmartInitializingSingleton, MeterSwitch, AutoCloseable {

    private final PoolRegistry pools;
    private final ListableBeanFactory beans;
    private final List<PrometheusHistograms> exported = new CopyOnWriteArrayList<>();

    @Override
    public void afterSingletonsInstantiated() {
        for (MeterRegistry meters : beans.getBeansOfType(MeterRegistry.class).values()) {
            // Micrometer 1.13 moved its Prometheus registry to another package.
            SpringVersions.call(meters, "getPrometheusRegistry")
                    .ifPresent(client -> exported.add(new PrometheusHistograms(pools, meters, client)));
        }
    }

    @Override
    public void follow(Set<CollectType> types) {
        for (PrometheusHistograms histograms : exported) {
            histograms.setAlwaysFine(types.contains(CollectType.FINE_HISTOGRAMS));
        }
    }

    @Override
    public void close() {
        exported.forEach(PrometheusHistograms::close);
    }
}
