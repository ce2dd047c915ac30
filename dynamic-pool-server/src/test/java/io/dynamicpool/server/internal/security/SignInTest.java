package io.dynamicpool.server.internal.security;

import static io.dynamicpool.server.internal.TestServer.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.server.internal.change.ViewersText;
import io.dynamicpool.spring.internal.document.Format;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SignInTest {
    private final TestServer server = TestServer.shared();
    private final TestApplication shop = server.newApplication();
    private final String user = server.newUser(shop.name(), "editor");

    private List<String> auditOfUser() {
        return server.admin()
                .get("/api/audit")
                .valueStream()
                .filter(entry -> entry.path("user").asString().equals(user))
                .map(entry -> entry.path("action").asString() + " "
                        + entry.path("detail").asString())
                .toList();
    }

    @Test
    void aSessionGetsANewIdAtSignInAndEndsAtSignOut() {
        Api browser = server.api();
        String anonymous = browser.call("GET", "/api/session", "")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();

        browser.with("X-Forwarded-For", "192.0.2.1")
                .signIn(user, "not the password")
                .expect(401);
        String signedIn = browser.signIn(user.toUpperCase(Locale.ROOT), PASSWORD)
                .expect(204)
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();

        assertThat(signedIn).isNotEqualTo(anonymous).contains("HttpOnly", "SameSite=Lax");
        assertThat(browser.get("/api/session").path("user").asString()).isEqualTo(user);
        // A header that a script would send does not switch the session's CSRF check off.
        browser.with("Authorization", "Other x")
                .call("PUT", shop.path("/document"), TestApplication.document(2))
                .expect(401);
        browser.withCsrfToken().call("POST", "/api/sign-out", "").expect(204);
        assertThat(browser.call("GET", "/api/applications", "")
                        .expect(401)
                        .headers()
                        .firstValue("WWW-Authenticate"))
                .isEmpty();
        assertThat(auditOfUser()).containsExactly("sign-out ", "sign-in password", "sign-in-failed password");
    }

    @Test
    void failedSignInsAreSlowedEvenInParallelAndLockNobodyElseOut() {
        Api guesser = server.api().with("X-Forwarded-For", "192.0.2.2");
        List<CompletableFuture<Integer>> answers;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            answers = IntStream.range(0, 12)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> guesser.basic(user, "guess " + i)
                                    .call("GET", "/api/applications", "")
                                    .status(),
                            threads))
                    .toList();
        }

        assertThat(answers.stream().map(CompletableFuture::join))
                .filteredOn(status -> status == 401)
                .hasSize(5);
        guesser.signIn(user, PASSWORD).expect(429);
        server.api().signIn(user, PASSWORD).expect(204);
    }

    @Test
    void aNewPasswordARemovedRoleAndADeletedUserTakeEffectAtOnce() {
        Api browser = server.api();
        browser.signIn(user, PASSWORD).expect(204);
        Api script = server.withToken(user);

        server.admin()
                .call("PUT", "/api/roles", Map.of("user", user, "application", shop.name()))
                .expect(204);
        browser.call("GET", shop.path(""), "").expect(404);

        server.api()
                .basic("admin", PASSWORD)
                .call("PUT", "/api/users/password", Map.of("name", user, "password", PASSWORD + "2"))
                .expect(204);
        browser.call("GET", "/api/applications", "").expect(401);
        script.call("GET", "/api/applications", "").expect(401);

        browser.signIn(user, PASSWORD + "2").expect(204);
        server.admin().call("DELETE", "/api/users?name=" + user, "").expect(204);
        browser.call("GET", "/api/applications", "").expect(401);
        server.admin().call("DELETE", "/api/users?name=admin", "").expect(409);
    }

    @Test
    void viewersSeeNoSecretOfTheDocument() {
        String secrets = """
                  notify-platforms:
                    - {platform: DING, token: hunter1, secret: hunter2} # was hunter3
                    - {platform: WEBHOOK, url: 'http://127.0.0.1:1/hunter4'}
                our.own.key: hunter5
                ---
                spring.config.activate.on-profile: prod
                spring.dynamic.thread-pool.executors: [{token: hunter6}]
                """;
        shop.publish(TestApplication.document(2) + secrets);
        shop.publish(TestApplication.document(3) + secrets.replace("hunter1", "hunter7"));
        server.admin()
                .call("PUT", shop.path("/approval"), Map.of("required", true))
                .expect(204);
        String change = shop.editor()
                .call("PUT", shop.path("/document"), TestApplication.document(4) + secrets)
                .expect(202)
                .json()
                .path("change")
                .asString();
        Api viewer = server.withToken(server.newUser(shop.name(), "viewer"));

        for (String page : List.of("/document", "/revisions/1", "/revisions/2", "/changes/" + change)) {
            assertThat(viewer.call("GET", shop.path(page), "").expect(200).text())
                    .contains("core-pool-size")
                    .doesNotContain("hunter");
            assertThat(server.admin().call("GET", shop.path(page), "").text()).contains("hunter2");
        }
        assertThat(ViewersText.of(TestApplication.document(2, "token: hunter8"), Format.YAML, Locale.ENGLISH))
                .doesNotContain("hunter");
    }

    @Test
    void manyAddressesCannotLockTheOwnerOutAndNoneChoosesItsAddress() {
        server.api().signIn(user, PASSWORD).expect(204);

        Api forger = server.api().basic(user, "guess");
        assertThat(IntStream.range(0, 6)
                        .map(i -> forger.with("X-Forwarded-For", "203.0.113." + i + ", 10.1.2.3")
                                .call("GET", "/api/keys", "")
                                .status()))
                .endsWith(429);
        assertThat(IntStream.range(0, 200)
                        .anyMatch(i -> forger.with("X-Forwarded-For", "198.51.100." + i)
                                        .call("GET", "/api/keys", "")
                                        .status()
                                == 429))
                .isTrue();

        server.api().signIn(user, PASSWORD).expect(204);
    }

    @Test
    void oneAddressCannotFillTheDatabaseWithSessions() {
        Api stranger = server.api().with("X-Forwarded-For", "192.0.2.3");

        assertThat(IntStream.range(0, 1000)
                        .anyMatch(_ -> stranger.withoutCookies()
                                        .call("GET", "/api/session", "")
                                        .status()
                                == 429))
                .isTrue();
        stranger.withoutCookies().call("GET", "/api/applications", "").expect(401);
        server.api().signIn(user, PASSWORD).expect(204);
    }

    @Test
    void tabsThatLoadTogetherAfterASignInAllGetTheSession() {
        Api browser = server.api();
        browser.signIn(user, PASSWORD).expect(204);

        assertThat(IntStream.range(0, 8)
                        .mapToObj(_ -> CompletableFuture.supplyAsync(
                                () -> browser.call("GET", "/api/session", "").status(), Thread::startVirtualThread))
                        .toList())
                .extracting(CompletableFuture::join)
                .containsOnly(200);
    }
}
