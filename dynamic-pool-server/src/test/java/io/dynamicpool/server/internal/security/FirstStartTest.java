package io.dynamicpool.server.internal.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.Environment;

@ExtendWith(OutputCaptureExtension.class)
class FirstStartTest {
    @Test
    void generatesAPasswordForItsOwnerAloneAndStoresNoSecretInTheClear(CapturedOutput log) throws IOException {
        List<String> secrets = new ArrayList<>();
        Path directory;
        try (TestServer server = new TestServer()) {
            directory = server.directory;
            String password =
                    Files.readString(directory.resolve("admin-password")).strip();
            Api admin = server.api().basic("admin", password);

            secrets.add(password);
            secrets.add(admin.call("POST", "/api/applications", Map.of("name", "the-shop"))
                    .expect(201)
                    .json()
                    .path("token")
                    .asString());
            secrets.add(admin.call("POST", "/api/session/tokens", Map.of())
                    .expect(201)
                    .json()
                    .path("token")
                    .asString());
            server.api()
                    .basic("admin", "admin")
                    .call("GET", "/api/applications", "")
                    .expect(401);
            // A password that was typed into the field for the name.
            server.api().signIn("my-secret-password", "").expect(401);
            secrets.add("my-secret-password");

            assertThat(server.bean(Environment.class).getProperty("server.address"))
                    .isEqualTo("127.0.0.1");
            assertThat(admin.call("GET", "/api/audit", "").text())
                    .contains("the-shop")
                    .doesNotContain(secrets);
        }

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("admin-password"))))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory)))
                .isEqualTo("rwx------");
        assertThat(Files.readString(directory.resolve("fleet.mv.db"), StandardCharsets.ISO_8859_1))
                .contains("the-shop")
                .doesNotContain(secrets);
        assertThat(log.getAll()).contains("admin-password").doesNotContain(secrets);
    }
}
