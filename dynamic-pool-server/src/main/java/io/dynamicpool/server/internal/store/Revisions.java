package io.dynamicpool.server.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every document that an application has had. */
@Component
@RequiredArgsConstructor
public final class Revisions {
    private static final int PAGE = 100;

    private final JdbcClient jdbc;

    public record Revision(
            long number,
            Instant time,
            String author,
            @Nullable String approver,
            String note,
            long hash) {}

    /** Makes the text the current document, and returns its number. The application must be locked. */
    public long add(Application locked, String text, String author, @Nullable String approver, String note) {
        long number = locked.revision() + 1;
        long hash = SourceStatus.revisionOf(text);
        jdbc.sql(
                        "INSERT INTO revision (application, revision, content, hash, made_at, author, note, approver) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                .params(locked.name(), number, text.getBytes(UTF_8), hash, System.currentTimeMillis(), author, note)
                .param(approver)
                .update();
        jdbc.sql("UPDATE application SET revision = ?, hash = ? WHERE name = ?")
                .params(number, hash, locked.name())
                .update();
        return number;
    }

    /** Revision 0 is the empty text. */
    public String text(String application, long number) {
        return number == 0
                ? ""
                : jdbc.sql("SELECT content FROM revision WHERE application = ? AND revision = ?")
                        .params(application, number)
                        .query((row, _) -> new String(row.getBytes(1), UTF_8))
                        .optional()
                        .orElseThrow(() -> Refusal.notFound(number));
    }

    /** The newest first. */
    public List<Revision> before(String application, long number) {
        return jdbc.sql("SELECT revision, made_at, author, approver, note, hash FROM revision"
                        + " WHERE application = ? AND revision < ? ORDER BY revision DESC LIMIT " + PAGE)
                .params(application, number)
                .query((row, _) -> new Revision(
                        row.getLong(1),
                        Instant.ofEpochMilli(row.getLong(2)),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6)))
                .list();
    }

    /** The latest revision with each of these hashes, for those that have one. */
    public Map<Long, Long> numbersOf(String application, Collection<Long> hashes) {
        return hashes.isEmpty()
                ? Map.of()
                : jdbc
                        .sql(
                                "SELECT hash, MAX(revision) FROM revision WHERE application = :application AND hash IN (:hashes) GROUP BY hash")
                        .param("application", application)
                        .param("hashes", hashes)
                        .query((row, _) -> Map.entry(row.getLong(1), row.getLong(2)))
                        .list()
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
