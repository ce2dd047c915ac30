package io.dynamicpool.server.internal;

import static org.awaitility.Awaitility.await;

import io.dynamicpool.dev.fleet.LocalDatabase;
import io.dynamicpool.server.internal.start.FleetServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** A real server in this JVM, on loopback, with H2 in a temporary directory. */
public final class TestServer implements AutoCloseable {
    public static final String PASSWORD = "a long enough password";
    public static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static TestServer shared;
    private static LocalDatabase sharedDatabase;

    public final Path directory = temporaryDirectory();
    private final List<String> arguments;
    private ConfigurableApplicationContext context;
    private int port;
    private Api admin;

    public TestServer(String... arguments) {
        this.arguments = List.of(arguments);
        start();
    }

    /**
     * For tests that keep to applications and users of their own. It ends with the JVM. The system property {@code
     * database} moves it to a {@link LocalDatabase}.
     */
    public static synchronized TestServer shared() {
        if (shared == null) {
            List<String> arguments = new ArrayList<>(List.of(
                    "--DYNAMIC_POOL_ADMIN_PASSWORD=" + PASSWORD,
                    "--server.forward-headers-strategy=native",
                    "--dynamic-pool.gone-after=5m"));
            String scheme = System.getProperty("database");
            if (scheme != null) {
                sharedDatabase = LocalDatabase.start(scheme);
                arguments.addAll(sharedDatabase.arguments());
            }
            shared = new TestServer(arguments.toArray(String[]::new));
        }
        return shared;
    }

    /** That of {@link #shared}; null for H2. */
    public static synchronized LocalDatabase sharedDatabase() {
        return sharedDatabase;
    }

    public static TestServer on(LocalDatabase database) {
        List<String> arguments = new ArrayList<>(database.arguments());
        arguments.add("--DYNAMIC_POOL_ADMIN_PASSWORD=" + PASSWORD);
        return new TestServer(arguments.toArray(String[]::new));
    }

    static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory(Files.createDirectories(Path.of("target", "test-data")), "")
                    .resolve("data")
                    .toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** After {@link #close}, on the same port and data. */
    public void start() {
        List<String> all = new ArrayList<>(arguments);
        all.addAll(List.of(
                "--server.port=" + port,
                "--dynamic-pool.data-directory=" + directory,
                "--dynamic-pool.report-interval=250ms"));
        context = FleetServer.start(all.toArray(String[]::new));
        port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Api api() {
        return new Api(url());
    }

    public Api admin() {
        if (admin == null) {
            admin = withToken("admin");
        }
        return admin;
    }

    /** A token spares each request the check of a password. */
    public Api withToken(String user) {
        return api().bearer(api().basic(user, PASSWORD)
                .call("POST", "/api/session/tokens", Map.of())
                .expect(201)
                .json()
                .path("token")
                .asString());
    }

    public String newUser(String application, String role) {
        String name = role + NAMES.incrementAndGet();
        api().basic("admin", PASSWORD)
                .call("POST", "/api/users", Map.of("name", name, "password", PASSWORD))
                .expect(201);
        admin().call("PUT", "/api/roles", Map.of("user", name, "application", application, "role", role))
                .expect(204);
        return name;
    }

    public TestApplication newApplication() {
        String name = "shop" + NAMES.incrementAndGet();
        return new TestApplication(
                this,
                name,
                admin().call("POST", "/api/applications", Map.of("name", name))
                        .expect(201)
                        .json()
                        .path("token")
                        .asString());
    }

    public static ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(50)).pollInSameThread();
    }

    @Override
    public void close() {
        context.close();
    }
}
