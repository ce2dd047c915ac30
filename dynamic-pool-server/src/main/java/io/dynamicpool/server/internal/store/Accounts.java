package io.dynamicpool.server.internal.store;

import io.dynamicpool.server.internal.base.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The people who may sign in, and their roles. */
@Component
@RequiredArgsConstructor
public final class Accounts {
    /** In place of an application's name, for a role in all of them. */
    public static final String ALL = "*";

    private final JdbcClient jdbc;

    /**
     * One person.
     *
     * @param local whether it signs in with a password. The name of any other is its provider's, a colon and its name there.
     * @param roles by application
     */
    public record Account(String name, boolean local, Map<String, Role> roles) {
        public Role roleIn(String application) {
            return Collections.max(
                    List.of(roles.getOrDefault(application, Role.NONE), roles.getOrDefault(ALL, Role.NONE)));
        }
    }

    /** No spaces, as MySQL ignores them at the end. */
    public static boolean isName(String text) {
        return text.matches("[\\p{L}\\p{N}\\p{Punct}]{1,255}") && text.length() <= 255;
    }

    public static boolean isLocalName(String text) {
        return text.matches("[a-z0-9][a-z0-9_.@-]{0,99}");
    }

    public List<Account> all() {
        return where("");
    }

    public Optional<Account> find(String name) {
        return isName(name) ? where("WHERE a.name = ?", name).stream().findFirst() : Optional.empty();
    }

    public Account get(String name) {
        return find(name).orElseThrow(() -> Refusal.notFound(name));
    }

    private List<Account> where(String condition, Object... values) {
        Map<String, Account> accounts = new TreeMap<>();
        jdbc.sql("SELECT a.name, a.password_hash, r.application, r.role_name FROM account a"
                        + " LEFT JOIN account_role r ON r.account = a.name " + condition)
                .params(values)
                .query((RowCallbackHandler) row -> {
                    boolean local = row.getString(2) != null;
                    Account account = accounts.computeIfAbsent(
                            row.getString(1), name -> new Account(name, local, new TreeMap<>()));
                    if (row.getString(3) != null) {
                        account.roles.put(row.getString(3), Role.valueOf(row.getString(4)));
                    }
                });
        return List.copyOf(accounts.values());
    }

    public Optional<String> passwordHash(String name) {
        return !isLocalName(name)
                ? Optional.empty()
                : jdbc.sql("SELECT password_hash FROM account WHERE name = ? AND password_hash IS NOT NULL")
                        .param(name)
                        .query((row, _) -> row.getString(1))
                        .optional();
    }

    public void create(String name, @Nullable String passwordHash) {
        try {
            jdbc.sql("INSERT INTO account (name, password_hash) VALUES (?, ?)")
                    .param(name)
                    .param(passwordHash)
                    .update();
        } catch (DuplicateKeyException e) {
            throw Refusal.conflict("fleet.exists", name);
        }
    }

    public void setPasswordHash(String name, String hash) {
        jdbc.sql("UPDATE account SET password_hash = ? WHERE name = ?")
                .params(hash, name)
                .update();
    }

    public void delete(String name) {
        keepingAnAdministrator(
                () -> jdbc.sql("DELETE FROM account WHERE name = ?").param(name).update());
    }

    public void setRole(String name, String application, Role role) {
        keepingAnAdministrator(() -> {
            jdbc.sql("DELETE FROM account_role WHERE account = ? AND application = ?")
                    .params(name, application)
                    .update();
            if (role != Role.NONE) {
                jdbc.sql("INSERT INTO account_role (account, application, role_name) VALUES (?, ?, ?)")
                        .params(name, application, role.name())
                        .update();
            }
        });
    }

    /** Needs a transaction. The lock keeps two administrators from removing each other. */
    private void keepingAnAdministrator(Runnable change) {
        String administrators =
                "SELECT account FROM account_role WHERE application = '*' AND role_name = 'ADMINISTRATOR' ORDER BY account FOR UPDATE";
        jdbc.sql(administrators).query().singleColumn();
        change.run();
        if (jdbc.sql(administrators).query().singleColumn().isEmpty()) {
            throw Refusal.conflict("fleet.last-administrator");
        }
    }
}
