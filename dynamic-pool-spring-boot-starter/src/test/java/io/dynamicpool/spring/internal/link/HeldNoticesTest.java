package io.dynamicpool.spring.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.alarm.Notifier;
import io.dynamicpool.spring.internal.watch.notice.Channels;
import io.dynamicpool.spring.internal.watch.notice.Notices;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.support.GenericApplicationContext;

/** What becomes of the notices that wait for a server which no longer answers. */
class HeldNoticesTest {
    private final List<String> sent = new CopyOnWriteArrayList<>();
    private final GenericApplicationContext context = new GenericApplicationContext();
    private Channels channels;
    private HeldNotices notices;

    @BeforeEach
    void startGrouping() {
        Notifier people = (Notice notice) -> sent.add(notice.pool());
        context.registerBean(Notifier.class, () -> people);
        context.refresh();
        channels = new Channels(context);
        channels.start(List.of());
        notices = new HeldNotices(channels, notice -> Duration.ZERO);
        notices.follow(new Reply(Duration.ofSeconds(5), true, List.of(), null, List.of()));
    }

    @AfterEach
    void close() {
        channels.close();
        context.close();
    }

    @Test
    void onlySoManyAreHeldAndNoneIsLost() {
        List<String> pools = IntStream.range(0, 2 * Report.MOST_ALARMS)
                .mapToObj(i -> "pool" + i)
                .toList();

        pools.forEach(this::fire);

        assertThat(notices.offers()).hasSize(Report.MOST_ALARMS);
        notices.stopGrouping();
        assertThat(notices.offers()).isEmpty();
        awaitSent(pools);
    }

    @Test
    void noneIsHeldDuringAnOutage() {
        notices.stopGrouping();

        fire("orders");

        assertThat(notices.offers()).isEmpty();
        awaitSent(List.of("orders"));
    }

    @Test
    void oneThatFiveReportsLeftUndecidedIsSent() {
        fire("orders");

        assertThat(IntStream.range(0, 6).map(report -> notices.offers().size())).containsExactly(1, 1, 1, 1, 1, 0);
        awaitSent(List.of("orders"));
    }

    private void fire(String pool) {
        notices.accept(Notices.about(pool));
    }

    private void awaitSent(List<String> pools) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(sent).isEqualTo(pools));
    }
}
