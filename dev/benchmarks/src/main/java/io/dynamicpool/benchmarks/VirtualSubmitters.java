package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time in {@code execute} on the virtual kind at its maximum, and on the JDK's per-task executor with a semaphore.
 * Each of 5,000 virtual threads submits a task and waits for it.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init")
public class VirtualSubmitters extends Arena {

    @Param({"OURS", "JDK"})
    public Contender contender;

    @Param("1000")
    public int limit;

    /** How long a task sleeps. */
    @Param({"0", "1000"})
    public int micros;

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
    public void execute(Tails tails) throws InterruptedException, ExecutionException {
        tails.measure(Thread.ofVirtual(), 5000, latencies -> {
            CountDownLatch done = new CountDownLatch(1);
            Runnable task = () -> {
                LockSupport.parkNanos(micros * 1000L);
                done.countDown();
            };
            Runnable limited = () -> {
                permits.acquireUninterruptibly();
                task.run();
                permits.release();
            };
            long before = System.nanoTime();
            pool.execute(contender == Contender.JDK ? limited : task);
            latencies.recordValue(System.nanoTime() - before);
            done.await();
        });
    }
}
