package io.dynamicpool.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Four submitters and many workers. */
@Warmup(iterations = 12, time = 500, timeUnit = TimeUnit.MILLISECONDS) // so many threads slow the JIT compiler
public class Crowd extends FourWays {

    private static final int SUBMITTERS = 4;

    @Param({"16", "200"})
    public int workers;

    @Override
    Shape shape() {
        return Shape.roomy(workers);
    }

    /** While one submitter's burst runs so do the others', so the score is the pool's time per task. */
    @Benchmark
    @Threads(SUBMITTERS)
    @OperationsPerInvocation(BURST * SUBMITTERS)
    public void burst() throws InterruptedException {
        burst(BURST, EMPTY);
    }
}
