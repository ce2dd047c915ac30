package io.dynamicpool.server.internal.fleet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dynamicpool.server.internal.base.Allowances;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.spring.internal.link.Report;
import io.github.bucket4j.Bucket;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Takes in the reports of instances, which are untrusted: their size, their rate and each value have limits. */
@Component
@RequiredArgsConstructor
public final class Intake {
    private static final int MOST_UPLOADS_PER_APPLICATION = 64;
    private static final int BYTES_PER_SECOND_PER_APPLICATION = 32 << 20;
    private static final int LEAST_CHARGE = 4096;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Fleet fleet;
    private final Questions questions;
    private final JsonMapper json;
    private final Semaphore parsers = new Semaphore(Runtime.getRuntime().availableProcessors(), true);
    private final Cache<String, Allowance> applications =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(10)).build();
    private final Allowances instances = new Allowances(12, Duration.ofMillis(80));

    private record Allowance(Semaphore uploads, Bucket bytes) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Received(Report report, byte[] gzipped) {}

    private record Parsed(Report report, int bytes) {}

    /**
     * Reads a report and adds it to the fleet.
     *
     * @throws Refusal if the report is malformed or past a limit
     */
    public Received receive(String application, InputStream body) throws IOException, InterruptedException {
        Allowance allowance = applications.get(
                application,
                _ -> new Allowance(
                        new Semaphore(MOST_UPLOADS_PER_APPLICATION, true),
                        perSecond(BYTES_PER_SECOND_PER_APPLICATION)));
        requireRoom(allowance.bytes.getAvailableTokens() > 0
                && allowance.uploads.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
        // What cannot be parsed is charged as the largest report.
        int charge = Report.MOST_BYTES;
        try {
            byte[] gzipped = readAtMost(body, Report.MOST_GZIPPED_BYTES);
            Parsed parsed = parse(gzipped);
            charge = Math.max(parsed.bytes, LEAST_CHARGE);
            requireRoom(instances
                    .of(application + "/" + parsed.report.instance().id())
                    .tryConsume(1));
            requireRoom(store(application, parsed));
            return new Received(parsed.report, gzipped);
        } finally {
            allowance.bytes.consumeIgnoringRateLimits(charge);
            allowance.uploads.release();
        }
    }

    /** For a report that another server has accepted. */
    void relayed(String application, byte[] gzipped) {
        store(application, parse(gzipped));
    }

    private boolean store(String application, Parsed parsed) {
        Report report = parsed.report;
        report.details()
                .forEach(detail ->
                        questions.answer(application, report.instance().id(), detail));
        return fleet.accept(application, report, HeapSize.of(report, parsed.bytes));
    }

    private Parsed parse(byte[] gzipped) {
        parsers.acquireUninterruptibly();
        try (InputStream unzipped = new GZIPInputStream(new ByteArrayInputStream(gzipped))) {
            byte[] text = readAtMost(unzipped, Report.MOST_BYTES);
            return new Parsed(
                    Optional.ofNullable(json.readValue(text, Report.class)).orElseThrow(IOException::new), text.length);
        } catch (IOException | JacksonException e) {
            throw Refusal.badRequest("fleet.bad-report");
        } finally {
            parsers.release();
        }
    }

    /**
     * Reads a whole stream.
     *
     * @throws Refusal if there is more
     */
    public static byte[] readAtMost(InputStream in, int limit) throws IOException {
        byte[] bytes = in.readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw Refusal.of(HttpStatus.CONTENT_TOO_LARGE, "fleet.too-large", limit >> 20);
        }
        return bytes;
    }

    private static Bucket perSecond(int tokens) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(tokens).refillGreedy(tokens, Duration.ofSeconds(1)))
                .build();
    }

    private static void requireRoom(boolean hasRoom) {
        if (!hasRoom) {
            throw Refusal.of(HttpStatus.TOO_MANY_REQUESTS, "fleet.too-many-reports");
        }
    }
}
