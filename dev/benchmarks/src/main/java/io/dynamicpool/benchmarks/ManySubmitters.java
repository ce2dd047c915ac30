package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The time in {@code execute}, with 200 workers, and 200 submitters that each wait for each batch of their tasks. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
public class ManySubmitters extends FourWays {

    @Param({"1", "20", "1000"})
    public int batch;

    @Override
    Shape shape() {
        return Shape.roomy(200);
    }

    @Benchmark
    public void execute(Tails tails) throws InterruptedException, ExecutionException {
        tails.measure(Thread.ofPlatform(), 200, latencies -> {
            CountDownLatch all = new CountDownLatch(batch);
            Runnable task = () -> {
                Dispatch.SHORT.run();
                all.countDown();
            };
            for (int i = 0; i < batch; i++) {
                long before = System.nanoTime();
                pool.execute(task);
                latencies.recordValue(System.nanoTime() - before);
            }
            all.await();
        });
    }
}
