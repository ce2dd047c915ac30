package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The time from submission to start, with one submitter that waits for each batch of tasks. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
public class Latency extends FourWays {

    @Param({"1", "100"})
    public int batch;

    @Benchmark
    public void start(Tails tails) throws InterruptedException, ExecutionException {
        tails.measure(Thread.ofPlatform(), 1, latencies -> {
            CountDownLatch all = new CountDownLatch(batch);
            for (int i = 0; i < batch; i++) {
                long submitted = System.nanoTime();
                pool.execute(() -> {
                    latencies.recordValue(System.nanoTime() - submitted);
                    all.countDown();
                });
            }
            all.await();
        });
    }
}
