package io.dynamicpool.server.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.server.internal.TestServer;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionsTest {
    private final TestServer server = TestServer.shared();

    @Test
    void aChangeOfAccountsDoesNotReadTheCatalogAgain() {
        // No background job refreshes this one.
        Catalog catalog = new Catalog(
                server.bean(Applications.class),
                server.bean(Revisions.class),
                server.bean(Tokens.class),
                server.bean(Changes.class));
        Transactions transactions = new Transactions(
                server.bean(TransactionTemplate.class),
                server.bean(JdbcClient.class),
                server.bean(Dialect.class),
                catalog);
        String name = server.newApplication().name();

        transactions.run(Transactions.Scope.ACCOUNTS, () -> {});
        assertThat(catalog.application(name)).isEmpty();

        transactions.run(() -> {});
        assertThat(catalog.application(name)).isPresent();
    }
}
