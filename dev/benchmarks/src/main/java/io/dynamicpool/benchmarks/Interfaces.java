package io.dynamicpool.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.slf4j.MDC;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Each way of handing in tasks, with and without an MDC to carry. */
@SuppressWarnings("NullAway.Init")
public class Interfaces extends FourWays {

    private static final int BATCH = 1000;
    private static final Callable<Integer> ONE = () -> 1;

    @Param({"false", "true"})
    public boolean mdc;

    private final List<Callable<Integer>> batch = Collections.nCopies(BATCH, ONE);
    private AnnotationConfigApplicationContext context;
    private Service service;

    @Override
    Shape shape() {
        return new Shape(4, Shape.ROOMY, false, mdc ? Carried.MDC : Carried.NOTHING);
    }

    /** JMH calls this on the thread that then submits. */
    @Override
    void prepare() {
        context = new AnnotationConfigApplicationContext();
        context.getBeanFactory().registerSingleton("bench", (Executor) pool);
        context.register(Asynchronous.class, Service.class);
        context.refresh();
        service = Objects.requireNonNullElse(entrant.application(), context).getBean(Service.class);
        if (mdc) {
            MDC.put("traceId", "4bf92f3577b34da6a3ce929d0e0e4736");
            MDC.put("spanId", "00f067aa0ba902b7");
        }
    }

    @Override
    void release() {
        context.close();
        if (mdc && !mdcFollows()) {
            throw new IllegalStateException("The MDC did not follow the task");
        }
    }

    private boolean mdcFollows() {
        return CompletableFuture.supplyAsync(() -> MDC.get("spanId") != null, pool)
                .join();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void execute() throws InterruptedException {
        burst(BATCH, EMPTY);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public int submit() throws InterruptedException, ExecutionException {
        return sum(() -> pool.submit(ONE));
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public Object invokeAll() throws InterruptedException {
        return pool.invokeAll(batch);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public int completableFuture() throws InterruptedException, ExecutionException {
        return sum(() -> CompletableFuture.supplyAsync(() -> 1, pool));
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public int async() throws InterruptedException, ExecutionException {
        return sum(service::one);
    }

    private static int sum(Supplier<Future<Integer>> submission) throws InterruptedException, ExecutionException {
        List<Future<Integer>> futures = new ArrayList<>(BATCH);
        for (int i = 0; i < BATCH; i++) {
            futures.add(submission.get());
        }
        int sum = 0;
        for (Future<Integer> future : futures) {
            sum += future.get();
        }
        return sum;
    }

    @EnableAsync
    static class Asynchronous {}

    static class Service {
        @Async("bench")
        CompletableFuture<Integer> one() {
            return CompletableFuture.completedFuture(1);
        }
    }
}
