package io.dynamicpool.pages;

import static io.dynamicpool.pages.Pages.HOSTILE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.dev.fleet.LocalServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.json.JsonMapper;

/** One report of an instance that does not exist, with hostile text wherever an instance may choose it. */
final class MadeUpInstance {
    private static final String REPORT = """
            {"instance": {"id": "i$N", "address": "node-$N:80", "host": $TEXT, "profile": $TEXT, "labels": {"zone": $TEXT}},
             "number": 1, "stopping": false, "omittedPools": 0, "notices": [], "details": [],
             "source": {"name": $WORDS, "revision": 7, "onLastGoodCopy": false, "refused": [$REFUSED]},
             "alarms": [{"pool": $TEXT, "kind": "queue-fill", "summary": $WORDS, "sinceMillis": 1}],
             "pools": [$POOL, {"id": "orders", "entry": {"heading": "executors", "keys": {"thread-pool-id": "orders"}},
               "kind": "executor", "status": "ok", "firing": [], "overridden": [], "now": {"active": 1}, "tasks": [],
               "advice": {"verdict": "too-small", "values": {"core-pool-size": "12"}}}]}
            """;
    private static final String POOL = """
            {"id": $TEXT, "entry": {"heading": "executors", "keys": {}}, "kind": $TEXT, "status": "alarm",
             "firing": ["queue-fill"], "overridden": [$OVERRIDDEN], "now": {"active": 2, "maximumPoolSize": 4},
             "interval": {"number": 1, "seconds": 1, "counts": {"rejected": $REJECTED}, "waits": $NONE, "runs": $NONE},
             "tasks": [{"name": $TEXT, "running": 1, "waiting": 0, "completed": 1, "failed": 0, "rejected": 0,
               "threads": 1, "waits": $NONE, "runs": $NONE}]}
            """;

    private MadeUpInstance() {}

    /** @param troubled whether it refuses the document, has an override and rejects tasks */
    static void report(LocalServer server, String token, int number, boolean troubled) throws IOException {
        String json = REPORT.replace("$POOL", POOL)
                .replace("$NONE", "{\"first\": 0, \"counts\": [], \"coarse\": false, \"totalNanos\": 0}")
                .replace("$N", Integer.toString(number))
                .replace("$REFUSED", troubled ? "$WORDS" : "")
                .replace("$OVERRIDDEN", troubled ? "\"core-pool-size\"" : "")
                .replace("$REJECTED", troubled ? "50" : "0")
                .replace("$WORDS", "{\"en\": $TEXT, \"zh\": $TEXT}")
                .replace("$TEXT", JsonMapper.shared().writeValueAsString(HOSTILE));
        var bytes = new ByteArrayOutputStream();
        try (var zipped = new GZIPOutputStream(bytes)) {
            zipped.write(json.getBytes(UTF_8));
        }
        HttpResponse<String> answer = server.send(server.request("/link/report")
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(bytes.toByteArray())));
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    }
}
