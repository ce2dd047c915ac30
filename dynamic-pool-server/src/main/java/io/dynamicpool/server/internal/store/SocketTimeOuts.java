package io.dynamicpool.server.internal.store;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.jdbc.DatabaseDriver;
import org.springframework.stereotype.Component;

/** After a failover a connection can fall silent, and no query time-out ends a read on it. By default the drivers wait for ever. */
@Component
final class SocketTimeOuts implements BeanPostProcessor {
    private final Duration limit;

    SocketTimeOuts() {
        this(Duration.ofSeconds(20));
    }

    SocketTimeOuts(Duration limit) {
        this.limit = limit;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource pool) {
            DatabaseDriver driver = DatabaseDriver.fromJdbcUrl(pool.getJdbcUrl());
            if (driver != DatabaseDriver.H2) {
                long inDriversUnit = driver == DatabaseDriver.POSTGRESQL ? limit.toSeconds() : limit.toMillis();
                pool.getDataSourceProperties().putIfAbsent("socketTimeout", Long.toString(inDriversUnit));
            }
        }
        return bean;
    }
}
