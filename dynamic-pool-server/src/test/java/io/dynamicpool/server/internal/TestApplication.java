package io.dynamicpool.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.spring.internal.json.Json;
import io.dynamicpool.spring.internal.link.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.JsonNode;

/** An application in a {@link TestServer}. */
public record TestApplication(TestServer server, String name, String token) {
    /** A document with the pool {@code orders} at this fixed size, and more keys for its entry. */
    public static String document(int threads, String... keys) {
        return """
                spring.dynamic.thread-pool:
                  executors:
                    - thread-pool-id: orders
                      core-pool-size: %d
                      maximum-pool-size: %d
                """.formatted(threads, threads)
                + Stream.of(keys).map(key -> "      " + key + "\n").collect(Collectors.joining());
    }

    public String path(String rest) {
        return "/api/applications/" + name + rest;
    }

    public JsonNode get(String rest) {
        return server.admin().get(path(rest));
    }

    public String text() {
        return server.admin().call("GET", path("/document"), "").expect(200).text();
    }

    /** The administrator, about to replace the current revision. */
    public Api editor() {
        return server.admin().with("If-Match", "\"" + get("").path("revision").asLong() + "\"");
    }

    public void publish(String text) {
        editor().call("PUT", path("/document"), text).expect(200);
    }

    public List<JsonNode> live() {
        return get("/instances")
                .valueStream()
                .filter(instance -> instance.path("state").asString().equals("live"))
                .toList();
    }

    /** Sends a report as an instance does. */
    public Api.Answer report(Object report) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(bytes)) {
            zip.write((report instanceof String text ? text : Json.write(report)).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return server.admin().bearer(token).call("POST", Report.PATH, bytes.toByteArray());
    }
}
