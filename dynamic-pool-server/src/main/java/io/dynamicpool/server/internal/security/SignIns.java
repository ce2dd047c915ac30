package io.dynamicpool.server.internal.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Tokens;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.stereotype.Component;

/** Checks passwords and personal tokens, within the {@link SignInLimits}, and records each failure. */
@Component
public final class SignIns implements AuthenticationManager {
    /** In place of the name in a failed sign-in if no account has it, as it may be a password in the wrong field. */
    private static final String UNKNOWN = "(unknown)";

    private final Accounts accounts;
    private final Tokens tokens;
    private final AuditLog audit;
    private final DaoAuthenticationProvider passwords;
    private final SignInLimits limits = new SignInLimits();

    /** Tries at one account take turns, so that parallel ones cannot all pass the limit before the first has failed. */
    private final List<Object> turns = Stream.generate(Object::new).limit(4).toList();

    private final Cache<String, Boolean> recentScripts = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    /** The password was not looked at. */
    static final class TooManyFailures extends LockedException {
        private static final long serialVersionUID = 1L;

        TooManyFailures() {
            super("Too many failed sign-ins");
        }
    }

    SignIns(Accounts accounts, Tokens tokens, AuditLog audit, PasswordEncoder encoder) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.audit = audit;
        passwords = new DaoAuthenticationProvider(name -> accounts.passwordHash(name)
                .map(hash -> new User(name, hash, List.of()))
                .orElseThrow(() -> new UsernameNotFoundException("No such account")));
        passwords.setPasswordEncoder(encoder);
    }

    @Override
    public Authentication authenticate(Authentication attempt) {
        String address =
                attempt.getDetails() instanceof WebAuthenticationDetails details ? details.getRemoteAddress() : "";
        String secret = String.valueOf(attempt.getCredentials());
        return attempt instanceof PreAuthenticatedAuthenticationToken
                ? byToken(secret, address)
                : byPassword(attempt.getName(), secret, address);
    }

    Authentication byPassword(String typedName, String password, String address) {
        String name = typedName.strip().toLowerCase(Locale.ROOT);
        Actor who = new Actor(Accounts.isLocalName(name) ? name : UNKNOWN, address);
        synchronized (turns.get(Math.floorMod(who.name().hashCode(), turns.size()))) {
            if (!limits.allows(who)) {
                throw new TooManyFailures();
            }
            try {
                // bcrypt reads 72 bytes and no more.
                String checked = password.getBytes(UTF_8).length > Users.LONGEST_PASSWORD_BYTES ? "" : password;
                passwords.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(who.name(), checked));
                limits.countSuccess(who);
                return UsernamePasswordAuthenticationToken.authenticated(who.name(), null, List.of());
            } catch (BadCredentialsException e) {
                limits.countFailure(who);
                recordFailure(accounts.find(who.name()).isPresent() ? who.name() : UNKNOWN, address, "password");
                throw e;
            }
        }
    }

    /** A token cannot be guessed, so the limits only keep the audit log from being flooded. */
    private Authentication byToken(String token, String address) {
        Optional<String> owner = tokens.owner(Tokens.Owner.ACCOUNT, token);
        if (owner.isEmpty()) {
            recordFailureWithinLimits(address, "token");
            throw new BadCredentialsException("No such token");
        }
        return new PreAuthenticatedAuthenticationToken(owner.get(), "", List.of());
    }

    void recordFailureWithinLimits(String address, String method) {
        // Counted apart from passwords, or a script with an old token would lock people at its address out.
        Actor who = new Actor(method, method + " " + address);
        if (limits.allows(who)) {
            limits.countFailure(who);
            recordFailure(UNKNOWN, address, method);
        }
    }

    private void recordFailure(String name, String address, String method) {
        audit.add(new Actor(name, address), AuditLog.Action.SIGN_IN_FAILED, null, method);
    }

    void record(AuditLog.Action action, Authentication user, HttpServletRequest request, String method) {
        audit.add(new Actor(user.getName(), request.getRemoteAddr()), action, null, method);
    }

    /** A script signs in with each request, which is recorded once in ten minutes. */
    void recordScript(Authentication user, HttpServletRequest request) {
        String method = user instanceof PreAuthenticatedAuthenticationToken ? "token" : "basic";
        if (recentScripts.asMap().putIfAbsent(user.getName() + " " + request.getRemoteAddr() + " " + method, true)
                == null) {
            record(AuditLog.Action.SIGN_IN, user, request, method);
        }
    }
}
