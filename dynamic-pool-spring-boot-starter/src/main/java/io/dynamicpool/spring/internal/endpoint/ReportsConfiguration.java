package io.dynamicpool.spring.internal.endpoint;

import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.history.History;
import io.dynamicpool.core.internal.history.TaskHistory;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.threads.ThreadScanner;
import io.dynamicpool.core.internal.tuning.TuningService;
import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.identity.DynamicThreadPoolInitializer;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Imported by the endpoint and by the link to a server. An application that has neither keeps no history. */
public class ReportsConfiguration {
    @Bean
    @Lazy(false)
    static History dynamicThreadPoolHistory(PoolSampler sampler) {
        History history = new History();
        sampler.addListener(history);
        return history;
    }

    @Bean
    static Reports dynamicThreadPoolReports(
            ThreadPoolExecutorRegistry registry,
            History history,
            TaskHistory tasks,
            AlarmMonitor alarms,
            ThreadScanner scanner,
            TuningService tuning,
            SourceFollower follower,
            DynamicThreadPoolInitializer initializer) {
        return new Reports(
                registry.unwrap(PoolRegistry.class),
                history,
                tasks,
                alarms,
                scanner,
                tuning,
                follower,
                initializer::identity);
    }
}
