package io.dynamicpool.server.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.TestServer;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs only with {@code -Ddatabase=mysql}. It uses the shared database, as MySQL is slow to set up. */
class MySqlIT {
    private final TestServer server = TestServer.shared();

    @Test
    void isNotMariaDb() {
        assertThat(server.bean(JdbcClient.class)
                        .sql("SELECT VERSION()")
                        .query(String.class)
                        .single())
                .doesNotContain("MariaDB");
    }

    @Test
    void aServerStartsAgainOnARestoredDump() {
        BackupTest.assertRestoresADump(server, TestServer.sharedDatabase());
    }
}
