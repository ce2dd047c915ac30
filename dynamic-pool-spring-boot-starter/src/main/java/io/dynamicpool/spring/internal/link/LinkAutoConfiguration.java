package io.dynamicpool.spring.internal.link;

import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.history.TaskHistory;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.spring.identity.DynamicThreadPoolInitializer;
import io.dynamicpool.spring.internal.compat.ContextClosing;
import io.dynamicpool.spring.internal.endpoint.Reports;
import io.dynamicpool.spring.internal.endpoint.ReportsConfiguration;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.source.server.ServerClient;
import io.dynamicpool.spring.internal.watch.WatchAutoConfiguration;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.SearchStrategy;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Import;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Configures the link to the fleet server, for an application that sets {@code server.url}. */
@AutoConfiguration(after = WatchAutoConfiguration.class)
@ConditionalOnBean(value = AlarmMonitor.class, search = SearchStrategy.CURRENT)
@Conditional(LinkAutoConfiguration.HasServer.class)
@Import(ReportsConfiguration.class)
public final class LinkAutoConfiguration {
    private LinkAutoConfiguration() {}

    static final class HasServer implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return ServerClient.isConfigured(context.getEnvironment());
        }
    }

    @Bean
    @DependsOn("dynamicThreadPoolWatch")
    static ServerLink dynamicThreadPoolServerLink(
            ConfigurableApplicationContext context,
            ThreadPoolExecutorRegistry registry,
            Reports reports,
            PoolSampler sampler,
            TaskHistory tasks,
            AlarmMonitor alarms,
            Channels channels,
            SourceFollower follower,
            DynamicThreadPoolInitializer initializer) {
        PoolRegistry pools = registry.unwrap(PoolRegistry.class);
        Intervals intervals = new Intervals();
        sampler.addListener(intervals);
        HeldNotices notices = new HeldNotices(channels, alarms::repeatInterval);
        channels.groupWith(notices);
        TrialOverrides trial = new TrialOverrides(pools, follower);
        alarms.expectDrift(trial::explains);
        return new ServerLink(
                ContextClosing.of(context),
                ServerClient.of(context.getEnvironment()).orElseThrow(),
                new ReportFactory(pools, reports, intervals, tasks, alarms, follower, initializer::identity),
                notices,
                trial);
    }
}
