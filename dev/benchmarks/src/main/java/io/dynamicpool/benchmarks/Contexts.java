package io.dynamicpool.benchmarks;

import brave.Tracing;
import brave.context.slf4j.MDCScopeDecorator;
import brave.propagation.ThreadLocalCurrentTraceContext;
import com.alibaba.ttl.TransmittableThreadLocal;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.slf4j.MDC;

/** Bursts of tasks that read their submitter's context. Every pool carries it, and a task that misses it fails the run. */
@SuppressWarnings("NullAway.Init")
public class Contexts extends FourWays {

    private static final String[] TRACE_IDS = IntStream.range(0, BURST)
            .mapToObj(i -> "4bf92f3577b34da6a3ce929d%08x".formatted(i))
            .toArray(String[]::new);

    @Param({"MDC", "NEW_TRACE_ID", "TRACING", "TTL"})
    public Carried carried;

    private Reader reader;

    @Override
    Shape shape() {
        return new Shape(4, Shape.ROOMY, false, carried);
    }

    /** JMH calls this on the thread that then submits. The workers start first, so that they inherit nothing. */
    @Override
    void prepare() throws InterruptedException {
        burst(100, EMPTY);
        reader = new Reader(
                switch (carried) {
                    case TRACING -> startSpan();
                    case TTL -> setTenant();
                    default -> fillMdc();
                });
    }

    private static BooleanSupplier fillMdc() {
        MDC.put("traceId", TRACE_IDS[0]);
        MDC.put("spanId", "00f067aa0ba902b7");
        MDC.put("user", "4711");
        return () -> MDC.get("traceId") != null;
    }

    private static BooleanSupplier setTenant() {
        TransmittableThreadLocal<String> tenant = new TransmittableThreadLocal<>();
        tenant.set("north");
        return () -> tenant.get() != null;
    }

    @SuppressWarnings("CheckReturnValue") // the scope stays open until the JVM ends
    private static BooleanSupplier startSpan() {
        var current = ThreadLocalCurrentTraceContext.newBuilder()
                .addScopeDecorator(MDCScopeDecorator.get())
                .build();
        BraveTracer tracer = new BraveTracer(
                Tracing.newBuilder().currentTraceContext(current).build().tracer(),
                new BraveCurrentTraceContext(current));
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(new DefaultTracingObservationHandler(tracer));
        Observation.start("request", observations).openScope();
        return () -> current.get() != null && MDC.get("traceId") != null;
    }

    @Override
    void release() {
        reader.check();
    }

    @Benchmark
    @OperationsPerInvocation(BURST)
    public void burst() throws InterruptedException {
        if (carried != Carried.NEW_TRACE_ID) {
            burst(BURST, reader);
            return;
        }
        for (int i = 1; i < BURST; i++) {
            MDC.put("traceId", TRACE_IDS[i]);
            pool.execute(reader);
        }
        burst(1, reader);
    }

    /** A task that reads its context. */
    static final class Reader implements Runnable {
        private final BooleanSupplier seesContext;
        private volatile boolean missed;

        Reader(BooleanSupplier seesContext) {
            this.seesContext = seesContext;
        }

        @Override
        public void run() {
            if (!seesContext.getAsBoolean()) {
                missed = true;
            }
        }

        void check() {
            if (missed) {
                throw new IllegalStateException("The context did not follow a task");
            }
        }
    }
}
