package io.dynamicpool.spring.internal.source.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.core.source.ConfigSourceException;
import io.dynamicpool.core.source.SourceReporter;
import io.dynamicpool.core.source.SourceState;
import io.dynamicpool.spring.internal.http.BoundedHttp;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The application's document in the fleet server. One daemon thread asks for it, and the server answers when it changes. */
public final class ServerConfigSource implements ConfigSource {
    public static final String PATH = "/link/document";

    /** The longest that the server holds a request. It is below the idle limit of usual proxies. */
    public static final Duration HOLD = Duration.ofSeconds(25);

    private static final Duration TIME_OUT = Duration.ofSeconds(10);
    private static final long SHORTEST_ROUND_MILLIS = 100;

    private final ServerClient client;
    private final SourceReporter reporter = new SourceReporter();
    private final Backoff backoff = new Backoff();
    private final Thread watcher = new Thread(null, this::watch, "dynamic-pool-server-source", 0, false);

    /** The ETag of the last document that was read. */
    private @Nullable String version;

    public ServerConfigSource(ServerClient client) {
        this.client = client;
        watcher.setDaemon(true);
    }

    @Override
    public String description() {
        return name().toString();
    }

    @Override
    public Message name() {
        return client.name();
    }

    @Override
    public void start(Listener listener) {
        reporter.requireUnused();
        try {
            reporter.open(listener, firstState());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ConfigSourceException("Interrupted while waiting for " + description(), e);
        }
        watcher.start();
    }

    private SourceState firstState() throws InterruptedException {
        while (true) {
            try {
                SourceState state = read(false).orElseThrow();
                backoff.reset();
                return state;
            } catch (ServerClient.Failure e) {
                if (e.tokenRefused) {
                    throw new ConfigSourceException("Cannot read " + description() + ": " + e.reason, null);
                }
                backoff.afterFailure();
                if (backoff.isOutage()) {
                    return new SourceState.Outage(e.reason);
                }
            }
        }
    }

    private void watch() {
        long pause = backoff.isOutage() ? backoff.afterFailure() : 0;
        while (!reporter.isClosed()) {
            try {
                Thread.sleep(pause);
                // After an outage the server must answer at once, so that the end of the outage is known.
                read(!backoff.isOutage()).ifPresent(reporter::report);
                backoff.reset();
                pause = SHORTEST_ROUND_MILLIS;
            } catch (ServerClient.Failure e) {
                pause = backoff.afterFailure();
                if (backoff.isOutage()) {
                    reporter.report(new SourceState.Outage(e.reason));
                }
            } catch (InterruptedException e) {
                // Only close() ends the loop, not an interrupt flag that a listener left set.
            }
        }
    }

    /** Empty if the server has held the request, and nothing changed. */
    private Optional<SourceState> read(boolean waitForChange) throws ServerClient.Failure, InterruptedException {
        HttpRequest.Builder request = client.request(PATH);
        if (version != null) {
            // A server that is behind another must not hand out an older revision, so it is always told this one.
            request.header(waitForChange ? "If-None-Match" : "X-Known-Revision", version);
        }
        BoundedHttp.Response response =
                client.send(request, waitForChange ? HOLD.plus(TIME_OUT) : TIME_OUT, MAX_DOCUMENT_BYTES);
        if (response.status() == 304 && waitForChange) {
            if (response.headers().firstValue("Retry-After").isPresent()) {
                // The server has no room to hold the request.
                Thread.sleep(ThreadLocalRandom.current().nextLong(2000, 5000));
            }
            return Optional.empty();
        }
        // The page of a proxy or of a sign-in form is no document.
        version = response.headers()
                .firstValue("X-Revision")
                .filter(tag -> tag.matches("\"\\d+-[0-9a-f]+\""))
                .orElseThrow(() -> new ServerClient.Failure(Message.of("link.not-the-server"), false));
        return Optional.of(SourceState.of(
                response.body().size() == 0 ? null : response.body().toString(UTF_8)));
    }

    @Override
    public void close() {
        reporter.close();
        watcher.interrupt();
        client.release();
    }
}
