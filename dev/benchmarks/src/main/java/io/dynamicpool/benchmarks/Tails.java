package io.dynamicpool.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The nanoseconds a task and the tail of one latency, in microseconds, while submitters repeat a step for a second. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Tails {

    public double figure;
    public double p99;
    public double p999;
    public double worst;

    /** Submits tasks, waits for them, and records one latency in nanoseconds for each. */
    interface Step {
        void run(Histogram latencies) throws InterruptedException, ExecutionException;
    }

    void measure(Thread.Builder threads, int submitters, Step step) throws InterruptedException, ExecutionException {
        Histogram latencies = new AtomicHistogram(TimeUnit.MINUTES.toNanos(1), 2);
        // They start together, once all their threads exist.
        long start = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(submitters == 1 ? 1 : 100);
        long end = start + TimeUnit.SECONDS.toNanos(1);
        List<FutureTask<?>> running = new ArrayList<>();
        for (int i = 0; i < submitters; i++) {
            FutureTask<?> submitter = new FutureTask<>(() -> {
                for (long left; (left = start - System.nanoTime()) > 0; ) {
                    LockSupport.parkNanos(left);
                }
                while (System.nanoTime() - end < 0) {
                    step.run(latencies);
                }
                return true;
            });
            running.add(submitter);
            threads.start(submitter);
        }
        for (FutureTask<?> submitter : running) {
            submitter.get();
        }
        figure = (double) (System.nanoTime() - start) / (double) latencies.getTotalCount();
        p99 = (double) latencies.getValueAtPercentile(99) / 1e3;
        p999 = (double) latencies.getValueAtPercentile(99.9) / 1e3;
        worst = (double) latencies.getMaxValue() / 1e3;
    }
}
