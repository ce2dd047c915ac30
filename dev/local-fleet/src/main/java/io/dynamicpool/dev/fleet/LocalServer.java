package io.dynamicpool.dev.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** The server's jar, and requests to it as its first administrator. */
public final class LocalServer extends JarProcess {

    public static final String ADMIN = "admin";

    private static final Pattern TOKEN = Pattern.compile("\"token\":\"([^\"]+)\"");

    private final List<String> jvmOptions;
    private final String password;

    private LocalServer(int port, List<String> jvmOptions, String password, String... arguments) {
        super(
                "dynamic-pool-server/target/dynamic-pool-server.jar",
                "/health",
                port,
                jvmOptions,
                Map.of("DYNAMIC_POOL_ADMIN_PASSWORD", password),
                List.of(arguments));
        this.jvmOptions = jvmOptions;
        this.password = password;
        restart();
    }

    /** Starts one on a free port with a random password, and waits until it is healthy. */
    public static LocalServer start(String... arguments) {
        return startOn(0, arguments);
    }

    public static LocalServer startOn(int port, String... arguments) {
        return new LocalServer(port, SMALL_JVM, UUID.randomUUID().toString(), arguments);
    }

    public static LocalServer startWith(List<String> jvmOptions, String... arguments) {
        return new LocalServer(0, jvmOptions, UUID.randomUUID().toString(), arguments);
    }

    /** Starts another with this one's password. The arguments have to name the database that the two share. */
    public LocalServer startAnother(String... arguments) {
        return new LocalServer(0, jvmOptions, password, arguments);
    }

    public String password() {
        return password;
    }

    public HttpRequest.Builder asAdmin(String path) {
        String credentials = Base64.getEncoder().encodeToString((ADMIN + ":" + password).getBytes(UTF_8));
        return request(path).header("Authorization", "Basic " + credentials);
    }

    /** Returns the body of the answer, and throws unless that is a success. */
    public String get(String path) {
        return succeed(asAdmin(path)).body();
    }

    /** Returns the body of the answer, and throws unless that is a success. */
    public String sendJson(String method, String path, String json) {
        return succeed(asAdmin(path)
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)))
                .body();
    }

    /** Returns the token for its instances. */
    public String createApplication(String name) {
        String answer = sendJson("POST", "/api/applications", "{\"name\": \"" + name + "\"}");
        return TOKEN.matcher(answer).results().findFirst().orElseThrow().group(1);
    }

    /** Replaces the application's document, whichever revision it is at. */
    public void publish(String application, String document, String note) {
        succeed(asAdmin("/api/applications/" + application + "/document?note=" + URLEncoder.encode(note, UTF_8))
                .header("If-Match", "*")
                .header("Content-Type", "text/plain;charset=UTF-8")
                .PUT(HttpRequest.BodyPublishers.ofString(document)));
    }

    private HttpResponse<String> succeed(HttpRequest.Builder request) {
        HttpResponse<String> response = send(request);
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(response + " " + response.body());
        }
        return response;
    }
}
