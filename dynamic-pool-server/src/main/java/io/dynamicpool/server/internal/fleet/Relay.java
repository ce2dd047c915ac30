package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.server.internal.store.Servers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Passes reports and questions to the other servers through the database, in batches, so that each has the whole fleet
 * in memory whichever one a request reaches. A server that is alone writes nothing. A lost batch does no harm, as
 * instances report again.
 */
@Component
@RequiredArgsConstructor
public final class Relay {
    private static final int MOST_WAITING_BYTES = 16 << 20;
    private static final int BATCH_BYTES = 1 << 20;
    private static final Duration KEPT = Duration.ofSeconds(10);

    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final Servers servers;
    private final Intake intake;
    private final Questions questions;
    private final Queue<Item> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waitingBytes = new AtomicInteger();

    /** The last batch that was read from each server. */
    private final Map<String, Long> read = new HashMap<>();

    private long written;

    /** Has a report or a question. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Item(String application, byte @Nullable [] report, Questions.@Nullable Asked asked) {
        int size() {
            return 1000 + (report == null ? 0 : report.length);
        }
    }

    public void pass(String application, byte[] gzippedReport) {
        add(new Item(application, gzippedReport, null));
    }

    public void pass(Questions.Asked asked) {
        add(new Item(asked.application(), null, asked));
    }

    private void add(Item item) {
        if (!servers.others().isEmpty() && servers.reachesDatabase() && waitingBytes.get() < MOST_WAITING_BYTES) {
            waitingBytes.addAndGet(item.size());
            waiting.add(item);
        }
    }

    /** Used by one thread. */
    public void write() {
        while (!waiting.isEmpty()) {
            List<Item> batch = new ArrayList<>();
            int bytes = 0;
            for (Item item; bytes < BATCH_BYTES && (item = waiting.poll()) != null; bytes += item.size()) {
                waitingBytes.addAndGet(-item.size());
                batch.add(item);
            }
            jdbc.sql("INSERT INTO relay_batch (server_id, batch, made_at, content) VALUES (?, ?, ?, ?)")
                    .params(servers.ownId, ++written, System.currentTimeMillis(), json.writeValueAsBytes(batch))
                    .update();
            if (bytes < BATCH_BYTES) {
                return;
            }
        }
    }

    /** Used by one thread. */
    public void read() {
        List<String> others = servers.others();
        read.keySet().retainAll(others);
        for (String server : others) {
            List<Map.Entry<Long, byte[]>> batches = jdbc.sql(
                            "SELECT batch, content FROM relay_batch WHERE server_id = ? AND batch > ? ORDER BY batch LIMIT 16")
                    .params(server, read.getOrDefault(server, 0L))
                    .query((row, _) -> Map.entry(row.getLong(1), row.getBytes(2)))
                    .list();
            for (Map.Entry<Long, byte[]> batch : batches) {
                read.put(server, batch.getKey());
                Stream.of(json.readValue(batch.getValue(), Item[].class)).forEach(this::take);
            }
        }
    }

    private void take(Item item) {
        if (item.report != null) {
            intake.relayed(item.application, item.report);
        } else if (item.asked != null) {
            questions.ask(item.asked);
        }
    }

    public void deleteOld() {
        jdbc.sql("DELETE FROM relay_batch WHERE made_at < ?")
                .param(System.currentTimeMillis() - KEPT.toMillis())
                .update();
    }
}
