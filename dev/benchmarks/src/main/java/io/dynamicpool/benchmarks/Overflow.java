package io.dynamicpool.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** A submission to a pool that is full. */
public class Overflow extends FourWays {

    @Param({"false", "true"})
    public boolean callerRuns;

    private final CompletableFuture<Object> released = new CompletableFuture<>();

    @Override
    Shape shape() {
        return new Shape(1, 1, callerRuns, Carried.NOTHING);
    }

    @Override
    void prepare() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(() -> {
            started.countDown();
            released.join();
        });
        started.await();
        pool.execute(EMPTY);
    }

    @Override
    void release() {
        released.complete(this);
    }

    @Benchmark
    public boolean rejection() {
        try {
            pool.execute(EMPTY);
            return false;
        } catch (RejectedExecutionException e) {
            return true;
        }
    }
}
