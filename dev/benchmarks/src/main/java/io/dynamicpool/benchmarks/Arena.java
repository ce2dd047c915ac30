package io.dynamicpool.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What every dispatch benchmark shares: a contender's pool, and the settings of the run. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(
        value = 2,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public abstract class Arena {

    static final Runnable EMPTY = () -> {};
    static final int BURST = 10_000;

    ExecutorService pool;
    Entrant entrant;

    abstract Contender contender();

    Shape shape() {
        return Shape.roomy(4);
    }

    void prepare() throws InterruptedException {}

    void release() {}

    @Setup
    public void enter() throws InterruptedException {
        entrant = contender().enter(shape());
        pool = entrant.pool();
        prepare();
    }

    @TearDown
    public void finish() {
        release();
        entrant.finish();
    }

    /** Hands in that many tasks, and waits for the last, which every pool here takes last. */
    final void burst(int tasks, Runnable task) throws InterruptedException {
        for (int i = 1; i < tasks; i++) {
            pool.execute(task);
        }
        CountDownLatch last = new CountDownLatch(1);
        pool.execute(() -> {
            task.run();
            last.countDown();
        });
        last.await();
    }
}
