package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** 100,000 tasks that sleep, on the virtual kind and on the JDK's per-task executor with a semaphore. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4)
@Measurement(iterations = 10) // a collection falls into about one shot in three
@SuppressWarnings("NullAway.Init")
public class Sleepers extends Arena {

    private static final int TASKS = 100_000;

    @Param({"OURS", "JDK"})
    public Contender contender;

    /** How many run at once. Each sleeps for as long as makes 0.5 s the least possible in all. */
    @Param({"1000", "10000", "100000"})
    public int limit;

    private Semaphore permits;

    @Override
    Contender contender() {
        return contender;
    }

    @Override
    Shape shape() {
        return Shape.roomy(Shape.Kind.VIRTUAL, limit);
    }

    @Override
    void prepare() {
        permits = new Semaphore(limit);
    }

    @Benchmark
    public void millis() throws InterruptedException {
        CountDownLatch all = new CountDownLatch(TASKS);
        Runnable sleeper = () -> {
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(500) * limit / TASKS;
            for (long left; (left = end - System.nanoTime()) > 0; ) {
                LockSupport.parkNanos(left);
            }
            all.countDown();
        };
        Runnable limited = () -> {
            permits.acquireUninterruptibly();
            sleeper.run();
            permits.release();
        };
        for (int i = 0; i < TASKS; i++) {
            pool.execute(contender == Contender.JDK ? limited : sleeper);
        }
        all.await();
    }
}
