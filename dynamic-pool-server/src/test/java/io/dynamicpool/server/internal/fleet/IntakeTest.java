package io.dynamicpool.server.internal.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.SampleReports;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.link.Report;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reports are untrusted. */
class IntakeTest {
    private final TestApplication shop = TestServer.shared().newApplication();
    private final String good = Json.write(SampleReports.report("one", 1, SampleReports.orders(10, 5, null)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "id":"one"        | "id":"../x"
            "id":"one"        | "id":null
            "host":"one"      | "host":"a\\nb"
            "labels":{}       | "labels":{"a":null}
            "id":"orders"     | "id":["orders"]
            "status":"ok"     | "status":"ok big"
            "active":2        | "active":1e400
            "active":2        | "active":null
            "seconds":1.0     | "seconds":0
            "completed":10    | "completed":-10
            "first":          | "first":9
            "counts":[10]     | "counts":[-10]
            "alarms":[]       | "alarms":[null]
            "alarms":[]       | "other":[]
            """)
    void refusesAValueThatNoInstanceSends(String part, String replacement) {
        assertThat(good).contains(part);

        shop.report(good.replace(part, replacement)).expect(400);

        assertThat(shop.get("/instances")).isEmpty();
    }

    @Test
    void takesMembersThatALaterReleaseAdds() {
        shop.report(good.replace("\"alarms\":", "\"later\":{\"a\":[1]},\"alarms\":"))
                .expect(200);

        assertThat(shop.get("/pools").get(0).path("recent").path("completed").asInt())
                .isEqualTo(10);
    }

    @Test
    void refusesWhatIsTooLargeBeforeOrAfterUnzipping() {
        Api instance = shop.server().api().bearer(shop.token());

        instance.call("POST", Report.PATH, new byte[Report.MOST_GZIPPED_BYTES + 1])
                .expect(413);
        shop.report(" ".repeat(20 * Report.MOST_BYTES) + good).expect(413);
        instance.call("POST", Report.PATH, good).expect(400);
        shop.report("null").expect(400);
        shop.report("[".repeat(100_000)).expect(400);
    }

    @Test
    void slowsAnInstanceThatReportsWithoutPauseAndNoOther() {
        assertThat(IntStream.range(0, 5000).anyMatch(_ -> shop.report(good).status() == 429))
                .isTrue();

        shop.report(SampleReports.report("two", 1)).expect(200);
    }
}
