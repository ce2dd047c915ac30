package io.dynamicpool.server.internal.store;

import static io.dynamicpool.server.internal.TestServer.PASSWORD;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.dynamicpool.dev.fleet.LocalDatabase;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.TestServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sessions, tokens and passwords are looked up in filters, before a request reaches any route. */
@Tag("system-tools")
class DatabaseOutageTest {
    private static final String PATH = "/api/applications";

    @Test
    void everyWayInGets503WithTheCauseAndWorksAgainLater() {
        try (LocalDatabase database = LocalDatabase.start("postgresql");
                TestServer server = TestServer.on(database)) {
            Api browser = server.api();
            browser.signIn("admin", PASSWORD).expect(204);
            Api atTheForm = server.api().withCsrfToken();
            List<Api> callers = List.of(browser, server.admin(), server.api().basic("admin", PASSWORD));
            server.bean(HikariDataSource.class).setConnectionTimeout(250);

            database.stop();

            callers.forEach(caller -> assertOutage(caller.call("GET", PATH, ""), "cannot use its database"));
            assertOutage(browser.call("GET", PATH + "?language=zh", ""), "无法使用数据库");
            assertOutage(server.api().call("GET", "/api/session", ""), "cannot use its database");
            assertOutage(
                    atTheForm.call("POST", "/api/sign-in", "username=admin&password=any"), "cannot use its database");

            database.startAgain();

            callers.forEach(caller -> eventually()
                    .untilAsserted(() -> caller.call("GET", PATH, "").expect(200)));
        }
    }

    private static void assertOutage(Api.Answer answer, String cause) {
        assertThat(answer.expect(503).json().at("/faults/0").asString()).contains(cause);
        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/json");
    }
}
