package io.dynamicpool.server.internal.store;

import static io.dynamicpool.server.internal.TestApplication.document;
import static io.dynamicpool.server.internal.TestServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.dev.fleet.LocalDatabase;
import io.dynamicpool.server.internal.Shop;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** The manual's steps to back up and restore. */
class BackupTest {
    private static final String PASSWORD = "--DYNAMIC_POOL_ADMIN_PASSWORD=" + TestServer.PASSWORD;
    private static final String SAVED = "# 订单 🚀 ' \\\n" + document(2);

    @Test
    void aCopyOfTheDataDirectory(@TempDir Path copy) throws IOException {
        try (TestServer server = new TestServer(PASSWORD)) {
            TestApplication shop = withSavedDocument(server);
            server.close();
            FileSystemUtils.copyRecursively(server.directory, copy);
            server.start();

            try (Shop instance = onLaterRevision(shop)) {
                server.close();
                FileSystemUtils.deleteRecursively(server.directory);
                FileSystemUtils.copyRecursively(copy, server.directory);
                server.start();

                assertRestored(shop, instance);
            }
        }
    }

    @Tag("system-tools")
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb"})
    void aDumpWhileTheServerRuns(String scheme) {
        try (LocalDatabase database = LocalDatabase.start(scheme);
                TestServer server = TestServer.on(database)) {
            assertRestoresADump(server, database);
        }
    }

    static void assertRestoresADump(TestServer server, LocalDatabase database) {
        TestApplication shop = withSavedDocument(server);
        Path dump = database.dump();

        try (Shop instance = onLaterRevision(shop)) {
            server.close();
            database.empty();
            database.load(dump);
            server.start();

            assertRestored(shop, instance);
        }
    }

    private static TestApplication withSavedDocument(TestServer server) {
        TestApplication shop = server.newApplication();
        shop.publish(SAVED);
        return shop;
    }

    private static Shop onLaterRevision(TestApplication shop) {
        shop.publish(document(3));
        Shop instance = new Shop(shop);
        assertThat(instance.orders().getCorePoolSize()).isEqualTo(3);
        return instance;
    }

    private static void assertRestored(TestApplication shop, Shop instance) {
        assertThat(shop.text()).isEqualTo(SAVED);
        eventually().until(() -> instance.orders().getCorePoolSize() == 2);

        // This revision takes the number of one that the instance has seen.
        shop.publish(document(4));
        eventually().until(() -> instance.orders().getCorePoolSize() == 4);
    }
}
