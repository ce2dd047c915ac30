package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Capacity 0, with threads enough that a worker is free for nearly every task. */
public class HandOff extends FourWays {

    @Override
    Shape shape() {
        return new Shape(32, 0, true, Carried.NOTHING);
    }

    @Benchmark
    public int roundTrip() throws InterruptedException, ExecutionException {
        return pool.submit(() -> 1).get();
    }

    @Benchmark
    @OperationsPerInvocation(16)
    public void fanOut() throws InterruptedException {
        CountDownLatch all = new CountDownLatch(16);
        for (int i = 0; i < 16; i++) {
            pool.execute(all::countDown);
        }
        all.await();
    }
}
