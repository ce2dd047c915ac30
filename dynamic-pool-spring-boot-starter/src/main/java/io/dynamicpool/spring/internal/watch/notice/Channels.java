package io.dynamicpool.spring.internal.watch.notice;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.alarm.NoticeLog;
import io.dynamicpool.core.alarm.Notifier;
import io.dynamicpool.spring.internal.document.NotifyPlatform;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;

/**
 * All notice channels of an application: the log, Spring's events, the {@link Notifier} beans and the entries of {@code
 * notify-platforms}. Each has its own {@link Outbox}, so a slow channel blocks neither others nor the caller.
 */
public final class Channels implements AutoCloseable {

    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final int BEAN_ATTEMPTS = 3;

    private final ApplicationContext context;
    private final Platforms platforms;
    private final Map<String, Deliveries> deliveries = new ConcurrentHashMap<>();
    private final List<BiConsumer<String, Deliveries>> observers = new CopyOnWriteArrayList<>();
    private final List<Outbox> open = new ArrayList<>();

    /** The log and the events, which get each notice of this instance. The other channels reach people. */
    private final List<Outbox> local = new ArrayList<>();

    private final List<Outbox> retired = new ArrayList<>();
    private final List<Notice> early = new ArrayList<>();
    private Locale language = Locale.getDefault();
    private boolean started;

    private final Object configuring = new Object();
    private final Map<NotifyPlatform, Optional<Outbox>> configured = new HashMap<>();
    private volatile boolean closed;

    private volatile @Nullable Grouping grouping;
    private volatile String beanDestinations = "";
    private volatile String platformDestinations = "";

    /** Takes the notices for people, and passes to {@link #sendToPeople} those that no other instance sends. */
    public interface Grouping {
        void accept(Notice notice);

        /** False while it passes every notice on at once. */
        boolean isOn();
    }

    public Channels(ApplicationContext context) {
        this.context = context;
        this.platforms = new Platforms(context);
    }

    /**
     * Opens the channels after the application's beans are created, and sends the notices that were buffered so far.
     */
    public void start(List<NotifyPlatform> entries) {
        List<Outbox> own = new ArrayList<>();
        own.add(outbox("log", new NotifierChannel(new NoticeLog(), 1)));
        // One attempt only: a retry would deliver the event again to listeners that already received it.
        own.add(outbox("events", new NotifierChannel(context::publishEvent, 1)));
        List<Outbox> ofBeans = new ArrayList<>();
        Map<String, Notifier> beans = context.getBeansOfType(Notifier.class);
        beans.forEach((name, bean) -> ofBeans.add(outbox(name, new NotifierChannel(bean, BEAN_ATTEMPTS))));
        beanDestinations = String.join(",", beans.keySet());
        configure(entries, List.of());
        synchronized (this) {
            local.addAll(own);
            open.addAll(own);
            open.addAll(ofBeans);
            started = true;
            for (Notice notice : early) {
                for (Outbox outbox : open) {
                    outbox.add(notice.in(language));
                }
            }
            early.clear();
        }
    }

    /** Sets the language of later notices. Those that wait in an outbox keep theirs. */
    public synchronized void setLanguage(Locale wanted) {
        language = wanted;
    }

    public void groupWith(Grouping chosen) {
        grouping = chosen;
    }

    /** The same for two instances whose notices reach the same people; empty if they reach none. It holds no secret. */
    public String destinations() {
        return beanDestinations + platformDestinations;
    }

    public void send(Notice notice) {
        if (sendLocally(notice)) {
            // Outside the lock, as a grouping calls back while it holds its own.
            Grouping chosen = grouping;
            if (chosen == null) {
                sendToPeople(notice);
            } else {
                chosen.accept(notice);
            }
        }
    }

    /** Returns false before the start, when the notice is kept for all channels. */
    private synchronized boolean sendLocally(Notice notice) {
        if (started) {
            local.forEach(outbox -> outbox.add(notice.in(language)));
        } else if (early.size() < Outbox.CAPACITY) {
            early.add(notice);
        }
        return started;
    }

    public synchronized void sendToPeople(Notice notice) {
        open.stream().filter(outbox -> !local.contains(outbox)).forEach(outbox -> outbox.add(notice.in(language)));
    }

    /**
     * Applies {@code notify-platforms}. An unchanged entry keeps its pending notices and its rate limit state.
     *
     * @param forNew the notices to send first to each new channel
     */
    public void configure(List<NotifyPlatform> entries, List<Notice> forNew) {
        synchronized (configuring) {
            if (closed) {
                return;
            }
            platformDestinations = entries.isEmpty() ? "" : " " + entries.hashCode();
            // A notice that is held for grouping reaches the new channels later.
            Grouping chosen = grouping;
            List<Notice> first = chosen != null && chosen.isOn() ? List.of() : forNew;
            for (NotifyPlatform entry : entries) {
                if (!configured.containsKey(entry)) {
                    Optional<Outbox> outbox = platforms
                            .open(entry)
                            .map(channel -> outbox(entry.platform().toLowerCase(Locale.ROOT), channel));
                    configured.put(entry, outbox);
                    outbox.ifPresent(added -> add(added, first));
                }
            }
            for (NotifyPlatform entry : List.copyOf(configured.keySet())) {
                if (!entries.contains(entry)) {
                    Objects.requireNonNull(configured.remove(entry)).ifPresent(this::retire);
                }
            }
        }
    }

    private synchronized void add(Outbox outbox, List<Notice> first) {
        first.forEach(notice -> outbox.add(notice.in(language)));
        open.add(outbox);
    }

    private synchronized void retire(Outbox outbox) {
        outbox.retire();
        open.remove(outbox);
        retired.removeIf(Outbox::hasEnded);
        retired.add(outbox);
    }

    private Outbox outbox(String name, Channel channel) {
        Deliveries counts = deliveries.computeIfAbsent(name, unknown -> new Deliveries());
        observers.forEach(observer -> observer.accept(name, counts));
        return new Outbox(name, channel, counts, FIRST_RETRY, context.getClassLoader());
    }

    /** Passes each channel name and its counters to the observer, now and when a channel opens. Names may repeat. */
    public void observe(BiConsumer<String, Deliveries> observer) {
        observers.add(observer);
        deliveries.forEach(observer);
    }

    /** Waits up to two seconds in total for pending notices to be sent. */
    @Override
    public void close() {
        List<Outbox> ending;
        synchronized (configuring) {
            closed = true;
            synchronized (this) {
                List.copyOf(open).forEach(this::retire);
                ending = List.copyOf(retired);
                retired.clear();
            }
        }
        long deadline = System.nanoTime() + GRACE.toNanos();
        ending.forEach(outbox -> outbox.end(deadline));
        platforms.release();
    }
}
