package io.dynamicpool.spring.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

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

    /** The topics whose last notice for people was an alarm. A muted alarm fires without being among them. */
    private final Set<String> announced = new HashSet<>();

    private long numbers;
    private volatile boolean grouping;

    @RequiredArgsConstructor
    private static final class Held {
        final Notice notice;

        @Nullable
        Long firstOfferedNanos;

        int unanswered;

        /** A recovery that waits because other instances still have the alarm. */
        boolean kept;
    }

    @Override
    public boolean isOn() {
        return grouping;
    }

    @Override
    public synchronized void accept(Notice notice) {
        if (notice.state() == Notice.State.FIRING) {
            announced.add(topic(notice));
            // People have not heard of that recovery, and it is no longer true.
            held.values().removeIf(each -> each.kept && topic(each.notice).equals(topic(notice)));
        } else if (notice.state() == Notice.State.RECOVERED) {
            announced.remove(topic(notice));
        }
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

    private static String topic(Notice notice) {
        return notice.kind() + " " + Objects.toString(notice.pool(), "");
    }

    private UUID subject(Notice notice) {
        return hash(topic(notice) + "\n" + channels.destinations());
    }

    /** The subject of a firing alarm; null if people have not been told of it. */
    synchronized @Nullable UUID subjectIfAnnounced(Notice alarm) {
        return announced.contains(topic(alarm)) ? subject(alarm) : null;
    }

    synchronized List<Report.Offer> offers() {
        release(each -> channels.destinations().isEmpty() || each.unanswered == MOST_REPORTS);
        long now = System.nanoTime();
        List<Report.Offer> offers = new ArrayList<>();
        held.forEach((number, each) -> {
            long since = Objects.requireNonNullElse(each.firstOfferedNanos, now);
            each.firstOfferedNanos = since;
            each.unanswered++;
            offers.add(offer(number, each.notice, Duration.ofNanos(now - since)));
        });
        return offers;
    }

    private Report.Offer offer(long number, Notice notice, Duration waited) {
        // The details of the other alarms are stacks and figures, which differ on each instance.
        boolean hasContent = notice.state() == Notice.State.INFO
                || List.of(Notice.Kind.REFUSED_EDIT, Notice.Kind.DRIFT).contains(notice.kind());
        return new Report.Offer(
                number,
                notice.pool(),
                Names.value(notice.kind()),
                notice.state(),
                subject(notice),
                hasContent && notice.state() != Notice.State.RECOVERED
                        ? hash(notice.detailMessages().toString()).toString()
                        : "",
                waited.toMillis(),
                repeatInterval.apply(notice).toMillis());
    }

    private static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    synchronized void follow(Reply reply) {
        for (Reply.Decision decision : reply.decisions()) {
            Held decided = decision.action() == Reply.Action.KEEP
                    ? held.get(decision.notice())
                    : held.remove(decision.notice());
            if (decided != null && decision.action() == Reply.Action.KEEP) {
                decided.kept = true;
                decided.unanswered = 0;
            } else if (decided != null && decision.action() == Reply.Action.SEND) {
                channels.sendToPeople(decision.others() == 0 ? decided.notice : forGroup(decided.notice, decision));
            }
        }
        if (reply.groupsNotices()) {
            grouping = true;
        } else {
            stopGrouping();
        }
    }

    /** Sends what is held, and from now on each notice at once. A kept recovery is left to the instances that still have the alarm. */
    synchronized void stopGrouping() {
        grouping = false;
        held.values().removeIf(each -> each.kept);
        release(each -> true);
    }

    private void release(Predicate<Held> which) {
        List<Held> released = held.values().stream().filter(which).toList();
        held.values().removeAll(released);
        released.forEach(each -> channels.sendToPeople(each.notice));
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
