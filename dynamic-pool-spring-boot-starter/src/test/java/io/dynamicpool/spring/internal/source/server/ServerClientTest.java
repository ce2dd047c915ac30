package io.dynamicpool.spring.internal.source.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerClientTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost:9270",
                "ftp://localhost",
                "http://",
                "http://local host",
                "http://me:hunter2@localhost",
                "http://localhost?token=hunter2",
                "http://localhost/#hunter2"
            })
    void refusesWhatIsNoPlainWebAddressWithoutShowingIt(String url) {
        assertThatThrownBy(() -> new ServerClient(url, "token"))
                .hasMessageContaining("server.url")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void keepsThePathOfAServerBehindAProxy() {
        ServerClient client = new ServerClient(" HTTPS://localhost:8443/pools/ ", "token");

        assertThat(client.request("/link").build().uri()).hasToString("HTTPS://localhost:8443/pools/link");
    }
}
