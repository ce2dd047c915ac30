package io.dynamicpool.dev.soak;

import io.dynamicpool.dev.fleet.LocalServer;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** The fleet server that the instances report to. Nacos stays their source. */
final class SoakServer implements AutoCloseable {
    final LocalServer process = LocalServer.start();
    private final String token = process.createApplication("soak");

    Map<String, String> variables() {
        return Map.of(
                "SPRING_DYNAMIC_THREADPOOL_SERVER_URL", process.url(), "SPRING_DYNAMIC_THREADPOOL_SERVER_TOKEN", token);
    }

    /** The hash of the document that each live instance runs. */
    List<String> liveHashes() {
        return new JsonMapper()
                .readTree(process.get("/api/applications/soak/instances"))
                .valueStream()
                .filter(instance -> instance.path("state").asString().equals("live"))
                .map(instance -> instance.path("hash").asString(""))
                .toList();
    }

    @Override
    public void close() {
        process.close();
    }
}
