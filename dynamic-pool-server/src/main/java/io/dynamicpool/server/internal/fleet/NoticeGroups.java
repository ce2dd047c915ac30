package io.dynamicpool.server.internal.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.server.internal.store.Servers;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import lombok.RequiredArgsConstructor;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Chooses one instance to send each notice, and tells the others to drop theirs. A notice waits for one report
 * interval, so that it can say how many instances it stands for. The choice is a row in the database, and so holds
 * across servers.
 */
@Component
@RequiredArgsConstructor
public final class NoticeGroups {
    /** Instances notice one edit or one recovery within this time of each other. */
    private static final Duration SAME_EVENT = Duration.ofSeconds(30);

    private static final Duration KEPT = Duration.ofDays(2);
    private static final int NAMED = 5;

    private final JdbcClient jdbc;
    private final Fleet fleet;
    private final Servers servers;
    private final ServerSettings settings;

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
                .map(offer -> decide(application, sender, offer, others))
                .toList();
    }

    private Reply.Decision decide(String application, String sender, Report.Offer offer, List<Instance> others) {
        boolean isRecovery = offer.state() == Notice.State.RECOVERED;
        if ((isRecovery && others.stream().anyMatch(other -> fires(other, offer)))
                || !claim(application, sender, offer)) {
            return new Reply.Decision(offer.number(), false, 0, "");
        }
        List<String> alike = others.stream()
                .filter(other -> offer.state() == Notice.State.FIRING ? fires(other, offer) : offers(other, offer))
                .map(Instance::address)
                .sorted()
                .toList();
        return new Reply.Decision(
                offer.number(), true, alike.size(), String.join(", ", alike.subList(0, Math.min(NAMED, alike.size()))));
    }

    private static boolean fires(Instance instance, Report.Offer offer) {
        return instance.report().alarms().stream()
                .anyMatch(alarm -> alarm.kind().equals(offer.kind()) && Objects.equals(alarm.pool(), offer.pool()));
    }

    private static boolean offers(Instance instance, Report.Offer offer) {
        return instance.report().notices().stream()
                .anyMatch(other -> other.subject().equals(offer.subject())
                        && other.state() == offer.state()
                        && other.content().equals(offer.content()));
    }

    /** Returns whether this instance is the one to send the notice. */
    private boolean claim(String application, String sender, Report.Offer offer) {
        String key = application + "/" + offer.subject() + (offer.state() == Notice.State.INFO ? offer.content() : "");
        String subject = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
        long now = System.currentTimeMillis();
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
        Object[] values = {offer.state().name(), offer.content(), sender, offer.number(), now, subject};
        if (last == null) {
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
        // The same instance offers a notice again if the reply was lost, and a new one if something happened again.
        boolean isOwn =
                last.sender.equals(sender) && (last.notice == offer.number() || offer.state() == Notice.State.INFO);
        long quiet = offer.state() == Notice.State.FIRING ? offer.repeatMillis() : SAME_EVENT.toMillis();
        boolean isNews = last.state != offer.state()
                || (offer.state() == Notice.State.FIRING && !last.content.equals(offer.content()));
        return (isOwn || isNews || now - last.at >= quiet)
                && jdbc.sql(
                                        "UPDATE sent_notice SET state = ?, content = ?, sender = ?, notice = ?, sent_at = ? WHERE subject = ? AND sender = ? AND notice = ?")
                                .params(values)
                                .params(last.sender, last.notice)
                                .update()
                        == 1;
    }

    public void deleteOld() {
        jdbc.sql("DELETE FROM sent_notice WHERE sent_at < ?")
                .param(System.currentTimeMillis() - KEPT.toMillis())
                .update();
    }
}
