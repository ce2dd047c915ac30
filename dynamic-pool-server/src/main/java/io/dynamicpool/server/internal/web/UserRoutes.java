package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.security.Caller;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.security.Users;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Users, their roles, and the audit log. A user's name is never in a path, as a provider may put any character into it. */
@RestController
@RequestMapping("/api")
@RequiredArgsConstructor
final class UserRoutes {
    private static final String NEWEST = "" + Long.MAX_VALUE;

    private final Accounts accounts;
    private final Users users;
    private final AuditLog audit;

    record UserRow(String name, boolean local, Map<String, String> roles) {}

    record Credentials(
            @Nullable String name,
            @Nullable String current,
            @Nullable String password) {
        @Override
        public String toString() {
            return "Credentials";
        }
    }

    record Grant(
            @Nullable String user,
            @Nullable String application,
            @Nullable String role) {}

    @GetMapping("/users")
    @Requires(Role.ADMINISTRATOR)
    List<UserRow> list() {
        return accounts.all().stream()
                .map(account -> {
                    Map<String, String> roles = new TreeMap<>();
                    account.roles().forEach((application, role) -> roles.put(application, Names.value(role)));
                    return new UserRow(account.name(), account.local(), roles);
                })
                .toList();
    }

    @PostMapping("/users")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, String> create(@RequestBody Credentials body, @RequestAttribute Caller caller) {
        caller.requireNoToken();
        String name = Refusals.required(body.name, "name").strip().toLowerCase(Locale.ROOT);
        users.create(name, Refusals.required(body.password, "password"), caller.actor());
        return Map.of("name", name);
    }

    @DeleteMapping("/users")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@RequestParam String name, @RequestAttribute Caller caller) {
        users.delete(name, caller.actor());
    }

    @PutMapping("/users/password")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resetPassword(@RequestBody Credentials body, @RequestAttribute Caller caller) {
        caller.requireNoToken();
        users.resetPassword(
                Refusals.required(body.name, "name"), Refusals.required(body.password, "password"), caller.actor());
    }

    @PutMapping("/session/password")
    @Requires(Role.NONE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void changeOwnPassword(@RequestBody Credentials body, @RequestAttribute Caller caller) {
        users.changeOwnPassword(
                caller.actor(),
                Refusals.required(body.current, "current"),
                Refusals.required(body.password, "password"));
    }

    @PutMapping("/roles")
    @Requires(Role.NONE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void setRole(@RequestBody Grant body, @RequestAttribute Caller caller) {
        String application = Refusals.required(body.application, "application");
        caller.require(Role.ADMINISTRATOR, application);
        Role role = Stream.of(Role.values())
                .filter(each -> each.name().equalsIgnoreCase(Objects.requireNonNullElse(body.role, "none")))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("fleet.bad-parameter", "role"));
        users.setRole(Refusals.required(body.user, "user"), application, role, caller.actor());
    }

    @GetMapping("/applications/{application}/roles")
    @Requires(Role.ADMINISTRATOR)
    Map<String, String> roles(@RequestAttribute Application application) {
        Map<String, String> roles = new TreeMap<>();
        for (Accounts.Account account : accounts.all()) {
            Optional.ofNullable(account.roles().get(application.name()))
                    .ifPresent(role -> roles.put(account.name(), Names.value(role)));
        }
        return roles;
    }

    @GetMapping("/audit")
    @Requires(Role.ADMINISTRATOR)
    List<AuditLog.Entry> audit(@RequestParam(defaultValue = NEWEST) long before) {
        return audit.before(null, before);
    }

    @GetMapping("/applications/{application}/audit")
    @Requires(Role.ADMINISTRATOR)
    List<AuditLog.Entry> auditOf(
            @RequestAttribute Application application, @RequestParam(defaultValue = NEWEST) long before) {
        return audit.before(application.name(), before);
    }
}
