package io.dynamicpool.console;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;

/** The system's nginx, as a proxy on loopback. It ends after ten minutes if the test's JVM dies. */
public final class Nginx implements AutoCloseable {
    private final int port;
    private final Process process;

    Nginx(Path folder, String target) throws IOException {
        this(
                folder,
                port -> "server { listen 127.0.0.1:%d; location /billing/ { proxy_pass %s/; } }"
                        .formatted(port, target));
    }

    /** @param servers the directives of the {@code http} block, for the port to listen on */
    public Nginx(Path folder, IntFunction<String> servers) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path configuration = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                  access_log off;
                  client_body_temp_path body;
                  proxy_temp_path proxy;
                  fastcgi_temp_path fastcgi;
                  uwsgi_temp_path uwsgi;
                  scgi_temp_path scgi;
                  %s
                }
                """.formatted(servers.apply(port)));
        String program = Chromium.onPath("nginx").toString();
        process = new ProcessBuilder(
                        "timeout", "600", program, "-e", "stderr", "-p", folder + "/", "-c", configuration.toString())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "nginx.log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(1))
                .failFast("nginx has ended; see target/nginx.log", () -> !process.isAlive())
                .until(() -> Files.exists(folder.resolve("nginx.pid")));
    }

    public int port() {
        return port;
    }

    String url() {
        return "http://127.0.0.1:" + port + "/billing";
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
