package io.dynamicpool.benchmarks;

import cn.hippo4j.core.executor.DynamicThreadPoolExecutor;
import cn.hippo4j.core.plugin.impl.TaskTimeoutNotifyAlarmPlugin;
import java.util.Map;
import java.util.Set;
import org.dromara.dynamictp.core.DtpRegistry;
import org.dromara.dynamictp.core.executor.DtpExecutor;
import org.dromara.dynamictp.core.support.ThreadPoolBuilder;
import org.dromara.dynamictp.core.support.task.wrapper.TaskWrappers;
import org.dromara.dynamictp.spring.annotation.EnableDynamicTp;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The peers' pools, with the queues, plug-ins and registration that their starters give them. */
final class Peers {

    private Peers() {}

    static Entrant hippo4j(Shape shape) {
        var builder = cn.hippo4j.core.executor.support.ThreadPoolBuilder.builder()
                .dynamicPool()
                .threadPoolId("bench")
                .threadFactory("bench")
                .poolThreadSize(shape.threads(), shape.threads())
                .workQueue(Contender.jdkQueue(shape))
                .rejected(Contender.jdkPolicy(shape))
                .executeTimeOut(Shape.TIME_OUT_MILLIS);
        if (shape.carried().needsWrapper()) {
            builder.taskDecorator(shape.carried()::wrap); // it has none of its own
        }
        DynamicThreadPoolExecutor pool = (DynamicThreadPoolExecutor) builder.build();
        return new Entrant(
                pool,
                () -> pool.getExecuteAwarePluginList().stream()
                        .anyMatch(plugin -> plugin instanceof TaskTimeoutNotifyAlarmPlugin timer
                                && timer.getExecuteTimeOut() == Shape.TIME_OUT_MILLIS));
    }

    /** With its run time-out off, which would add a timer to each task: the comparison favours it. */
    static Entrant dynamicTp(Shape shape) {
        ThreadPoolBuilder builder = ThreadPoolBuilder.newBuilder()
                .threadPoolName("bench")
                .threadFactory("bench")
                .corePoolSize(shape.core())
                .maximumPoolSize(shape.threads())
                .queueCapacity(shape.capacity())
                .workQueue(shape.capacity() == 0 ? "SynchronousQueue" : "VariableLinkedBlockingQueue", shape.capacity())
                .rejectedExecutionHandler(shape.callerRuns() ? "CallerRunsPolicy" : "AbortPolicy");
        switch (shape.carried()) {
            case MDC, NEW_TRACE_ID ->
                builder.taskWrappers(TaskWrappers.getInstance().getByNames(Set.of("mdc")));
            case TTL -> builder.taskWrappers(TaskWrappers.getInstance().getByNames(Set.of("ttl")));
            case TRACING -> builder.taskWrapper(shape.carried()::wrap);
            case NOTHING, AGENT -> {}
        }
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("bench", Map.of("APP.NAME", "bench")));
        context.register(WithDynamicTp.class);
        context.registerBean("bench", DtpExecutor.class, () -> switch (shape.kind()) {
            case GROW_FIRST -> builder.buildEager();
            case PRIORITY -> builder.buildPriority();
            case ORDERED -> builder.buildOrdered();
            case SCHEDULED -> (DtpExecutor) builder.buildScheduled();
            default -> builder.buildDynamic();
        });
        context.refresh();
        DtpExecutor pool = context.getBean(DtpExecutor.class);
        var statistics = DtpRegistry.getExecutorWrapper("bench").getThreadPoolStatProvider();
        // Its scheduler times no task, so there the count is all that its monitoring has.
        return new Entrant(
                pool,
                () -> statistics.getPerformanceProvider().getSnapshotAndReset().getTps() > 0
                        || (shape.kind() == Shape.Kind.SCHEDULED && pool.getCompletedTaskCount() > 0)
                        || statistics.getRejectedTaskCount() > 0,
                context::close);
    }

    @EnableDynamicTp
    static class WithDynamicTp {}
}
