package io.dynamicpool.server.internal.store;

import java.util.Objects;
import java.util.function.Supplier;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.springframework.boot.jdbc.DatabaseDriver;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs the changes that people make. When a call returns, its change survives a crash. */
@Component
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Transactions {
    private final TransactionTemplate template;
    private final JdbcClient jdbc;
    private final Dialect dialect;
    private final Catalog catalog;

    /** What a change may touch. */
    public enum Scope {
        ANYTHING,

        /** Only people's accounts, roles and tokens, of which the {@link Catalog} holds nothing. */
        ACCOUNTS
    }

    public <T> T call(Supplier<T> change) {
        return call(Scope.ANYTHING, change);
    }

    /** Joins the transaction of the calling thread, if it has one. The scope of that one must include this. */
    public <T> T call(Scope scope, Supplier<T> change) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            return change.get();
        }
        T result = Objects.requireNonNull(template.execute(_ -> change.get()));
        if (dialect.driver == DatabaseDriver.H2) {
            // H2 acknowledges a commit up to half a second before it writes it.
            jdbc.sql("CHECKPOINT SYNC").update();
        }
        if (scope == Scope.ANYTHING) {
            catalog.refreshIfPossible();
        }
        return result;
    }

    public void run(Runnable change) {
        run(Scope.ANYTHING, change);
    }

    public void run(Scope scope, Runnable change) {
        call(scope, () -> {
            change.run();
            return true;
        });
    }
}
