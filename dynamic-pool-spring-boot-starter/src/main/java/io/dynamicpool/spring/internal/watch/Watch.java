package io.dynamicpool.spring.internal.watch;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.alarm.AlarmMonitor;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.watch.PoolSampler;
import io.dynamicpool.core.internal.watch.SampleLog;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.spring.internal.beans.PoolLifecycle;
import io.dynamicpool.spring.internal.compat.ContextClosing;
import io.dynamicpool.spring.internal.document.Documents;
import io.dynamicpool.spring.internal.document.Monitor;
import io.dynamicpool.spring.internal.refresh.LiveConfiguration;
import io.dynamicpool.spring.internal.refresh.SynchronousRefreshListener;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import io.dynamicpool.spring.refresh.ThreadPoolConfigDynamicRefreshEvent;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.util.PatternMatchUtils;

/** Starts and stops monitoring, and passes each new configuration to the sampler, alarms, channels and meters. */
@RequiredArgsConstructor
final class Watch implements SmartLifecycle, SynchronousRefreshListener {

    private final ContextClosing closing;
    private final LiveConfiguration configuration;
    private final PoolRegistry registry;
    private final PoolSampler sampler;
    private final AlarmMonitor alarms;
    private final Channels channels;
    private final List<MeterSwitch> meters;

    private final SampleLog sampleLog = new SampleLog();
    private final AtomicReference<@Nullable Notice> lastApplied = new AtomicReference<>();
    private volatile boolean running;

    void onNotice(Notice notice) {
        if (notice.kind() == Notice.Kind.APPLIED_EDIT) {
            lastApplied.set(notice);
        }
    }

    @Override
    public void start() {
        Documents properties = configuration.properties();
        follow(properties);
        channels.start(properties.notifyPlatforms());
        sampler.addListener(sampleLog);
        sampler.start();
        running = true;
    }

    @Override
    public void onApplicationEvent(ThreadPoolConfigDynamicRefreshEvent event) {
        if (!SynchronousRefreshListener.isFor(event, registry)) {
            return;
        }
        Documents documents = event.properties().unwrap(Documents.class);
        follow(documents);
        // This document is already applied. A channel that it adds should also get the notice about that edit.
        Notice applied = lastApplied.getAndSet(null);
        boolean isOfThisDocument = registry.recentEdits().stream()
                .filter(edit -> edit.layer() != Layer.TUNER)
                .limit(1)
                .anyMatch(edit -> edit.layer() == Layer.REMOTE);
        channels.configure(
                documents.notifyPlatforms(), applied != null && isOfThisDocument ? List.of(applied) : List.of());
    }

    private void follow(Documents properties) {
        Monitor monitor = properties.monitor();
        channels.setLanguage(monitor.language());
        sampler.setInterval(monitor.checkStateInterval());
        alarms.setDefaults(properties
                .pools()
                .local()
                .defaults()
                .with(properties.pools().remote().defaults()));
        String[] notified = monitor.notifyThreads().toArray(String[]::new);
        alarms.threads().notifyOf(pattern -> PatternMatchUtils.simpleMatch(notified, pattern));
        meters.forEach(part -> part.follow(monitor.collectTypes()));
        if (monitor.collectTypes().contains(Monitor.CollectType.LOG)) {
            sampleLog.switchOn(monitor.collectInterval(), monitor.initialDelay());
        } else {
            sampleLog.switchOff();
        }
    }

    /** Stops only on close: the pools of a stopped or paused context keep running, so monitoring continues. */
    @Override
    public void stop() {
        if (closing.hasBegun()) {
            sampler.close();
            channels.close();
            running = false;
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Starts before edits are enabled, and stops after the drain, during which a task may still need the watchdog. */
    @Override
    public int getPhase() {
        return PoolLifecycle.AROUND_PHASE;
    }
}
