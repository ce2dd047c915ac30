package io.dynamicpool.server.internal.store;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.time.Instant;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every change and sign-in. An entry is written in the transaction of its change, and is never altered. */
@Component
@RequiredArgsConstructor
public final class AuditLog {
    private static final int PAGE = 100;

    private final JdbcClient jdbc;

    public enum Action {
        SIGN_IN,
        SIGN_IN_FAILED,
        SIGN_OUT,
        USER_CREATED,
        USER_DELETED,
        PASSWORD_CHANGED,
        ROLE_CHANGED,
        TOKEN_CREATED,
        TOKEN_DELETED,
        APPLICATION_CREATED,
        APPLICATION_CHANGED,
        APPLICATION_DELETED,
        PUBLISHED,
        PROPOSED,
        APPROVED,
        REJECTED,
        TRIAL_STARTED,
        TAKEN_BACK
    }

    public record Entry(
            long id,
            Instant time,
            String user,
            String address,
            String action,
            @Nullable String application,
            String detail) {}

    public void add(Actor actor, Action action, @Nullable String application, String detail) {
        jdbc.sql(
                        "INSERT INTO audit_entry (made_at, account, address, action, detail, application) VALUES (?, ?, ?, ?, ?, ?)")
                .params(
                        System.currentTimeMillis(),
                        line(actor.name(), 255),
                        line(actor.address(), 100),
                        Names.value(action),
                        line(detail, 2000))
                .param(application)
                .update();
    }

    private static String line(String text, int length) {
        String line = Text.of(text).strip();
        return line.substring(0, Math.min(line.length(), length));
    }

    /** The newest first. With no application, the entries of all applications and of none. */
    public List<Entry> before(@Nullable String application, long id) {
        return jdbc.sql(
                        "SELECT id, made_at, account, address, action, application, detail FROM audit_entry WHERE id < :id"
                                + (application == null ? "" : " AND application = :application")
                                + " ORDER BY id DESC LIMIT " + PAGE)
                .param("id", id)
                .param("application", application)
                .query((row, _) -> new Entry(
                        row.getLong(1),
                        Instant.ofEpochMilli(row.getLong(2)),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7)))
                .list();
    }
}
