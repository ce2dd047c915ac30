package io.dynamicpool.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.dynamicpool.pages.Pages.HOSTILE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.microsoft.playwright.Locator;
import com.sun.net.httpserver.HttpServer;
import io.dynamicpool.console.Chromium;
import io.dynamicpool.dev.fleet.LocalServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jobs that need no real instance. Each test has an application of its own. */
@Tag("system-tools")
class ServerInBrowserTest {
    private static final String PASSWORD = "long enough to pass";
    private static final String DOCUMENT = """
            spring.dynamic.thread-pool.executors:
              - thread-pool-id: orders
                core-pool-size: 8
                maximum-pool-size: 16
              - thread-pool-id: mail
                core-pool-size: 1
                maximum-pool-size: 2
            """;

    @RegisterExtension
    static final Chromium chromium = new Chromium();

    /** An OpenID Connect provider that turns everybody away. */
    private static HttpServer provider;

    private static LocalServer server;

    @BeforeAll
    static void start() throws IOException {
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            String back = server.url() + "/login/oauth2/code/company?error=access_denied&";
            exchange.getResponseHeaders()
                    .add("Location", back + exchange.getRequestURI().getRawQuery());
            exchange.sendResponseHeaders(302, -1);
            exchange.close();
        });
        provider.start();
        String url = "http://127.0.0.1:" + provider.getAddress().getPort();
        String keys = "--spring.security.oauth2.client.";
        server = LocalServer.start(
                "--dynamic-pool.gone-after=1h",
                "--dynamic-pool.forget-after=2h",
                keys + "provider.company.authorization-uri=" + url,
                keys + "provider.company.token-uri=" + url,
                keys + "registration.company.client-id=pools",
                keys + "registration.company.client-name=Company",
                keys + "registration.company.scope=openid",
                keys + "registration.company.authorization-grant-type=authorization_code",
                keys + "registration.company.redirect-uri={baseUrl}/login/oauth2/code/company");
    }

    @AfterAll
    static void stop() {
        provider.stop(0);
        if (server != null) {
            server.close();
        }
    }

    @Test
    void aFailedSignInSaysSoAndSigningOutEndsTheSession() {
        Pages pages = Pages.open(chromium, server.url(), "en");

        pages.page().getByText("Sign in with Company").click();
        assertThat(pages.find(".banner")).hasText("The sign-in with the provider failed.");
        pages.signIn("nobody", PASSWORD);
        assertThat(pages.find(".banner")).containsText("is wrong");

        pages.signIn(LocalServer.ADMIN, server.password());
        assertThat(pages.find("h1")).hasText("Applications");
        pages.find("#language").click();
        pages.find("#theme").click();
        assertThat(pages.find("h1")).hasText("应用");
        assertThat(pages.find("html")).hasAttribute("data-theme", "dark");

        pages.click("signOut");
        assertThat(pages.find("h1")).hasText("登录");
        assertEquals(401, pages.page().evaluate("fetch('api/applications').then(answer => answer.status)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void anAdministratorSetsUpAnApplicationAndAUser(String language) throws IOException {
        String name = "new-" + language;
        Pages pages = Pages.asAdmin(chromium, server, "", language);

        pages.field("name").fill(name);
        pages.click("create");
        List<String> keys = pages.find(".copyable pre").textContent().lines().toList();
        assertEquals("spring.dynamic.thread-pool.server.url: " + server.url(), keys.getFirst());
        String token = keys.getLast().replace("spring.dynamic.thread-pool.server.token: ", "");
        MadeUpInstance.report(server, token, 1, false);

        pages.find(".places a[href='#/users']").click();
        pages.field("userName").fill(name);
        pages.field("newPassword").fill(PASSWORD);
        pages.click("create");
        pages.find("[name=user]").selectOption(name);
        pages.find("[name=application]").selectOption(name);
        pages.find("[name=role]").selectOption("editor");
        pages.click("giveRole");
        assertThat(pages.row("#users", name)).containsText(pages.phrase("role.editor"));

        pages.page().navigate(server.url() + "/#/applications/" + name + "/settings");
        assertThat(pages.row("#roles", name)).isVisible();
        pages.field("label").fill(HOSTILE);
        pages.click("createToken");
        pages.assertHostileTextIn("#tokens table");
        pages.row("#tokens", pages.phrase("none")).locator("button").click();
        assertThat(pages.find("#tokens tbody tr")).hasCount(1);
        pages.tab("audit");
        assertThat(pages.find("#audit tbody tr").first()).containsText(pages.phrase("action.token-deleted"));

        pages.tab("settings");
        pages.find("#delete input").fill(name);
        pages.click("deleteApplication");
        assertThat(pages.find("h1")).hasText(pages.phrase("page.applications"));
        assertFalse(server.get("/api/applications").contains(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void aFaultStandsOnItsLineAndAStaleEditLosesNothing(String language) {
        String name = "stale-" + language;
        create(name);
        Pages pages = Pages.asAdmin(chromium, server, "#/applications/" + name + "/document", language);
        pages.click("mode.text");

        pages.find("#text").fill(DOCUMENT.replace("size: 8", "size: many"));
        assertThat(pages.find(".faulty-lines [data-line='3']")).containsText("many");
        assertThat(pages.button("publish")).isDisabled();

        String mine = DOCUMENT.replace("size: 8", "size: 9") + "# " + HOSTILE + "\n";
        pages.find("#text").fill(mine);
        pages.field("note").fill("mine");
        // The other edit comes after the page's last look, so the server has to refuse this one.
        pages.page().route(Pattern.compile("note=mine"), route -> {
            server.publish(name, DOCUMENT.replace("size: 2", "size: 3"), "theirs");
            route.resume();
        });
        assertEquals(
                412,
                pages.page()
                        .waitForResponse(Pattern.compile("note=mine"), () -> pages.click("publish"))
                        .status());
        pages.page().unrouteAll();

        assertThat(pages.find("[data-key=stale] ins")).containsText("maximum-pool-size: 3");
        assertThat(pages.find("#text")).hasValue(mine);
        pages.assertHostileTextIn("#review .diff");
        pages.button("mergeInto", Map.of("revision", 2)).click();
        pages.click("publish");

        assertThat(pages.find("#revisions li").first()).containsText("mine");
        assertEquals(mine.replace("size: 2", "size: 3"), document(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void theFormRemovesKeysButNotOneThatIsShared(String language) {
        String name = "removed-" + language;
        String kept = DOCUMENT + "    keep-alive-time: &time 9s\n    max-wait: *time\n";
        server.createApplication(name);
        server.publish(
                name, kept + "    queue-capacity: 5\n    rejected-handler: CallerRunsPolicy\n    tasks: []\n", "");
        Pages pages = Pages.asAdmin(chromium, server, "#/applications/" + name + "/document?pool=mail", language);

        pages.button("removeNamedKey", Map.of("key", "keep-alive-time")).click();
        assertThat(pages.find("#review .banner"))
                .containsText(language.equals("zh") ? "移除 keep-alive-time" : "cannot remove keep-alive-time");
        assertThat(pages.button("publish")).isDisabled();
        pages.button("keepNamedKey", Map.of("key", "keep-alive-time")).click();
        assertThat(pages.find("#set-keep-alive-time")).hasValue("9s");

        pages.find("#set-queue-capacity").fill("");
        pages.find("#set-rejected-handler").selectOption("");
        pages.button("removeNamedKey", Map.of("key", "tasks")).click();
        assertThat(pages.find("[data-key=queue-capacity] small"))
                .hasText(pages.phrase("removedWas", Map.of("value", 5)));
        assertThat(pages.find("#review .diff del")).hasCount(3);
        pages.click("publish");

        assertThat(pages.find("#revisions li")).hasCount(2);
        assertEquals(kept, document(name));
    }

    @Test
    void theFormsValuesOutlastASessionThatEndsAndWinAConflict() {
        create("conflict");
        Pages pages = Pages.asAdmin(chromium, server, "#/applications/conflict/document?pool=mail", "en");
        pages.find("#set-maximum-pool-size").fill("4");
        pages.field("pool").fill("orders");
        assertThat(pages.find("#set-core-pool-size")).hasValue("8");
        pages.find("#set-core-pool-size").fill("9");
        assertThat(pages.find("#review ins")).hasCount(2);

        pages.page().context().clearCookies();
        pages.refresh();
        server.publish("conflict", "# Theirs.\n" + DOCUMENT.replace("size: 8", "size: 7"), "");
        pages.signIn(LocalServer.ADMIN, server.password());
        pages.button("mergeInto", Map.of("revision", 2)).click();

        assertThat(pages.find("[data-key=merged]")).containsText("yours were kept");
        pages.click("publish");
        assertThat(pages.find("#revision h2")).hasText("Revision 3");
        assertEquals(
                "# Theirs.\n" + DOCUMENT.replace("size: 8", "size: 9").replace("size: 2", "size: 4"),
                document("conflict"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void aChangeWaitsForASecondPersonAndAViewerIsOfferedNothing(String language) {
        String name = "approved-" + language;
        String hash = "#/applications/" + name;
        create(name);
        server.sendJson("POST", "/api/users", "{\"name\": \"%s\", \"password\": \"%s\"}".formatted(name, PASSWORD));
        giveRole(name, "viewer");
        Pages author = Pages.asAdmin(chromium, server, hash + "/settings", language);
        author.click("requireApproval");
        assertThat(author.button("stopRequiring")).isVisible();
        author.tab("document");
        author.field("pool").fill("orders");
        author.find("#set-core-pool-size").fill("9");
        author.field("note").fill(HOSTILE);
        author.click("askForApproval");
        assertThat(author.find(".proposal")).containsText(author.phrase("needsSecondPerson"));
        assertThat(author.button("approve")).hasCount(0);

        Pages second = Pages.open(chromium, server.url() + "/" + hash + "/document", language)
                .signIn(name, PASSWORD);
        assertThat(second.find("#text")).not().isEditable();
        assertThat(second.find("header a[href$=settings], header a[href$=audit], header a[href$=users]"))
                .hasCount(0);
        second.tab("changes");
        second.assertHostileTextIn(".proposal h2");
        assertThat(second.find(".proposal .fields")).hasCount(0);

        giveRole(name, "editor");
        second.refresh();
        second.click("approve");

        assertThat(second.find(".proposal header")).containsText(second.phrase("state.published"));
        assertEquals(DOCUMENT.replace("size: 8", "size: 9"), document(name));
    }

    @Test
    void theOneInTroubleIsFoundAmongAThousandAndAdviceIsFollowed() throws IOException {
        String token = create("many");
        for (int number = 1; number <= 1000; number++) {
            MadeUpInstance.report(server, token, number, number == 700);
        }
        Pages pages = Pages.asAdmin(chromium, server, "#/applications/many/instances", "en");

        Locator rows = pages.find("#instances tbody tr");
        assertThat(rows).hasCount(50);
        assertThat(rows.first()).containsText("node-700:80");
        pages.assertHostileTextIn("#instances .faults");
        pages.assertHostileTextIn("#instances a.override");
        pages.find("#search").fill("node-999");
        assertThat(rows).hasCount(1);

        pages.tab("alarms");
        assertThat(pages.find("#alarms tbody tr")).containsText("1,000 of 1,000");
        pages.find("#alarms tbody a").click();
        pages.assertHostileTextIn("#tasks");
        assertThat(pages.find("h1")).hasText(HOSTILE);
        assertThat(pages.find("[data-key=outlier]")).containsText("node-700:80 rejects 50/s");
        assertThat(pages.find("#members tbody tr").first()).containsText("node-700:80");

        pages.tab("pools");
        pages.assertHostileTextIn("#pools");
        pages.find("#pools tr[data-key=orders] a").click();
        pages.click("followAdvice");
        pages.click("publish");
        assertThat(pages.find("#revisions li").first()).containsText("Follow the advice for orders");
        assertEquals(DOCUMENT.replace("size: 8", "size: 12"), document("many"));
    }

    @Test
    void aUserMakesATokenAndChangesThePassword() {
        server.sendJson("POST", "/api/users", "{\"name\": \"own\", \"password\": \"%s\"}".formatted(PASSWORD));
        Pages pages = Pages.open(chromium, server.url() + "/#/account", "en").signIn("own", PASSWORD);

        pages.field("label").fill("script");
        pages.click("createToken");
        String bearer = "Bearer " + pages.find(".copyable pre").textContent();
        assertEquals(
                200,
                server.send(server.request("/api/applications").header("Authorization", bearer))
                        .statusCode());

        pages.field("currentPassword").fill(PASSWORD);
        pages.field("newPassword").fill(PASSWORD + " again");
        pages.click("changePassword");
        pages.signIn("own", PASSWORD + " again");
        assertThat(pages.find("h1")).hasText("own");
        assertThat(pages.find(".copyable")).hasCount(0);
    }

    private static String create(String application) {
        String token = server.createApplication(application);
        server.publish(application, DOCUMENT, "");
        return token;
    }

    private static String document(String application) {
        return server.get("/api/applications/" + application + "/document");
    }

    /** The user has the name of the application. */
    private static void giveRole(String name, String role) {
        server.sendJson(
                "PUT",
                "/api/roles",
                "{\"user\": \"%s\", \"application\": \"%s\", \"role\": \"%s\"}".formatted(name, name, role));
    }
}
