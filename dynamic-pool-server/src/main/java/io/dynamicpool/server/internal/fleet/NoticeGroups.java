package io.dynamicpool.server.internal.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.server.internal.base.Allowances;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.store.Servers;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import lombok.RequiredArgsConstructor;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Chooses one instance to send each notice, and tells the others to drop theirs. A notice waits for one report
 * interval, so that it can say how many instances it stands for. The choice is a row in the database, and so holds
 * across servers. A notice that gets no decision is sent by its instance after a few reports.
 */
@Component
@RequiredArgsConstructor
public final class NoticeGroups {
    /** Instances notice one edit, alarm or recovery within this time of each other. */
    private static final Duration SAME_EVENT = Duration.ofSeconds(30);

    private static final Duration KEPT = Duration.ofDays(2);
    private static final int NAMED = 5;

    private final JdbcClient jdbc;
    private final Fleet fleet;
    private final Servers servers;
    private final ServerSettings settings;

    /** By application, since instances choose the subjects. */
    private final Allowances lookUps = new Allowances(20_000, Duration.ofMillis(2));

    private final Allowances newSubjects = new Allowances(2000, Duration.ofSeconds(5));

    private record Sent(Notice.State state, String content, String sender, long notice, long at) {}

    public boolean isOn(String application) {
        return servers.reachesDatabase() && fleet.hasSeveralLive(application);
    }

    public List<Reply.Decision> decide(String application, Report report) {
        List<Report.Offer> due = report.notices().stream()
                .takeWhile(offer ->
                        offer.waitedMillis() >= settings.reportInterval().toMillis() * 0.8)
                .toList();
        if (due.isEmpty() || !servers.reachesDatabase()) {
            return List.of();
        }
        String sender = report.instance().id();
        List<Instance> others = fleet.live(application).stream()
                .filter(instance -> !instance.id().equals(sender))
                .toList();
        return due.stream()
                .flatMap(offer -> decide(application, sender, offer, others).stream())
                .toList();
    }

    private Optional<Reply.Decision> decide(
            String application, String sender, Report.Offer offer, List<Instance> others) {
        if (offer.state() == Notice.State.RECOVERED && others.stream().anyMatch(other -> fires(other, offer))) {
            // It is not dropped, because the last instance with the alarm may stop without recovering.
            return Optional.of(new Reply.Decision(offer.number(), Reply.Action.KEEP, 0, ""));
        }
        return claim(application, sender, offer, others)
                .map(chosen ->
                        chosen ? toSend(offer, others) : new Reply.Decision(offer.number(), Reply.Action.DROP, 0, ""));
    }

    private static Reply.Decision toSend(Report.Offer offer, List<Instance> others) {
        List<String> alike = others.stream()
                .filter(other -> offer.state() == Notice.State.FIRING ? fires(other, offer) : offers(other, offer))
                .map(Instance::address)
                .sorted()
                .toList();
        return new Reply.Decision(
                offer.number(),
                Reply.Action.SEND,
                alike.size(),
                String.join(", ", alike.subList(0, Math.min(NAMED, alike.size()))));
    }

    private static boolean fires(Instance instance, Report.Offer offer) {
        return instance.report().alarms().stream()
                .anyMatch(alarm -> offer.subject().equals(alarm.subject()));
    }

    private static boolean offers(Instance instance, Report.Offer offer) {
        return instance.report().notices().stream()
                .anyMatch(other -> other.subject().equals(offer.subject())
                        && other.state() == offer.state()
                        && other.content().equals(offer.content()));
    }

    /** Returns whether this instance is the one to send the notice; nothing if the application is past its limits. */
    private Optional<Boolean> claim(String application, String sender, Report.Offer offer, List<Instance> others) {
        if (!lookUps.of(application).tryConsume(1)) {
            return Optional.empty();
        }
        // An event has no recovery, so each content is a subject of its own.
        String subject =
                key(application + "/" + offer.subject() + (offer.state() == Notice.State.INFO ? offer.content() : ""));
        Sent last = jdbc.sql("SELECT state, content, sender, notice, sent_at FROM sent_notice WHERE subject = ?")
                .param(subject)
                .query((row, _) -> new Sent(
                        Notice.State.valueOf(row.getString(1)),
                        row.getString(2),
                        row.getString(3),
                        row.getLong(4),
                        row.getLong(5)))
                .optional()
                .orElse(null);
        Object[] values = {
            offer.state().name(), offer.content(), sender, offer.number(), System.currentTimeMillis(), subject
        };
        if (last == null) {
            return newSubjects.of(application).tryConsume(1) ? Optional.of(insert(values)) : Optional.empty();
        }
        return Optional.of(isDue(offer, sender, last, others)
                && jdbc.sql(
                                        "UPDATE sent_notice SET state = ?, content = ?, sender = ?, notice = ?, sent_at = ? WHERE subject = ? AND sender = ? AND notice = ?")
                                .params(values)
                                .params(last.sender, last.notice)
                                .update()
                        == 1);
    }

    private static String key(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private boolean insert(Object... values) {
        try {
            return jdbc.sql(
                                    "INSERT INTO sent_notice (state, content, sender, notice, sent_at, subject) VALUES (?, ?, ?, ?, ?, ?)")
                            .params(values)
                            .update()
                    == 1;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    private static boolean isDue(Report.Offer offer, String sender, Sent last, List<Instance> others) {
        // An instance keeps to the interval by itself, and offers a notice again if the reply was lost.
        if (last.sender.equals(sender) || last.state != offer.state()) {
            return true;
        }
        long age = System.currentTimeMillis() - last.at;
        if (offer.state() != Notice.State.FIRING) {
            return age >= SAME_EVENT.toMillis();
        }
        // If every instance that had the alarm has stopped, no recovery was sent, and yet this alarm is a new one.
        boolean continues = age < SAME_EVENT.toMillis()
                || others.stream().anyMatch(other -> fires(other, offer) && !offers(other, offer));
        return !continues || age >= offer.repeatMillis() || !last.content.equals(offer.content());
    }

    public void deleteOld() {
        jdbc.sql("DELETE FROM sent_notice WHERE sent_at < ?")
                .param(System.currentTimeMillis() - KEPT.toMillis())
                .update();
    }
}
