package io.dynamicpool.it.web;

import static io.dynamicpool.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.core.internal.threads.IdleStacks;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.dev.pools.Application;
import io.dynamicpool.spring.internal.compat.SpringVersions;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JettyTest extends WebServerContract {

    private static final String TOO_SMALL = "core-pool-size: 1, maximum-pool-size: 2";

    @Override
    String server() {
        return "Jetty";
    }

    @Override
    String[] ownProperties() {
        return new String[] {
            "server.jetty.threads.max=15", "server.jetty.threads.acceptors=1", "server.jetty.threads.selectors=1"
        };
    }

    @Override
    protected int sizeFor(int concurrency) {
        // The acceptor, the selector and the reserve.
        return concurrency + 3;
    }

    @Override
    protected int reserve() {
        return 1;
    }

    @Override
    protected Set<Figure> figures() {
        return Set.of(Figure.POOL_SIZE, Figure.ACTIVE, Figure.QUEUE_SIZE);
    }

    /** Its surplus threads stop serving at once, and leave later. */
    @Override
    protected void awaitSettled(int size) {}

    @Test
    void surplusThreadsLeaveAfterTheKeepAlive(@TempDir Path folder) {
        try (Application big = start(
                folder, entry("core-pool-size: 30, maximum-pool-size: 30"), "server.jetty.threads.idle-timeout=1s")) {
            assertThat(big.pool(id()).read(Figure.POOL_SIZE)).hasValue(30);

            assertThat(big.edit(entry("core-pool-size: 6, maximum-pool-size: 6")))
                    .isEmpty();

            patiently()
                    .untilAsserted(() ->
                            assertThat(big.pool(id()).read(Figure.POOL_SIZE)).hasValue(6));
        }
    }

    @Test
    @SuppressWarnings("removal") // Jetty 9 lacks the method that replaces it
    void aThreadThatJettyKeepsInReserveIsIdle() {
        Server server = (Server) SpringVersions.call(app.context(), "getWebServer")
                .flatMap(webServer -> SpringVersions.call(webServer, "getServer"))
                .orElseThrow();
        QueuedThreadPool threads = (QueuedThreadPool) server.getThreadPool();

        patiently().untilAsserted(() -> {
            if (threads.getAvailableReservedThreads() == 0) {
                // This fails, and makes Jetty reserve a thread for the next time.
                threads.tryExecute(() -> {});
            }
            assertThat(threads.getAvailableReservedThreads()).isPositive();
            assertThat(pool().threads())
                    .map(thread -> List.of(thread.getStackTrace()))
                    .allMatch(IdleStacks::isIdle);
        });
    }

    @Test
    void jettysOwnMeterAgreesWithOurs() {
        set("maximum-pool-size: 77");

        assertThat(gauge("jetty.threads.config.max")).isEqualTo(77).isEqualTo(ourMaximum());
    }

    @Test
    void shrinkingBelowItsAcceptorsAndSelectorsIsRefused() {
        assertThat(app.edit(entry(TOO_SMALL))).contains("maximum-pool-size 2 leaves no thread for requests");
    }

    @Test
    void aSizeThatOnlyTheRunningServerCanRefuseDoesNotStopTheNextStart(@TempDir Path folder) {
        start(folder, entry("maximum-pool-size: 24")).close();

        try (Application next = start(folder, entry(TOO_SMALL))) {
            assertThat(next.status().onLastGoodCopy()).isTrue();
            assertThat(next.pool(id()).settings().get(MAXIMUM_POOL_SIZE)).hasValue(24);
        }
    }
}
