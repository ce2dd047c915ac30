package io.dynamicpool.server.internal.store;

import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.dynamicpool.server.internal.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs only where the system property {@code database} names one, as H2 has no socket. */
class SilentDatabaseIT {
    /** A connection passes bytes only until the next failover. */
    private final AtomicInteger failovers = new AtomicInteger();

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aQueryOnASilentConnectionFailsAndTheNextGetsANewOne() throws IOException, SQLException {
        HikariDataSource real = TestServer.shared().bean(HikariDataSource.class);
        int port = URI.create(real.getJdbcUrl().substring("jdbc:".length())).getPort();
        try (ServerSocket relay = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                HikariDataSource pool = new HikariDataSource()) {
            Thread.startVirtualThread(() -> relay(relay, port));
            pool.setJdbcUrl(real.getJdbcUrl().replace(":" + port + "/", ":" + relay.getLocalPort() + "/"));
            pool.setUsername(real.getUsername());
            pool.setPassword(real.getPassword());
            pool.setMaximumPoolSize(1);
            // On a slow machine, connecting may take several tries under so short a limit.
            pool.setInitializationFailTimeout(-1);
            new SocketTimeOuts(Duration.ofSeconds(1)).postProcessAfterInitialization(pool, "pool");

            try (Connection connection = pool.getConnection()) {
                failovers.incrementAndGet();

                assertThatThrownBy(() -> selectOne(connection)).hasRootCauseInstanceOf(SocketTimeoutException.class);
            }

            eventually().ignoreExceptions().untilAsserted(() -> {
                try (Connection connection = pool.getConnection()) {
                    assertThat(selectOne(connection)).isTrue();
                }
            });
        }
    }

    private static boolean selectOne(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeQuery("SELECT 1").next();
        }
    }

    private void relay(ServerSocket relay, int port) {
        try {
            while (true) {
                Socket client = relay.accept();
                Socket database = new Socket(InetAddress.getLoopbackAddress(), port);
                int since = failovers.get();
                Thread.startVirtualThread(() -> pass(client, database, since));
                Thread.startVirtualThread(() -> pass(database, client, since));
            }
        } catch (IOException e) {
            // The test has closed the relay.
        }
    }

    private void pass(Socket from, Socket to, int since) {
        try (from;
                to) {
            byte[] bytes = new byte[8192];
            for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                if (failovers.get() == since) {
                    to.getOutputStream().write(bytes, 0, count);
                }
            }
        } catch (IOException e) {
            // The other direction has closed both sockets.
        }
    }
}
