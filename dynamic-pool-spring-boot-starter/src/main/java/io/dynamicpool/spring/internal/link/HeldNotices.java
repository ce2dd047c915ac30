package io.dynamicpool.spring.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import lombok.RequiredArgsConstructor;

/**
 * Holds the notices for people until the server has chosen one instance to send each. The instances do the sending, so
 * the server needs no webhook's secret and no route to it. Without an answer from the server, a notice is sent anyway.
 */
@RequiredArgsConstructor
final class HeldNotices implements Channels.Grouping {
    private static final int MOST_REPORTS = 5;

    private final Channels channels;
    private final Function<Notice, Duration> repeatInterval;
    private final Map<Long, Held> held = new LinkedHashMap<>();
    private long numbers;
    private volatile boolean grouping;

    @RequiredArgsConstructor
    private static final class Held {
        final Notice notice;
        long firstOfferedNanos;
        int reports;
    }

    @Override
    public boolean isOn() {
        return grouping;
    }

    @Override
    public synchronized void accept(Notice notice) {
        if (!grouping) {
            channels.sendToPeople(notice);
            return;
        }
        if (held.size() == Report.MOST_ALARMS) {
            channels.sendToPeople(
                    Objects.requireNonNull(held.remove(held.keySet().iterator().next())).notice);
        }
        held.put(++numbers, new Held(notice));
    }

    synchronized List<Report.Offer> offers() {
        String destinations = channels.destinations();
        held.values().removeIf(each -> {
            boolean waitedEnough = destinations.isEmpty() || each.reports == MOST_REPORTS;
            if (waitedEnough) {
                channels.sendToPeople(each.notice);
            }
            return waitedEnough;
        });
        long now = System.nanoTime();
        List<Report.Offer> offers = new ArrayList<>();
        held.forEach((number, each) -> {
            if (each.reports++ == 0) {
                each.firstOfferedNanos = now;
            }
            offers.add(offer(number, each.notice, destinations, Duration.ofNanos(now - each.firstOfferedNanos)));
        });
        return offers;
    }

    private Report.Offer offer(long number, Notice notice, String destinations, Duration waited) {
        boolean hasContent = notice.state() == Notice.State.INFO || notice.kind() == Notice.Kind.REFUSED_EDIT;
        return new Report.Offer(
                number,
                notice.pool(),
                Names.value(notice.kind()),
                notice.state(),
                hash(notice.pool() + "\n" + notice.kind() + "\n" + destinations),
                hasContent ? hash(notice.detailMessages().toString()).toString() : "",
                waited.toMillis(),
                repeatInterval.apply(notice).toMillis());
    }

    private static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    synchronized void follow(Reply reply) {
        for (Reply.Decision decision : reply.decisions()) {
            Held decided = held.remove(decision.notice());
            if (decided != null && decision.send()) {
                channels.sendToPeople(decision.others() == 0 ? decided.notice : forGroup(decided.notice, decision));
            }
        }
        if (reply.groupsNotices()) {
            grouping = true;
        } else {
            stopGrouping();
        }
    }

    /** Sends what is held, and from now on each notice at once. */
    synchronized void stopGrouping() {
        grouping = false;
        held.values().forEach(each -> channels.sendToPeople(each.notice));
        held.clear();
    }

    private static Notice forGroup(Notice notice, Reply.Decision decision) {
        Map<String, Long> figures = new HashMap<>(notice.figures());
        figures.put("instances", decision.others() + 1L);
        return new Notice(
                notice.time(),
                notice.kind(),
                notice.state(),
                notice.reporter(),
                notice.pool(),
                Message.of("link.also-on", notice.summaryMessage(), decision.others() + 1, decision.addresses()),
                figures,
                notice.detailMessages(),
                notice.settings(),
                notice.receivers(),
                notice.adviceMessage(),
                notice.locale());
    }
}
