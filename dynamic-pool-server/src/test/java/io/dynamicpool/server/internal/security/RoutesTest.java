package io.dynamicpool.server.internal.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Every route against every role. The table is written by hand, so a new route fails here until it has a row. */
class RoutesTest {
    enum Who {
        ANYBODY,
        SIGNED_IN,
        VIEWER,
        EDITOR,
        ADMINISTRATOR,
        ADMINISTRATOR_OF_ALL,
        INSTANCE
    }

    /** A stands for an application's path. */
    private static final Map<Who, String> LEAST = Map.of(
            Who.ANYBODY, "GET /, GET /health, GET /api/session",
            Who.SIGNED_IN, """
                    GET /api/applications, GET /api/keys, PUT /api/session/password, GET /api/session/tokens, POST /api/session/tokens,
                    DELETE /api/session/tokens/{id}""",
            Who.VIEWER, """
                    GET A, GET A/instances, GET A/pools, GET A/pool, GET A/alarms, GET A/instances/{instance}/pool, GET A/document,
                    GET A/revisions, GET A/revisions/{number}, GET A/changes, GET A/changes/{id}""",
            Who.EDITOR, """
                    POST A/check, POST A/form, PUT A/document, POST A/revisions/{number}/restore, POST A/trials,
                    POST A/changes/{id}/approve, POST A/changes/{id}/reject""",
            Who.ADMINISTRATOR,
                    "PUT A/approval, GET A/tokens, POST A/tokens, DELETE A/tokens/{id}, GET A/roles, GET A/audit, PUT /api/roles",
            Who.ADMINISTRATOR_OF_ALL, """
                    POST /api/applications, GET /api/nacos, PUT A/nacos, DELETE A/nacos, GET /api/users, POST /api/users,
                    DELETE /api/users, PUT /api/users/password, GET /api/audit, DELETE A""",
            Who.INSTANCE, "GET /link/document, POST /link/report");

    private final TestServer server = TestServer.shared();
    private final TestApplication shop = server.newApplication();

    private record Route(Who least, String method, String pattern) {}

    private static Stream<Route> routes() {
        return Stream.of(Who.values())
                .flatMap(who -> Stream.of(LEAST.get(who).split(",\\s"))
                        .map(route -> route.replace(" A", " /api/applications/{application}")
                                .split(" ", 2))
                        .map(route -> new Route(who, route[0], route[1])));
    }

    private Api.Answer call(Api api, Route route) {
        String path = route.pattern
                .replace("{application}", shop.name())
                .replace("{id}", new UUID(0, 0).toString())
                .replace("{number}", "1")
                .replace("{instance}", "one");
        return api.call(route.method, path, route.method.equals("GET") ? "" : Map.of("application", shop.name()));
    }

    private boolean isAdmitted(Api api, Route route) {
        Api.Answer answer = call(api, route);
        assertThat(answer.status()).as("%s: %s", route, answer.text()).isLessThan(500);
        return answer.status() != 401
                && answer.status() != 403
                && !(answer.status() == 404 && answer.text().contains(shop.name() + " does not exist"));
    }

    private Api signedIn(String user) {
        Api browser = server.api();
        browser.signIn(user, TestServer.PASSWORD).expect(204);
        return browser;
    }

    @Test
    void theTableHasEveryRoute() {
        Stream<String> actual = server.bean(RequestMappingHandlerMapping.class).getHandlerMethods().keySet().stream()
                .flatMap(mapping -> mapping.getPatternValues().stream()
                        .map(path -> mapping.getMethodsCondition().getMethods() + " " + path))
                .filter(route -> !route.endsWith(" /error"));

        assertThat(actual)
                .containsExactlyInAnyOrderElementsOf(routes().map(route -> "[" + route.method + "] " + route.pattern)
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(value = Who.class, names = "INSTANCE", mode = EnumSource.Mode.EXCLUDE)
    void aPersonReachesTheRoutesOfTheirRoleAndNoOthers(Who who) {
        Api browser = switch (who) {
            case ANYBODY -> server.api();
            // The highest role in another application counts for nothing.
            case SIGNED_IN -> signedIn(server.newUser(server.newApplication().name(), "administrator"));
            case ADMINISTRATOR_OF_ALL -> signedIn("admin");
            default -> signedIn(server.newUser(shop.name(), Names.value(who)));
        };
        Api withCsrfToken = browser.withCsrfToken();

        routes().filter(route -> !route.method.equals("GET") && route.least != Who.INSTANCE)
                .forEach(route -> assertThat(call(browser, route).expect(403).text())
                        .as("%s", route)
                        .contains("CSRF"));
        routes().forEach(route -> assertThat(isAdmitted(withCsrfToken, route))
                .as("%s", route)
                .isEqualTo(route.least.compareTo(who) <= 0));
    }

    @Test
    void aPersonalTokenHasItsOwnersRoleButMakesNoCredentials() {
        Api script = server.withToken(server.newUser(shop.name(), "editor"));

        routes().forEach(route -> assertThat(isAdmitted(script, route))
                .as("%s", route)
                .isEqualTo(route.least.compareTo(Who.EDITOR) <= 0
                        && !(route.method + route.pattern).equals("POST/api/session/tokens")));
    }

    @Test
    void anInstancesTokenReachesOnlyTheLinkOfItsOwnApplication() {
        TestApplication other = server.newApplication();
        other.publish(TestApplication.document(2));
        Api instance = server.api().bearer(shop.token());

        routes().filter(route -> route.least != Who.ANYBODY)
                .forEach(route ->
                        assertThat(isAdmitted(instance, route)).as("%s", route).isEqualTo(route.least == Who.INSTANCE));
        assertThat(instance.call("GET", "/link/document?application=" + other.name(), "")
                        .expect(200)
                        .text())
                .isEmpty();
        shop.report(SampleReports.report("one", 1)).expect(200);
        assertThat(other.get("/instances")).isEmpty();
    }
}
