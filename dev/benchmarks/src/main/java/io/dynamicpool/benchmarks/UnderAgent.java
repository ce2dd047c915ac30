package io.dynamicpool.benchmarks;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/** As {@link Contexts}, within a span of OpenTelemetry's agent, which exports nothing. */
@Fork(
        value = 2,
        jvmArgsAppend = {
            "-Xms1g",
            "-Xmx1g",
            "-javaagent:dev/benchmarks/target/opentelemetry-javaagent.jar",
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none"
        })
@Warmup(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class UnderAgent extends FourWays {

    private Contexts.Reader reader;

    @Override
    Shape shape() {
        return new Shape(4, Shape.ROOMY, false, Carried.AGENT);
    }

    @Override
    @SuppressWarnings({"MustBeClosedChecker", "CheckReturnValue"}) // the scope stays open until the JVM ends
    void prepare() {
        GlobalOpenTelemetry.getTracer("bench")
                .spanBuilder("request")
                .startSpan()
                .makeCurrent();
        reader = new Contexts.Reader(() -> Span.current().getSpanContext().isValid());
    }

    @Override
    void release() {
        reader.check();
    }

    /** The agent keeps the context in the task's object, so each task is a new one. */
    @Benchmark
    @OperationsPerInvocation(BURST)
    public void burst() throws InterruptedException {
        for (int i = 1; i < BURST; i++) {
            pool.execute(() -> reader.run());
        }
        burst(1, reader);
    }
}
