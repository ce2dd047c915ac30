package io.dynamicpool.faults;

import static io.dynamicpool.faults.Script.awaitThreads;
import static io.dynamicpool.faults.Script.document;
import static io.dynamicpool.faults.Script.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The link in the example shop, which CI also builds on the oldest Boot. */
@Tag("system-tools")
class LinkTest {
    @Test
    void aShopFollowsTheDocumentReportsAndAnswersQuestions() {
        try (LocalServer server = LocalServer.start("--dynamic-pool.report-interval=250ms");
                LocalShop shop = LocalShop.start(1, server.url(), server.createApplication("shop"))
                        .getFirst()) {
            Script script = Script.of(server);

            long revision = script.publish(document(7));

            awaitThreads(List.of(shop), 7);
            eventually().until(() -> script.get("/instances").at("/0/revision").asLong(0) == revision);
            String page = "/instances/" + script.get("/instances").at("/0/id").asString() + "/pool?id=orders";
            eventually()
                    .untilAsserted(() -> assertThat(script.get(page)
                                    .at("/pool/now/corePoolSize")
                                    .asInt(0))
                            .isEqualTo(7));
        }
    }
}
