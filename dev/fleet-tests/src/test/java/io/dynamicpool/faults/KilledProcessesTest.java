package io.dynamicpool.faults;

import static io.dynamicpool.faults.Script.awaitMoreTasks;
import static io.dynamicpool.faults.Script.awaitThreads;
import static io.dynamicpool.faults.Script.document;
import static io.dynamicpool.faults.Script.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One server on H2, with the default settings. */
@Tag("system-tools")
class KilledProcessesTest {
    @Test
    void aKilledServerLosesNoRevisionAndAKilledInstanceShowsAsGone() {
        try (LocalServer server = LocalServer.start();
                LocalShop shop = LocalShop.start(1, server.url(), server.createApplication("shop"))
                        .getFirst()) {
            Script script = Script.of(server);

            Map<Long, String> acknowledged = script.publishUntilKilled();
            awaitMoreTasks(shop);
            server.restart();

            script.assertHas(acknowledged);
            script.publish(document(7));
            awaitThreads(List.of(shop), 7);
            eventually().until(() -> states(script).equals(List.of("live")));

            shop.kill();

            Instant limit = Instant.now().plusSeconds(30);
            eventually()
                    .until(() -> Instant.now().isAfter(limit) || states(script).contains("gone"));
            assertThat(states(script)).containsExactly("gone");
        }
    }

    private static List<String> states(Script script) {
        return script.get("/instances").findValuesAsString("state");
    }
}
