package io.dynamicpool.server.internal.link;

import io.dynamicpool.core.source.ConfigSource;
import io.dynamicpool.dev.contract.ConfigSourceContract;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import io.dynamicpool.server.internal.store.Applications;
import io.dynamicpool.server.internal.store.Revisions;
import io.dynamicpool.server.internal.store.Transactions;
import io.dynamicpool.spring.internal.source.server.ServerClient;
import io.dynamicpool.spring.internal.source.server.ServerConfigSource;

class ServerSourceTest extends ConfigSourceContract {
    private final TestApplication shop = TestServer.shared().newApplication();

    @Override
    protected ConfigSource newSource() {
        return new ServerConfigSource(new ServerClient(shop.server().url(), shop.token()));
    }

    /** Without the check, as an edit in Nacos is recorded: the contract's texts are no pool documents. */
    @Override
    protected void publish(String text) {
        TestServer server = shop.server();
        server.bean(Transactions.class)
                .run(() -> server.bean(Revisions.class)
                        .add(server.bean(Applications.class).lock(shop.name()), text, "test", null, ""));
    }

    @Override
    protected void delete() {
        publish("");
    }
}
