package io.dynamicpool.server.internal.store;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The servers that share the database. Each writes a heartbeat, and the oldest does the work that only one should do. */
@Component
@RequiredArgsConstructor
public final class Servers {
    private static final Duration SILENCE = Duration.ofSeconds(10);

    public final String ownId = UUID.randomUUID().toString();
    private final JdbcClient jdbc;
    private final long startedAt = System.currentTimeMillis();
    private volatile List<String> alive = List.of();
    private volatile long lastBeat;

    public synchronized void beat() {
        long now = System.currentTimeMillis();
        if (jdbc.sql("UPDATE fleet_server SET seen_at = ? WHERE id = ?")
                        .params(now, ownId)
                        .update()
                == 0) {
            jdbc.sql("DELETE FROM fleet_server WHERE seen_at < ?")
                    .param(now - SILENCE.toMillis())
                    .update();
            jdbc.sql("INSERT INTO fleet_server (id, started_at, seen_at) VALUES (?, ?, ?)")
                    .params(ownId, startedAt, now)
                    .update();
        }
        alive = jdbc.sql("SELECT id FROM fleet_server WHERE seen_at >= ? ORDER BY started_at, id")
                .param(now - SILENCE.toMillis())
                .query((row, _) -> row.getString(1))
                .list();
        lastBeat = now;
    }

    /** So that the others need not wait for this server's silence. */
    public void leave() {
        jdbc.sql("DELETE FROM fleet_server WHERE id = ?").param(ownId).update();
    }

    /** Whether the database has answered in the last seconds. Asks nobody. */
    public boolean reachesDatabase() {
        return System.currentTimeMillis() - lastBeat < SILENCE.toMillis() / 2;
    }

    public List<String> others() {
        return alive.stream().filter(id -> !id.equals(ownId)).toList();
    }

    public boolean isAlive(@Nullable String id) {
        return alive.stream().anyMatch(each -> each.equals(id));
    }

    public boolean isOldest() {
        return reachesDatabase() && alive.indexOf(ownId) == 0;
    }

    public Duration uptime() {
        return Duration.ofMillis(System.currentTimeMillis() - startedAt);
    }
}
