package io.dynamicpool.server.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.server.internal.base.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The table of {@link Change}s. */
@Component
@RequiredArgsConstructor
public final class Changes {
    private static final int PAGE = 50;

    /** Instances keep a published trial's values until its revision reaches them, for at most this long. */
    private static final Duration HANDOVER = Duration.ofSeconds(30);

    private final JdbcClient jdbc;
    private final JsonMapper json;

    public void add(Change change, String text) {
        long time = change.time().toEpochMilli();
        jdbc.sql(
                        "INSERT INTO document_change (id, application, state, content, details, made_at, changed_at) VALUES (?, ?, ?, ?, ?, ?, ?)")
                .params(
                        change.id(),
                        change.application(),
                        change.state().name(),
                        text.getBytes(UTF_8),
                        json.writeValueAsBytes(change),
                        time,
                        time)
                .update();
    }

    /**
     * Replaces a change.
     *
     * @throws Refusal if somebody else has moved it on from the expected state
     */
    public void update(Change.State expected, Change change) {
        int rows = jdbc.sql(
                        "UPDATE document_change SET state = ?, details = ?, changed_at = ? WHERE id = ? AND state = ?")
                .params(
                        change.state().name(),
                        json.writeValueAsBytes(change),
                        System.currentTimeMillis(),
                        change.id(),
                        expected.name())
                .update();
        if (rows == 0) {
            throw Refusal.conflict("fleet.change-closed");
        }
    }

    public Change get(String application, UUID id) {
        return where("application = ? AND id = ?", application, id.toString()).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(id));
    }

    public String text(Change change) {
        return jdbc.sql("SELECT content FROM document_change WHERE id = ?")
                .param(change.id())
                .query((row, _) -> new String(row.getBytes(1), UTF_8))
                .optional()
                .orElseThrow(() -> Refusal.notFound(change.id()));
    }

    /** Those that are still open, and then the latest others. */
    public List<Change> latest(String application) {
        return where(
                "application = ? ORDER BY CASE WHEN state IN ('PROPOSED', 'TRYING') THEN 0 ELSE 1 END, made_at DESC LIMIT "
                        + PAGE,
                application);
    }

    public List<Change> in(String application, Change.State state) {
        return where("application = ? AND state = ?", application, state.name());
    }

    /** The changes that instances may be trying, the latest last. */
    List<Change> onInstances() {
        return Stream.concat(
                        where(
                                "state = 'PUBLISHED' AND changed_at > ? ORDER BY changed_at",
                                System.currentTimeMillis() - HANDOVER.toMillis())
                                .stream(),
                        where("state = 'TRYING'").stream())
                .filter(change -> change.trial() != null)
                .toList();
    }

    private List<Change> where(String condition, Object... values) {
        return jdbc.sql("SELECT details FROM document_change WHERE " + condition)
                .params(values)
                .query((row, _) -> json.readValue(row.getBytes(1), Change.class))
                .list();
    }
}
