package io.dynamicpool.spring.internal.watch;

import io.dynamicpool.core.alarm.Alarms;
import io.dynamicpool.core.alarm.Reporter;
import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.alarm.SourceHealth;
import io.dynamicpool.core.internal.history.TaskHistory;
import io.dynamicpool.core.internal.meter.PoolMeters;
import io.dynamicpool.core.internal.meter.TaskMeters;
import io.dynamicpool.core.internal.meter.ThreadMeters;
import io.dynamicpool.core.internal.pool.JvmThreads;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.threads.ThreadScanner;
import io.dynamicpool.core.internal.tuning.TuningService;
import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.registry.ThreadPoolExecutorRegistry;
import io.dynamicpool.core.tuning.Tuning;
import io.dynamicpool.core.watch.Moment;
import io.dynamicpool.core.watch.Sampler;
import io.dynamicpool.spring.autoconfigure.DynamicThreadPoolAutoConfiguration;
import io.dynamicpool.spring.identity.DynamicThreadPoolInitializer;
import io.dynamicpool.spring.identity.InstanceIdentity;
import io.dynamicpool.spring.internal.compat.ContextClosing;
import io.dynamicpool.spring.internal.refresh.DocumentCheck;
import io.dynamicpool.spring.internal.refresh.LiveConfiguration;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import io.dynamicpool.spring.internal.watch.notice.Platforms;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.StringJoiner;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.SearchStrategy;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Configures the {@link Sampler}, the {@link Alarms} with their channels, the {@link Tuning}, and the meters. Those three
 * are the beans for applications, and Spring closes them. The library's other beans use their implementations.
 */
@AutoConfiguration(after = DynamicThreadPoolAutoConfiguration.class)
@ConditionalOnBean(value = LiveConfiguration.class, search = SearchStrategy.CURRENT)
public final class WatchAutoConfiguration {

    private WatchAutoConfiguration() {}

    @Bean
    static DocumentCheck dynamicThreadPoolPlatformCheck() {
        return properties -> Platforms.faults(properties.notifyPlatforms());
    }

    @Bean
    @ConditionalOnMissingBean(search = SearchStrategy.CURRENT)
    static Sampler dynamicThreadPoolSampler(ThreadPoolExecutorRegistry registry) {
        return new Sampler(registry, Moment::now);
    }

    @Bean(destroyMethod = "")
    static PoolSampler dynamicThreadPoolSamplerImplementation(Sampler sampler) {
        return sampler.unwrap(PoolSampler.class);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.context.support.RequestHandledEvent")
    static class Requests {

        @Bean
        RequestCounts dynamicThreadPoolRequestCounts(PoolSampler sampler) {
            RequestCounts counts = new RequestCounts();
            sampler.countTasksWith(counts::of);
            return counts;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {ScheduledFailures.CONTEXT, "io.micrometer.observation.ObservationHandler"})
    static class ScheduledMethods {
        @Bean
        ScheduledFailures dynamicThreadPoolScheduledFailures(ThreadPoolExecutorRegistry registry) {
            ScheduledFailures failures = new ScheduledFailures();
            registry.unwrap(PoolRegistry.class).addListener(failures);
            return failures;
        }
    }

    @Bean
    static ThreadScanner dynamicThreadPoolThreadScanner(ThreadPoolExecutorRegistry registry, PoolSampler sampler) {
        ThreadScanner scanner = new ThreadScanner(JvmThreads::all, registry.unwrap(PoolRegistry.class)::discovers);
        sampler.addListener(scanner);
        return scanner;
    }

    @Bean
    static TaskHistory dynamicThreadPoolTaskHistory(PoolSampler sampler) {
        TaskHistory history = new TaskHistory(sampler::now);
        sampler.addListener(history);
        return history;
    }

    @Bean
    static Channels dynamicThreadPoolChannels(ApplicationContext context) {
        return new Channels(context);
    }

    @Bean
    static Tuning dynamicThreadPoolTuning(ThreadPoolExecutorRegistry registry, Sampler sampler) {
        return new Tuning(registry, sampler);
    }

    @Bean(destroyMethod = "")
    static TuningService dynamicThreadPoolTuningImplementation(Tuning tuning) {
        return tuning.unwrap(TuningService.class);
    }

    @Bean
    static Alarms dynamicThreadPoolAlarms(
            ThreadPoolExecutorRegistry registry, DynamicThreadPoolInitializer initializer) {
        return new Alarms(registry, () -> reporter(initializer.identity()), Moment::now);
    }

    @Bean(destroyMethod = "")
    static AlarmMonitor dynamicThreadPoolAlarmsImplementation(
            Alarms bean,
            PoolSampler sampler,
            SourceFollower follower,
            Channels channels,
            TuningService tuning,
            ThreadScanner scanner) {
        AlarmMonitor alarms = bean.unwrap(AlarmMonitor.class);
        alarms.watchSource(() -> follower.status().map(WatchAutoConfiguration::health));
        alarms.adviseWith(tuning::adviceForAlarm);
        alarms.addListener(channels::send);
        sampler.addListener(alarms);
        scanner.addListener(alarms.threads()::onScan);
        return alarms;
    }

    private static Reporter reporter(InstanceIdentity identity) {
        StringJoiner where = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (!identity.itemId().equals(identity.application())) {
            where.add(identity.itemId());
        }
        if (!identity.profile().equals("default")) {
            where.add(identity.profile());
        }
        return new Reporter(identity.application(), identity.address() + where);
    }

    private static SourceHealth health(SourceStatus status) {
        SourceStatus.Refusal refusal =
                status.document() == SourceStatus.DocumentState.REFUSED ? status.lastRefusal() : null;
        return new SourceHealth(status.name(), status.outage(), refusal == null ? List.of() : refusal.faults());
    }

    @Bean
    static Watch dynamicThreadPoolWatch(
            ConfigurableApplicationContext context,
            LiveConfiguration configuration,
            ThreadPoolExecutorRegistry registry,
            PoolSampler sampler,
            AlarmMonitor alarms,
            Channels channels) {
        List<MeterSwitch> meters = List.copyOf(
                context.getBeansOfType(MeterSwitch.class, true, false).values());
        Watch watch = new Watch(
                ContextClosing.of(context),
                configuration,
                registry.unwrap(PoolRegistry.class),
                sampler,
                alarms,
                channels,
                meters);
        alarms.addListener(watch::onNotice);
        return watch;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class Meters {

        @Bean
        WatchMeters dynamicThreadPoolMeters(
                ThreadPoolExecutorRegistry registry,
                PoolSampler sampler,
                DynamicThreadPoolInitializer initializer,
                SourceFollower follower,
                Channels channels,
                ThreadScanner scanner,
                TaskHistory history) {
            String application = initializer.identity().application();
            PoolRegistry pools = registry.unwrap(PoolRegistry.class);
            PoolMeters meters = new PoolMeters(pools, application);
            sampler.addListener(meters);
            ThreadMeters threads = new ThreadMeters(application);
            scanner.addListener(threads::onScan);
            TaskMeters tasks = new TaskMeters(history, application);
            sampler.addListener(tasks);
            return new WatchMeters(
                    meters,
                    threads,
                    tasks,
                    pools,
                    follower,
                    channels,
                    Tags.of(PoolMeters.APPLICATION_TAG, application));
        }

        @Bean
        HistogramExport dynamicThreadPoolHistograms(ThreadPoolExecutorRegistry registry, ListableBeanFactory beans) {
            return new HistogramExport(registry.unwrap(PoolRegistry.class), beans);
        }
    }
}
