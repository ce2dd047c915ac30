package io.dynamicpool.server.internal.start;

import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.change.Publisher;
import io.dynamicpool.server.internal.change.Trials;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.FleetHistory;
import io.dynamicpool.server.internal.fleet.NoticeGroups;
import io.dynamicpool.server.internal.fleet.Relay;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Servers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The server's periodic work. Each job has a thread, so one that waits for the database or Nacos holds up no other. */
@Slf4j
@Component
@RequiredArgsConstructor
final class BackgroundJobs implements SmartLifecycle {
    private static final Duration QUICK = Duration.ofMillis(250);
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final ServerSettings settings;
    private final Servers servers;
    private final Catalog catalog;
    private final Fleet fleet;
    private final Relay relay;
    private final FleetHistory history;
    private final NoticeGroups notices;
    private final Trials trials;
    private final Publisher publisher;
    private final List<Thread> threads = new ArrayList<>();

    /** Ends the pauses. An interrupt would close H2's file. */
    private final CountDownLatch stopped = new CountDownLatch(1);

    @Override
    public void start() {
        servers.beat();
        catalog.refresh();
        every(SECOND, "heartbeat", servers::beat);
        every(QUICK, "catalog", catalog::refresh);
        every(QUICK, "relay-out", relay::write);
        every(QUICK, "relay-in", relay::read);
        every(
                SECOND,
                "expiry",
                () -> fleet.expire(name -> catalog.application(name).isPresent()));
        every(settings.reportInterval(), "trials", trials::round);
        every(settings.reportInterval().multipliedBy(2), "history", onOldest(history::record));
        every(SECOND, "nacos", onOldest(publisher::followNacos));
        every(Duration.ofSeconds(10), "clean-up", onOldest(() -> {
            relay.deleteOld();
            notices.deleteOld();
        }));
    }

    private Runnable onOldest(Runnable job) {
        return () -> {
            if (servers.isOldest()) {
                job.run();
            }
        };
    }

    private void every(Duration pause, String name, Runnable job) {
        threads.add(Thread.ofPlatform().daemon().name("server-" + name).start(() -> repeat(pause, name, job)));
    }

    /** A failure that lasts is logged once. */
    private void repeat(Duration pause, String name, Runnable job) {
        boolean failing = false;
        try {
            while (!stopped.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    job.run();
                    if (failing) {
                        log.info("The job {} works again", name);
                    }
                    failing = false;
                } catch (RuntimeException | Error e) {
                    if (!failing) {
                        log.warn("The job {} failed, and is tried until it works", name, e);
                    }
                    failing = true;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stop() {
        stopped.countDown();
        Instant deadline = Instant.now().plusSeconds(5);
        try {
            for (Thread thread : threads) {
                thread.join(Duration.between(Instant.now(), deadline));
            }
            if (servers.reachesDatabase()) {
                servers.leave();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return !threads.isEmpty() && stopped.getCount() > 0;
    }

    /** Before the web server starts, and after it stops. */
    @Override
    public int getPhase() {
        return 0;
    }
}
