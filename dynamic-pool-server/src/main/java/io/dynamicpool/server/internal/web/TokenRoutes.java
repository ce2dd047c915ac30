package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.security.Caller;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.server.internal.store.Tokens;
import io.dynamicpool.server.internal.store.Transactions;
import java.util.List;
import java.util.UUID;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The tokens of an application's instances, and a person's own. Several can be valid at once, so one is replaced without a gap. */
@RestController
@RequestMapping("/api")
@RequiredArgsConstructor
final class TokenRoutes {
    private final Transactions transactions;
    private final Tokens tokens;
    private final AuditLog audit;

    record NewToken(@Nullable String label, @Nullable Integer days) {}

    @GetMapping("/applications/{application}/tokens")
    @Requires(Role.ADMINISTRATOR)
    List<Tokens.Token> ofApplication(@RequestAttribute Application application) {
        return tokens.of(Tokens.Owner.APPLICATION, application.name());
    }

    @PostMapping("/applications/{application}/tokens")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.CREATED)
    Tokens.Created createForApplication(
            @RequestAttribute Application application, @RequestBody NewToken body, @RequestAttribute Caller caller) {
        if (body.days != null) {
            // Instances would stop starting on a day that nobody remembers.
            throw Refusal.badRequest("fleet.bad-parameter", "days");
        }
        return create(Tokens.Owner.APPLICATION, application.name(), body, caller);
    }

    @DeleteMapping("/applications/{application}/tokens/{id}")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteOfApplication(
            @RequestAttribute Application application, @PathVariable UUID id, @RequestAttribute Caller caller) {
        delete(Tokens.Owner.APPLICATION, application.name(), id, caller);
    }

    @GetMapping("/session/tokens")
    @Requires(Role.NONE)
    List<Tokens.Token> own(@RequestAttribute Caller caller) {
        return tokens.of(Tokens.Owner.ACCOUNT, caller.account().name());
    }

    @PostMapping("/session/tokens")
    @Requires(Role.NONE)
    @ResponseStatus(HttpStatus.CREATED)
    Tokens.Created createOwn(@RequestBody NewToken body, @RequestAttribute Caller caller) {
        caller.requireNoToken();
        return create(Tokens.Owner.ACCOUNT, caller.account().name(), body, caller);
    }

    @DeleteMapping("/session/tokens/{id}")
    @Requires(Role.NONE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteOwn(@PathVariable UUID id, @RequestAttribute Caller caller) {
        delete(Tokens.Owner.ACCOUNT, caller.account().name(), id, caller);
    }

    private Tokens.Created create(Tokens.Owner kind, String owner, NewToken body, Caller caller) {
        String label = Refusal.requireNote(body.label);
        return transactions.call(kind.scope, () -> {
            Tokens.Created created = tokens.create(kind, owner, label, body.days);
            audit.add(
                    caller.actor(),
                    AuditLog.Action.TOKEN_CREATED,
                    kind == Tokens.Owner.APPLICATION ? owner : null,
                    created.id() + " " + label);
            return created;
        });
    }

    private void delete(Tokens.Owner kind, String owner, UUID id, Caller caller) {
        transactions.run(kind.scope, () -> {
            tokens.delete(kind, owner, id);
            audit.add(
                    caller.actor(),
                    AuditLog.Action.TOKEN_DELETED,
                    kind == Tokens.Owner.APPLICATION ? owner : null,
                    id.toString());
        });
    }
}
