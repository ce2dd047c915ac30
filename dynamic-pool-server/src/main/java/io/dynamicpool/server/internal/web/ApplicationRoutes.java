package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.change.Publisher;
import io.dynamicpool.server.internal.fleet.AlarmGroup;
import io.dynamicpool.server.internal.fleet.Fleet;
import io.dynamicpool.server.internal.fleet.Instance;
import io.dynamicpool.server.internal.security.Caller;
import io.dynamicpool.server.internal.security.Requires;
import io.dynamicpool.server.internal.store.Application;
import io.dynamicpool.server.internal.store.Applications;
import io.dynamicpool.server.internal.store.AuditLog;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.server.internal.store.Tokens;
import io.dynamicpool.server.internal.store.Transactions;
import io.dynamicpool.spring.internal.document.Format;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Applications and their settings. */
@RestController
@RequestMapping("/api")
@RequiredArgsConstructor
final class ApplicationRoutes {
    private final Transactions transactions;
    private final Applications applications;
    private final Tokens tokens;
    private final AuditLog audit;
    private final Publisher publisher;
    private final Fleet fleet;
    private final ServerSettings settings;

    record Summary(
            String name,
            String role,
            long revision,
            long instances,
            long gone,
            long alarms,
            long refusing,
            long overriding,
            long behind) {}

    record Details(
            String name,
            String role,
            long revision,
            String format,
            boolean approval,
            Application.@Nullable NacosLocation nacos) {}

    record NewApplication(@Nullable String name, @Nullable String format) {}

    record Approval(@Nullable Boolean required) {}

    record InNacos(
            @Nullable String connection,
            @Nullable String group,
            @Nullable String dataId) {}

    @GetMapping("/applications")
    @Requires(Role.NONE)
    List<Summary> list(@RequestAttribute Caller caller) {
        return applications.all().stream()
                .filter(application -> caller.account().roleIn(application.name()) != Role.NONE)
                .map(application -> summary(application, caller))
                .toList();
    }

    private Summary summary(Application application, Caller caller) {
        List<Instance> all = fleet.all(application.name());
        List<Instance> live = all.stream().filter(Instance::isLive).toList();
        return new Summary(
                application.name(),
                Names.value(caller.account().roleIn(application.name())),
                application.revision(),
                live.size(),
                all.stream()
                        .filter(instance -> instance.state() == Instance.State.GONE)
                        .count(),
                AlarmGroup.allOf(live, Locale.ENGLISH).size(),
                live.stream().filter(instance -> !instance.refused().isEmpty()).count(),
                live.stream()
                        .filter(instance -> !instance.overriddenPools().isEmpty())
                        .count(),
                application.revision() == 0
                        ? 0
                        : live.stream()
                                .filter(instance -> instance.hash() != application.hash())
                                .count());
    }

    @PostMapping("/applications")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, String> create(@RequestBody NewApplication body, @RequestAttribute Caller caller) {
        String name = Refusals.required(body.name, "name");
        Format format = Format.named(Objects.requireNonNullElse(body.format, "yaml"))
                .orElseThrow(() -> Refusal.badRequest("fleet.bad-parameter", "format"));
        return transactions.call(() -> {
            applications.create(name, format);
            Tokens.Created token = tokens.create(Tokens.Owner.APPLICATION, name, "", null);
            audit.add(caller.actor(), AuditLog.Action.APPLICATION_CREATED, name, token.id());
            return Map.of("name", name, "token", token.token());
        });
    }

    @GetMapping("/applications/{application}")
    @Requires(Role.VIEWER)
    Details details(@RequestAttribute Application application, @RequestAttribute Caller caller) {
        return new Details(
                application.name(),
                Names.value(caller.account().roleIn(application.name())),
                application.revision(),
                Names.value(application.format()),
                application.approval(),
                application.nacos());
    }

    @DeleteMapping("/applications/{application}")
    @Requires(value = Role.ADMINISTRATOR, everywhere = true)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@RequestAttribute Application application, @RequestAttribute Caller caller) {
        transactions.run(() -> {
            applications.delete(application.name());
            audit.add(caller.actor(), AuditLog.Action.APPLICATION_DELETED, application.name(), "");
        });
    }

    @PutMapping("/applications/{application}/approval")
    @Requires(Role.ADMINISTRATOR)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void setApproval(
            @RequestAttribute Application application, @RequestBody Approval body, @RequestAttribute Caller caller) {
        boolean required = Refusals.required(body.required, "required");
        transactions.run(() -> {
            applications.setApproval(application.name(), required);
            audit.add(caller.actor(), AuditLog.Action.APPLICATION_CHANGED, application.name(), "approval: " + required);
        });
    }

    @GetMapping("/nacos")
    @Requires(Role.ADMINISTRATOR)
    Set<String> nacosConnections() {
        return new TreeSet<>(settings.nacos().keySet());
    }

    /** The server's user in Nacos reaches the documents of other teams too, so one application's administrator may not choose. */
    @PutMapping("/applications/{application}/nacos")
    @Requires(value = Role.ADMINISTRATOR, everywhere = true)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void moveToNacos(
            @RequestAttribute Application application, @RequestBody InNacos body, @RequestAttribute Caller caller) {
        String group = body.group == null || body.group.isBlank() ? "DEFAULT_GROUP" : body.group.strip();
        publisher.moveTo(
                application.name(),
                new Application.NacosLocation(
                        Refusals.required(body.connection, "connection"),
                        group,
                        Refusals.required(body.dataId, "dataId").strip()),
                caller.actor());
    }

    @DeleteMapping("/applications/{application}/nacos")
    @Requires(value = Role.ADMINISTRATOR, everywhere = true)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void moveToServer(@RequestAttribute Application application, @RequestAttribute Caller caller) {
        publisher.moveTo(application.name(), null, caller.actor());
    }
}
