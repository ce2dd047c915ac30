package io.dynamicpool.server.internal.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Applications;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.server.internal.store.Tokens;
import io.dynamicpool.server.internal.store.Transactions;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.Objects;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.stereotype.Component;

/** Changes accounts, passwords and roles. */
@Component
@RequiredArgsConstructor
public final class Users {
    static final int LONGEST_PASSWORD_BYTES = 72;
    private static final int SHORTEST_PASSWORD = 12;

    private final Transactions transactions;
    private final Accounts accounts;
    private final Applications applications;
    private final Tokens tokens;
    private final AuditLog audit;
    private final PasswordEncoder encoder;
    private final SignIns signIns;
    private final FindByIndexNameSessionRepository<?> sessions;

    public void create(String name, String password, Actor actor) {
        if (!Accounts.isLocalName(name)) {
            throw Refusal.badRequest("fleet.bad-user-name", name);
        }
        String hash = hash(password);
        transactions.run(Transactions.Scope.ACCOUNTS, () -> {
            accounts.create(name, hash);
            audit.add(actor, AuditLog.Action.USER_CREATED, null, name);
        });
    }

    /** A person from an OpenID Connect provider gets an account with no role at the first sign-in. */
    void welcome(String name) {
        if (accounts.find(name).isEmpty()) {
            transactions.run(Transactions.Scope.ACCOUNTS, () -> {
                accounts.create(name, null);
                audit.add(Actor.SERVER, AuditLog.Action.USER_CREATED, null, name);
            });
        }
    }

    public void changeOwnPassword(Actor actor, String current, String password) {
        try {
            signIns.byPassword(actor.name(), current, actor.address());
        } catch (SignIns.TooManyFailures e) {
            throw Refusal.of(HttpStatus.TOO_MANY_REQUESTS, "fleet.too-many-sign-ins");
        } catch (BadCredentialsException e) {
            throw Refusal.of(HttpStatus.FORBIDDEN, "fleet.wrong-password");
        }
        setPassword(actor.name(), password, actor, () -> {});
    }

    /** Also deletes the account's tokens, as somebody else may have had the old password. */
    public void resetPassword(String name, String password, Actor actor) {
        setPassword(name, password, actor, () -> tokens.deleteAllOf(name));
    }

    private void setPassword(String name, String password, Actor actor, Runnable also) {
        if (!accounts.get(name).local()) {
            throw Refusal.conflict("fleet.no-password", name);
        }
        String hash = hash(password);
        transactions.run(Transactions.Scope.ACCOUNTS, () -> {
            accounts.setPasswordHash(name, hash);
            also.run();
            audit.add(actor, AuditLog.Action.PASSWORD_CHANGED, null, name);
        });
        endSessions(name);
    }

    public void delete(String name, Actor actor) {
        transactions.run(Transactions.Scope.ACCOUNTS, () -> {
            accounts.delete(accounts.get(name).name());
            audit.add(actor, AuditLog.Action.USER_DELETED, null, name);
        });
        endSessions(name);
    }

    public void setRole(String name, String application, Role role, Actor actor) {
        boolean everywhere = application.equals(Accounts.ALL);
        transactions.run(Transactions.Scope.ACCOUNTS, () -> {
            accounts.setRole(
                    accounts.get(name).name(),
                    everywhere ? application : applications.lock(application).name(),
                    role);
            audit.add(
                    actor,
                    AuditLog.Action.ROLE_CHANGED,
                    everywhere ? null : application,
                    name + ": " + Names.value(role));
        });
    }

    private String hash(String password) {
        if (password.length() < SHORTEST_PASSWORD || password.getBytes(UTF_8).length > LONGEST_PASSWORD_BYTES) {
            throw Refusal.badRequest("fleet.bad-password", SHORTEST_PASSWORD, LONGEST_PASSWORD_BYTES);
        }
        return Objects.requireNonNull(encoder.encode(password));
    }

    private void endSessions(String name) {
        sessions.findByPrincipalName(name).keySet().forEach(sessions::deleteById);
    }
}
