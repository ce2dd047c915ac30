package io.dynamicpool.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.console.Nginx;
import io.dynamicpool.dev.fleet.LocalServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** An nginx that ends TLS with the manual's settings, and passes requests to two servers in turn. */
final class TlsProxy implements AutoCloseable {
    /** The address that {@link #browser} calls from, which is not the proxy's. */
    static final String CLIENT = "127.0.0.2";

    private static final String PASSWORD = "changeit";

    private final Path trustStore;
    private final KeyStore trusted = KeyStore.getInstance("PKCS12");
    private final Nginx nginx;

    TlsProxy(Path folder, LocalServer first, LocalServer second) throws IOException, GeneralSecurityException {
        String openssl = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem"
                + " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1";
        Process process = new ProcessBuilder(openssl.split(" ", 0))
                .directory(folder.toFile())
                .start();
        assertThat(process.onExit().join().exitValue()).as(openssl).isZero();
        trusted.load(null, null);
        trustStore = folder.resolve("trusted.p12");
        try (InputStream in = Files.newInputStream(folder.resolve("certificate.pem"));
                OutputStream out = Files.newOutputStream(trustStore)) {
            trusted.setCertificateEntry(
                    "proxy", CertificateFactory.getInstance("X.509").generateCertificate(in));
            trusted.store(out, PASSWORD.toCharArray());
        }
        nginx = new Nginx(folder, port -> """
                upstream fleet { server 127.0.0.1:%d; server 127.0.0.1:%d; }
                server {
                  listen 127.0.0.1:%d ssl;
                  ssl_certificate certificate.pem;
                  ssl_certificate_key key.pem;
                  client_max_body_size 5m;
                  location / {
                    proxy_pass http://fleet;
                    proxy_set_header Host $http_host;
                    proxy_set_header X-Forwarded-For $remote_addr;
                    proxy_set_header X-Forwarded-Proto $scheme;
                    proxy_read_timeout 60s;
                  }
                }
                """.formatted(first.port(), second.port(), port));
    }

    String url() {
        return "https://127.0.0.1:" + nginx.port();
    }

    /** What makes another JVM trust it. */
    List<String> jvmOptions() {
        return List.of("-Djavax.net.ssl.trustStore=" + trustStore, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    }

    HttpClient browser() throws IOException, GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder()
                .sslContext(tls)
                .cookieHandler(new CookieManager())
                .localAddress(InetAddress.getByName(CLIENT))
                .build();
    }

    @Override
    public void close() {
        nginx.close();
    }
}
