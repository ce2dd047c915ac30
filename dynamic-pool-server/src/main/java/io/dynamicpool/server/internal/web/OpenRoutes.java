package io.dynamicpool.server.internal.web;

import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.security.SecurityConfiguration;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Catalog;
import io.dynamicpool.server.internal.store.Role;
import io.dynamicpool.server.internal.store.Servers;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.oauth2.client.registration.InMemoryClientRegistrationRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What needs no sign-in. */
@RestController
@RequiredArgsConstructor
final class OpenRoutes {
    private final Accounts accounts;
    private final Servers servers;
    private final Catalog catalog;
    private final ServerSettings settings;
    private final ObjectProvider<InMemoryClientRegistrationRepository> providers;

    record Session(
            @Nullable String user,
            boolean local,
            boolean administrator,
            @Nullable Csrf csrf,
            List<Provider> providers) {}

    record Csrf(String header, String token) {}

    record Provider(String name, String url) {}

    @GetMapping(path = "/", produces = "text/html;charset=UTF-8")
    Resource page() {
        return new ClassPathResource(WebConfiguration.PAGES + "index.html");
    }

    /** For a balancer. Beside other servers, a new one is ready once every instance has reported. */
    @GetMapping("/health")
    ResponseEntity<Map<String, String>> health() {
        boolean up = servers.reachesDatabase()
                && catalog.isFresh()
                && (servers.others().isEmpty()
                        || servers.uptime().compareTo(settings.reportInterval().multipliedBy(2)) > 0);
        return ResponseEntity.status(up ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .body(Map.of("status", up ? "UP" : "DOWN"));
    }

    @GetMapping(SecurityConfiguration.SESSION_PATH)
    Session session(HttpServletRequest request) {
        Optional<Accounts.Account> account =
                Optional.ofNullable(request.getUserPrincipal()).flatMap(user -> accounts.find(user.getName()));
        List<Provider> offered = new ArrayList<>();
        providers.ifAvailable(all -> all.forEach(each ->
                offered.add(new Provider(each.getClientName(), "oauth2/authorization/" + each.getRegistrationId()))));
        return new Session(
                account.map(Accounts.Account::name).orElse(null),
                account.filter(Accounts.Account::local).isPresent(),
                account.filter(known -> known.roleIn(Accounts.ALL) == Role.ADMINISTRATOR)
                        .isPresent(),
                request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken csrf
                        ? new Csrf(csrf.getHeaderName(), csrf.getToken())
                        : null,
                offered);
    }
}
