package io.dynamicpool.spring.internal.beans;

import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.spring.internal.refresh.LiveConfiguration;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import lombok.RequiredArgsConstructor;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.Ordered;

/** Enables edits once the application has started, and drains the pools when the context closes. */
@RequiredArgsConstructor
public final class PoolLifecycle implements SmartLifecycle, ApplicationListener<ContextRefreshedEvent>, Ordered {

    /**
     * Higher phases stop first: web servers, message listeners and Spring's executors, which hand work to pools. The
     * connection factories that tasks need stop at 0 or below.
     */
    public static final int PHASE = 1024;

    /** For what starts before edits are enabled, and stops after the drain. */
    public static final int AROUND_PHASE = PHASE - 1;

    private final ConfigurableApplicationContext context;
    private final PoolRegistry registry;
    private final PoolBeans poolBeans;
    private final TaskExtensions extensions;
    private final LiveConfiguration configuration;
    private final SourceFollower follower;
    private volatile boolean running;

    @Override
    public void start() {
        for (ExecutorBean bean : poolBeans.executors.all()) {
            if (!bean.isMocked()) {
                poolBeans.refuseIfMarked(bean, bean.scopeFault());
            }
        }
        poolBeans.executors.makeAll(configuration.properties().executorIds());
        extensions.fetch();
        follower.recheck();
        running = true;
    }

    /** Waits for this event because the web server's pool may still refuse the document before it is saved as good. */
    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            follower.follow();
            poolBeans.onStarted();
        }
    }

    /** Synchronous even if the application delivers its events on an executor. */
    public boolean supportsAsyncExecution() {
        return false;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    /** Drains only on close. A stopped or paused context may start again, but a drained pool cannot. */
    @Override
    public void stop() {
        if (poolBeans.closing.hasBegun()) {
            follower.close();
            registry.drain();
            running = false;
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
