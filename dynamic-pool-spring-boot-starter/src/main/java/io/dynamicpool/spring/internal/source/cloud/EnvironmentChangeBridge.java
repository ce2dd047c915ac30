package io.dynamicpool.spring.internal.source.cloud;

import io.dynamicpool.core.internal.ClassNames;
import io.dynamicpool.spring.internal.refresh.SourceFollower;
import lombok.RequiredArgsConstructor;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.SmartApplicationListener;

/**
 * Reloads the configuration on Spring Cloud's {@code EnvironmentChangeEvent}. It ignores the event's keys and reads the
 * whole environment, so a repeated or late event changes nothing.
 */
@RequiredArgsConstructor
public final class EnvironmentChangeBridge implements SmartApplicationListener {

    private static final String EVENT = "org.springframework.cloud.context.environment.EnvironmentChangeEvent";

    private final ConfigCenterProperties center;
    private final SourceFollower follower;

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return ClassNames.isOrExtends(type, EVENT);
    }

    @Override
    public synchronized void onApplicationEvent(ApplicationEvent event) {
        center.scanPropertySources();
        follower.reload(center::notifySources);
    }

    /** On another thread, it could see the next refresh half done. */
    public boolean supportsAsyncExecution() {
        return false;
    }

    /** Before the application's beans are rebound, because a binding failure stops the event's delivery. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE - 1;
    }
}
