package io.dynamicpool.benchmarks;

import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/**
 * A contender's running pool.
 *
 * @param monitored whether its own monitoring has seen the tasks that it ran
 * @param application the starter's, in which {@code @Async} methods get their names; null for other contenders
 */
record Entrant(
        ExecutorService pool,
        BooleanSupplier monitored,
        Runnable cleanUp,
        @Nullable BeanFactory application) {

    Entrant(ExecutorService pool, BooleanSupplier monitored, Runnable cleanUp) {
        this(pool, monitored, cleanUp, null);
    }

    Entrant(ExecutorService pool, BooleanSupplier monitored) {
        this(pool, monitored, () -> {});
    }

    void finish() {
        boolean wasMonitored = monitored.getAsBoolean();
        pool.shutdownNow();
        cleanUp.run();
        if (!wasMonitored) {
            throw new IllegalStateException(pool.getClass().getName() + " was not monitoring");
        }
    }
}
