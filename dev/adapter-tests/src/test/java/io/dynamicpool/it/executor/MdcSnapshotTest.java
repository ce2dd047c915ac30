package io.dynamicpool.it.executor;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.util.LogbackMDCAdapter;
import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** Runs on the Logback of each line of Boot. */
class MdcSnapshotTest {
    @Test
    void anAppenderThatWritesToAnEventsMdcReachesNoQueuedTask() throws Exception {
        DynamicThreadPoolExecutor pool = DynamicThreadPoolExecutor.builder("one")
                .corePoolSize(1)
                .maximumPoolSize(1)
                .build();
        CompletableFuture<Boolean> go = new CompletableFuture<>();
        try {
            pool.execute(go::join);
            MDC.put("request", "1");
            Future<Map<String, String>> seen = pool.submit(MDC::getCopyOfContextMap);
            try {
                ((LogbackMDCAdapter) MDC.getMDCAdapter()).getPropertyMap().put("user", "later");
            } catch (UnsupportedOperationException e) {
                // Only Logback 1.2 allows it.
            }
            go.complete(true);

            assertThat(seen.get()).isEqualTo(Map.of("request", "1"));
        } finally {
            MDC.clear();
            go.complete(true);
            pool.shutdownNow();
        }
    }
}
