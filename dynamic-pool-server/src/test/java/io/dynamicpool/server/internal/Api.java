package io.dynamicpool.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a server as a script or a browser does. */
public final class Api {
    public static final JsonMapper JSON = new JsonMapper();

    private final String url;
    private final Map<String, String> headers;
    private final HttpClient http;

    public record Answer(int status, String text, HttpHeaders headers) {
        public JsonNode json() {
            return JSON.readTree(text);
        }

        public Answer expect(int expected) {
            assertThat(status).as(text).isEqualTo(expected);
            return this;
        }
    }

    public Api(String url) {
        this(
                url,
                Map.of(),
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .cookieHandler(new CookieManager())
                        .build());
    }

    private Api(String url, Map<String, String> headers, HttpClient http) {
        this.url = url;
        this.headers = headers;
        this.http = http;
    }

    /** Shares this one's cookies. */
    public Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(url, more, http);
    }

    public Api withoutCookies() {
        ((CookieManager) http.cookieHandler().orElseThrow()).getCookieStore().removeAll();
        return this;
    }

    public Api bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Api basic(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    public Api withCsrfToken() {
        JsonNode csrf = get("/api/session").path("csrf");
        return with(csrf.path("header").asString(), csrf.path("token").asString());
    }

    public Answer signIn(String user, String password) {
        return withCsrfToken()
                .call("POST", "/api/sign-in", "username=" + user + "&password=" + URLEncoder.encode(password, UTF_8));
    }

    public JsonNode get(String path) {
        return call("GET", path, "").expect(200).json();
    }

    /** A map is sent as JSON. Text and bytes are sent as a form, which is what curl calls them. */
    public Answer call(String method, String path, Object body) {
        byte[] bytes = switch (body) {
            case byte[] raw -> raw;
            case String text -> text.getBytes(UTF_8);
            default -> JSON.writeValueAsBytes(body);
        };
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes))
                .header("Content-Type", body instanceof Map ? "application/json" : "application/x-www-form-urlencoded");
        headers.forEach(request::setHeader);
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body(), response.headers());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
