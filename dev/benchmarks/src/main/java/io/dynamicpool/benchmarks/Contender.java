package io.dynamicpool.benchmarks;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The pools that are compared. */
public enum Contender {
    OURS,
    HIPPO4J,
    DYNAMIC_TP,
    JDK,
    JDK_METERED,
    FORK_JOIN;

    Entrant enter(Shape shape) {
        return switch (this) {
            case OURS -> Starter.enter(shape);
            case HIPPO4J -> Peers.hippo4j(shape);
            case DYNAMIC_TP -> Peers.dynamicTp(shape);
            case JDK ->
                new Entrant(
                        shape.kind() == Shape.Kind.VIRTUAL ? Executors.newVirtualThreadPerTaskExecutor() : jdk(shape),
                        () -> true);
            case JDK_METERED -> metered(shape);
            case FORK_JOIN -> new Entrant(new ForkJoinPool(shape.threads()), () -> true);
        };
    }

    private static ThreadPoolExecutor jdk(Shape shape) {
        int threads = shape.threads();
        Carried carried = shape.carried();
        if (!carried.needsWrapper()) {
            return new ThreadPoolExecutor(threads, threads, 60, TimeUnit.SECONDS, jdkQueue(shape), jdkPolicy(shape));
        }
        return new ThreadPoolExecutor(threads, threads, 60, TimeUnit.SECONDS, jdkQueue(shape), jdkPolicy(shape)) {
            @Override
            public void execute(Runnable task) {
                super.execute(carried.wrap(task));
            }
        };
    }

    static BlockingQueue<Runnable> jdkQueue(Shape shape) {
        return shape.capacity() == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(shape.capacity());
    }

    static RejectedExecutionHandler jdkPolicy(Shape shape) {
        return shape.callerRuns() ? new ThreadPoolExecutor.CallerRunsPolicy() : new ThreadPoolExecutor.AbortPolicy();
    }

    private static Entrant metered(Shape shape) {
        MeterRegistry meters = new SimpleMeterRegistry();
        return new Entrant(
                ExecutorServiceMetrics.monitor(meters, jdk(shape), "bench"),
                () -> meters.get("executor").timer().count() > 0);
    }
}
