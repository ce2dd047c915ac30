package io.dynamicpool.spring.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.spring.internal.beans.PoolLifecycle;
import io.dynamicpool.spring.internal.compat.ContextClosing;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.source.server.Backoff;
import io.dynamicpool.spring.internal.source.server.ServerClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;

/** Reports to the fleet server on one daemon thread, and follows its replies. Nothing else waits for it. */
@Slf4j
@RequiredArgsConstructor
final class ServerLink implements SmartLifecycle, ApplicationListener<ContextRefreshedEvent> {
    private static final Duration TIME_OUT = Duration.ofSeconds(10);
    private static final Duration LAST_REPORT_TIME_OUT = Duration.ofSeconds(1);
    private static final long SHORTEST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 600_000;

    /** Escapes can double a document's size. */
    private static final int LONGEST_REPLY = 3 * ConfigSource.MAX_DOCUMENT_BYTES;

    private final ContextClosing closing;
    private final ServerClient client;
    private final ReportFactory reports;
    private final HeldNotices notices;
    private final TrialOverrides trial;
    private final Backoff backoff = new Backoff();
    private final Thread thread = new Thread(null, this::run, "dynamic-pool-server-link", 0, false);

    /** Ends the pauses. An interrupt would also reach a framework's code that a trial calls. */
    private final CountDownLatch closed = new CountDownLatch(1);

    private List<Reply.Question> questions = List.of();
    private @Nullable Message lastFailure;
    private volatile boolean running;

    @Override
    public void start() {
        running = true;
    }

    /** Waits for this event, because only then are the instance's port and its document settled. */
    @Override
    public synchronized void onApplicationEvent(ContextRefreshedEvent event) {
        if (running && thread.getState() == Thread.State.NEW) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void run() {
        try {
            long pause;
            do {
                pause = exchange();
            } while (!closed.await(pause, TimeUnit.MILLISECONDS));
            notices.stopGrouping();
            if (!backoff.isOutage()) {
                send(reports.last(), LAST_REPORT_TIME_OUT);
            }
        } catch (InterruptedException | ServerClient.Failure | IOException e) {
            log.debug("The server was not told that this instance stops", e);
        } finally {
            notices.stopGrouping();
            client.release();
        }
    }

    /** Returns the milliseconds until the next report. */
    private long exchange() throws InterruptedException {
        try {
            List<Reply.Question> answered = questions;
            // If the answers make the report fail, the next one goes without them.
            questions = List.of();
            Reply reply = send(reports.create(notices, trial.state(), answered), TIME_OUT);
            if (lastFailure != null) {
                log.info("Reporting to {} again", client.name());
            }
            lastFailure = null;
            backoff.reset();
            notices.follow(reply);
            trial.follow(reply.trial());
            questions = reply.questions();
            // The jitter spreads the reports of instances that started together.
            long interval = (long)
                    (reply.interval().toMillis() * ThreadLocalRandom.current().nextDouble(0.9, 1.1));
            return answered.containsAll(questions)
                    ? Math.max(SHORTEST_PAUSE_MILLIS, Math.min(interval, LONGEST_PAUSE_MILLIS))
                    : SHORTEST_PAUSE_MILLIS;
        } catch (ServerClient.Failure e) {
            return failed(e.reason);
        } catch (IOException | RuntimeException | Error e) {
            return failed(Message.literal(e));
        }
    }

    private long failed(Message reason) {
        long pause = backoff.afterFailure();
        if (backoff.isOutage()) {
            notices.stopGrouping();
            if (!reason.equals(lastFailure)) {
                log.warn("Cannot report to {}, and it is tried until that works: {}", client.name(), reason);
            }
            lastFailure = reason;
        }
        return pause;
    }

    private Reply send(Report report, Duration timeOut) throws IOException, ServerClient.Failure, InterruptedException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(body)) {
            zip.write(Json.write(report).getBytes(UTF_8));
        }
        HttpRequest.Builder request = client.request(Report.PATH)
                .header("Content-Type", "application/gzip")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()));
        return Reply.read(client.send(request, timeOut, LONGEST_REPLY).body().toString(UTF_8))
                .orElseThrow(() -> new ServerClient.Failure(Message.of("link.not-the-server"), false));
    }

    /** Stops only on close, as monitoring does. Waits a moment for the last report, unless the server is down. */
    @Override
    public void stop() {
        if (closing.hasBegun()) {
            closed.countDown();
            notices.stopGrouping();
            try {
                thread.join(LAST_REPORT_TIME_OUT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            running = false;
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** The phase of monitoring, on which it depends: it stops after the drain, and before the channels close. */
    @Override
    public int getPhase() {
        return PoolLifecycle.AROUND_PHASE;
    }
}
