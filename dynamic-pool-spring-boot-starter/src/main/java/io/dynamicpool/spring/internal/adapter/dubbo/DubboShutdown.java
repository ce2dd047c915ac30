package io.dynamicpool.spring.internal.adapter.dubbo;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.spring.internal.beans.PoolLifecycle;
import io.dynamicpool.spring.internal.compat.ContextClosing;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.SmartApplicationListener;

/**
 * Puts off the destruction of Dubbo until the pools have drained, so that their tasks can still call it.
 *
 * <p>Two things destroy Dubbo: its listener for {@link ContextClosedEvent}, which comes before every life-cycle phase,
 * and its JVM shutdown hook, which runs beside Spring's. The listener is told to leave Dubbo running, and this bean
 * destroys it in the phase after the drain. The hook is made to wait for that phase. Providers still leave the registry
 * at once, so that no new work comes in.
 */
@Slf4j
@RequiredArgsConstructor
public final class DubboShutdown implements SmartLifecycle, SmartApplicationListener, DisposableBean {

    /** How long the hook waits for the context to start closing. It never closes if Spring's hook is disabled. */
    private static final int SECONDS_UNTIL_CLOSE = 3;

    /** As long as Spring Boot's own hook waits for a context that another thread is closing. */
    private static final int MAX_WAIT_MINUTES = 10;

    private final ConfigurableApplicationContext context;
    private final ContextClosing contextClosing;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CountDownLatch drained = new CountDownLatch(1);
    private volatile @Nullable DubboModels dubbo;
    private volatile boolean unsupported;

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return ContextRefreshedEvent.class.isAssignableFrom(type) || ContextClosedEvent.class.isAssignableFrom(type);
    }

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (!context.equals(event.getSource())) {
            return;
        }
        if (event instanceof ContextClosedEvent) {
            closing.countDown();
            ifSupported(() -> models().keepRunningWithoutProviders());
        } else {
            ifSupported(() -> models().delayShutdownHooks(this::awaitDrain));
        }
    }

    private synchronized DubboModels models() {
        if (dubbo == null) {
            dubbo = new DubboModels(context);
        }
        return dubbo;
    }

    private void ifSupported(Runnable step) {
        try {
            step.run();
        } catch (LinkageError e) {
            if (!unsupported) {
                unsupported = true;
                log.warn(
                        "This version of Dubbo is not supported, so it may shut down before the pools have drained: {}",
                        Text.of(e));
            }
        }
    }

    private void awaitDrain() {
        try {
            if (closing.await(SECONDS_UNTIL_CLOSE, TimeUnit.SECONDS) || contextClosing.hasBegun()) {
                drained.await(MAX_WAIT_MINUTES, TimeUnit.MINUTES);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Just before Dubbo's listener. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE - 1;
    }

    /** Synchronous even if the application delivers its events on an executor. */
    public boolean supportsAsyncExecution() {
        return false;
    }

    @Override
    public void start() {}

    @Override
    public void stop() {
        if (contextClosing.hasBegun()) {
            destroy();
        }
    }

    @Override
    public boolean isRunning() {
        return drained.getCount() > 0;
    }

    @Override
    public int getPhase() {
        return PoolLifecycle.AROUND_PHASE;
    }

    @Override
    public void destroy() {
        // This comes first, because a waiting hook holds Dubbo's locks.
        drained.countDown();
        ifSupported(() -> models().release());
    }
}
