package io.dynamicpool.server.internal.store;

import io.dynamicpool.server.internal.base.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.security.crypto.keygen.StringKeyGenerator;
import org.springframework.stereotype.Component;

/** The tokens of applications and of people. A token has 256 random bits, so a fast hash is enough to store it. */
@Component
@RequiredArgsConstructor
public final class Tokens {
    private static final int MOST_PER_OWNER = 20;
    private static final int LONGEST_DAYS = 3650;

    private final JdbcClient jdbc;
    private final StringKeyGenerator secrets =
            new Base64StringKeyGenerator(Base64.getUrlEncoder().withoutPadding(), 32);

    /** Whose token it is. The prefix tells the two kinds apart for people and for secret scanners. */
    @RequiredArgsConstructor
    public enum Owner {
        APPLICATION("application", "dpa_", Transactions.Scope.ANYTHING),
        ACCOUNT("account", "dpu_", Transactions.Scope.ACCOUNTS);

        private final String column;
        private final String prefix;
        public final Transactions.Scope scope;
    }

    public record Token(
            String id,
            String label,
            Instant created,
            @Nullable Instant expires) {}

    /** The only place where the token itself appears. */
    public record Created(String id, String token) {
        @Override
        public String toString() {
            return id;
        }
    }

    /**
     * Makes a new token.
     *
     * @param days null if it does not expire
     */
    public Created create(Owner kind, String owner, String label, @Nullable Integer days) {
        if (days != null && (days < 1 || days > LONGEST_DAYS)) {
            throw Refusal.badRequest("fleet.bad-days", LONGEST_DAYS);
        }
        if (of(kind, owner).size() >= MOST_PER_OWNER) {
            throw Refusal.conflict("fleet.too-many-tokens", MOST_PER_OWNER);
        }
        Created created = new Created(UUID.randomUUID().toString(), kind.prefix + secrets.generateKey());
        long now = System.currentTimeMillis();
        jdbc.sql("INSERT INTO token (id, hash, " + kind.column
                        + ", label, made_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)")
                .params(created.id, hash(created.token), owner, label, now)
                .param(days == null ? null : now + Duration.ofDays(days).toMillis())
                .update();
        return created;
    }

    public List<Token> of(Owner kind, String owner) {
        return jdbc.sql("SELECT id, label, made_at, expires_at FROM token WHERE " + kind.column
                        + " = ? ORDER BY made_at")
                .param(owner)
                .query((row, _) -> new Token(
                        row.getString(1),
                        row.getString(2),
                        Instant.ofEpochMilli(row.getLong(3)),
                        row.getObject(4) == null ? null : Instant.ofEpochMilli(row.getLong(4))))
                .list();
    }

    public void delete(Owner kind, String owner, UUID id) {
        if (jdbc.sql("DELETE FROM token WHERE id = ? AND " + kind.column + " = ?")
                        .params(id.toString(), owner)
                        .update()
                == 0) {
            throw Refusal.notFound(id);
        }
    }

    public void deleteAllOf(String account) {
        jdbc.sql("DELETE FROM token WHERE account = ?").param(account).update();
    }

    /** Empty if the token is unknown, has expired, or is of the other kind. */
    public Optional<String> owner(Owner kind, String token) {
        return jdbc.sql("SELECT " + kind.column + " FROM token WHERE hash = ? AND " + kind.column
                        + " IS NOT NULL AND (expires_at IS NULL OR expires_at > ?)")
                .params(hash(token), System.currentTimeMillis())
                .query((row, _) -> row.getString(1))
                .optional();
    }

    Map<String, String> applicationsByHash() {
        return jdbc
                .sql("SELECT hash, application FROM token WHERE application IS NOT NULL")
                .query((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static String hash(String token) {
        return Sha512DigestUtils.shaHex(token).substring(0, 64);
    }
}
