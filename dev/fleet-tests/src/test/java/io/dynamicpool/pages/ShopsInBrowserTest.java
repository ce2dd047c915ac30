package io.dynamicpool.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.dynamicpool.pages.Pages.HOSTILE;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import io.dynamicpool.console.Chromium;
import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.time.Duration;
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
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Watching and changing two real shops through the server's pages. */
@Tag("system-tools")
class ShopsInBrowserTest {
    private static final String SHOP = "#/applications/shop/";
    private static final String DOCUMENT = """
            # Kept by the form.
            spring.dynamic.thread-pool.executors:
              - thread-pool-id: orders
                core-pool-size: 8
                maximum-pool-size: 16
            """;

    @RegisterExtension
    static final Chromium chromium = new Chromium();

    private static LocalServer server;
    private static List<LocalShop> shops = List.of();

    @BeforeAll
    static void start() {
        server = LocalServer.start("--dynamic-pool.report-interval=250ms");
        String token = server.createApplication("shop");
        server.publish("shop", DOCUMENT, "");
        shops = LocalShop.start(
                2,
                server.url(),
                token,
                "--shop.orders-per-second=20",
                "--spring.dynamic.thread-pool.check-state-interval=500ms");
    }

    @AfterAll
    static void stop() {
        shops.forEach(LocalShop::close);
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void aReaderGoesFromTheApplicationsToTheStacksOfOneInstance(String language) {
        awaitCoreSize(8);
        Pages pages = Pages.asAdmin(chromium, server, "", language);

        pages.row("#applications", "shop").locator("th a").click();
        pages.find("#pools tr[data-key=orders] a").click();

        assertThat(pages.find(".tile").first()).containsText("/ 32");
        assertThat(pages.find("#tasks")).containsText("OrderDesk");
        assertThat(pages.find("#chart-threads canvas")).isVisible();
        assertThat(pages.find("#members tbody tr")).hasCount(2);

        pages.row("#members", ":" + shops.getFirst().port()).locator("a").click();

        assertThat(pages.find("h1")).containsText(":" + shops.getFirst().port());
        assertThat(pages.find("#settings tr[data-key=maximum-pool-size]")).containsText("16");
        assertThat(pages.find("#settings input")).hasCount(0);
        pages.click("takeStacks");
        assertThat(pages.find("#workers [role=status]")).containsText(Pattern.compile("\\d (idle|个空闲)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void anEditInTheFormReachesTheShopsAndOneClickTakesItBack(String language) {
        Pages pages = Pages.asAdmin(chromium, server, SHOP + "pool?id=orders", language);
        pages.find(".title a.button").click();

        pages.find("#set-core-pool-size").fill("11");
        assertThat(pages.find("#review del")).containsText("core-pool-size: 8");
        assertThat(pages.find("#review ins")).containsText("core-pool-size: 11");
        pages.field("note").fill(HOSTILE);
        pages.click("publish");

        pages.assertHostileTextIn("#revisions li");
        assertEquals(DOCUMENT.replace("size: 8", "size: 11"), server.get("/api/applications/shop/document"));
        awaitCoreSize(11);

        pages.find("#revision button.primary").click();

        assertThat(pages.find("#revision ins")).containsText("core-pool-size: 8");
        awaitCoreSize(8);
        String revision = pages.find("#revision h2").textContent();
        pages.tab("instances");
        assertThat(pages.row("#instances", revision)).hasCount(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void aTrialShowsItsComparisonAndWhyItEnded(String language) {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            JsonNode application = json(server.get("/api/applications")).get(0);
            return application.path("instances").asInt() == 2
                    && application.path("behind").asInt() == 0;
        });
        Pages pages = Pages.asAdmin(chromium, server, SHOP + "document?pool=orders", language);
        pages.find("#set-core-pool-size").fill("10");
        pages.click("startTrial");

        Locator trial = pages.find(".proposal").first();
        assertThat(trial).containsText(pages.phrase("state.trying"));
        assertThat(trial.locator(".comparison")).containsText(pages.phrase("compared.wait"));
        pages.tab("instances");
        assertThat(pages.row("#instances", pages.phrase("onTrial"))).hasCount(1);
        pages.tab("changes");
        pages.click("stopTrial");

        assertThat(trial.locator("header")).containsText(pages.phrase("state.taken-back"));
        assertThat(trial.locator(".banner")).containsText(LocalServer.ADMIN);
        awaitCoreSize(8);
    }

    @Test
    void anObjectInAnInstancesAnswerSetsNoAttribute() {
        Pages pages = Pages.asAdmin(chromium, server, SHOP + "pool?id=orders", "en");
        Map<String, Object> refusal = Map.of("time", 1, "faults", List.of(Map.of("id", "injected"), HOSTILE));
        pages.page().route(Pattern.compile("/instances/.+/pool"), route -> {
            var answer = route.fetch();
            var detail = json(answer.text()).asObject();
            detail.putPOJO("source", Map.of("document", "REFUSED", "lastRefusal", refusal));
            route.fulfill(new Route.FulfillOptions().setResponse(answer).setBody(detail.toString()));
        });

        pages.find("#members tbody a").first().click();

        pages.assertHostileTextIn(".banner[data-key=refused]");
        pages.page().unrouteAll();
    }

    private static void awaitCoreSize(int size) {
        for (LocalShop shop : shops) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> size
                            == json(shop.send(shop.request("/actuator/threadpools?id=orders"))
                                            .body())
                                    .at("/pool/now/corePoolSize")
                                    .asInt());
        }
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text);
    }
}
