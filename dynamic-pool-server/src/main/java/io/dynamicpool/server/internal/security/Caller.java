package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.spring.internal.endpoint.Names;
import org.springframework.http.HttpStatus;

/** The person behind a request, with the roles that the database has now. */
public record Caller(Accounts.Account account, Actor actor, boolean byToken) {
    /** The request attribute that holds it. */
    public static final String ATTRIBUTE = "caller";

    /** An application in which the caller has no role is treated as if it did not exist. */
    public void require(Role role, String application) {
        Role held = account.roleIn(application);
        if (held == Role.NONE && role != Role.NONE && !application.equals(Accounts.ALL)) {
            throw Refusal.notFound(application);
        }
        if (!held.includes(role)) {
            throw Refusal.of(HttpStatus.FORBIDDEN, "fleet.needs-role", Names.value(role), application);
        }
    }

    /** A token that could make a person's credentials would outlive its expiry and its deletion. */
    public void requireNoToken() {
        if (byToken) {
            throw Refusal.of(HttpStatus.FORBIDDEN, "fleet.not-by-token");
        }
    }
}
