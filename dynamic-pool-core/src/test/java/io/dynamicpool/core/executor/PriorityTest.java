package io.dynamicpool.core.executor;

import static io.dynamicpool.core.testing.Pools.awaitIdle;
import static io.dynamicpool.core.testing.Pools.hold;
import static io.dynamicpool.core.testing.Pools.occupy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.settings.QueueKind;
import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.testing.Held;
import io.dynamicpool.core.testing.Pools;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PriorityTest {

    @RegisterExtension
    final Pools pools = new Pools();

    private final List<Object> ran = new CopyOnWriteArrayList<>();
    private DynamicPriorityExecutor pool;
    private Held blocker;

    @BeforeEach
    void occupyTheOnlyThread() {
        pool = (DynamicPriorityExecutor) pools.of(
                1,
                1,
                2000,
                builder ->
                        builder.set(Setting.BLOCKING_QUEUE, QueueKind.PRIORITY).decorator(task -> () -> task.run()));
        blocker = occupy(pool);
    }

    private List<Object> orderOfRunning() {
        blocker.release();
        awaitIdle(pool);
        return ran;
    }

    private Runnable named(Object name) {
        return () -> ran.add(name);
    }

    @Test
    void theLowerNumberGoesFirstAndEqualPrioritiesKeepTheirOrder() {
        int[] priorities = new Random(1).ints(1500, -3, 4).toArray();
        for (int i = 0; i < priorities.length; i++) {
            if (i % 2 == 0) {
                pool.execute(priorities[i], named(i));
            } else {
                assertThat(pool.submit(priorities[i], named(i))).isNotDone();
            }
        }

        assertThat(orderOfRunning())
                .isEqualTo(IntStream.range(0, priorities.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(i -> priorities[i]))
                        .toList());
    }

    @Test
    void classesThatShareAComparableInterfaceAreSortedTogether() {
        pool.execute(new Mail(9, ran));
        pool.execute(new Sms(8, ran));
        pool.execute(new Mail(1, ran));
        pool.execute(new Sms(2, ran));

        assertThat(orderOfRunning()).containsExactly(1, 2, 8, 9);
    }

    private interface Message extends Runnable, Comparable<Message> {
        int urgency();

        List<Object> sent();

        @Override
        default void run() {
            sent().add(urgency());
        }

        @Override
        default int compareTo(Message other) {
            return Integer.compare(urgency(), other.urgency());
        }
    }

    private record Mail(int urgency, List<Object> sent) implements Message {}

    private record Sms(int urgency, List<Object> sent) implements Message {}

    @Test
    void aLongRunOfDiscardsLeavesTheNewestInTheirOrder() {
        pool.setQueueCapacity(50);
        pool.change(StatedSettings.of(Setting.REJECTED_HANDLER, RejectionPolicy.DISCARD_OLDEST));
        int[] priorities = new Random(2).ints(525, 0, 10).toArray();

        IntStream.range(0, 525).forEach(i -> pool.execute(priorities[i], named(i)));

        assertThat(orderOfRunning())
                .isEqualTo(IntStream.range(475, 525)
                        .boxed()
                        .sorted(Comparator.comparingInt(i -> priorities[i]))
                        .toList());
    }

    @Test
    void comparableTasksKeepTheirOrderThroughSubmitAndADecorator() {
        assertThat(pool.submit(new Job(3, "c"))).isNotDone();
        pool.execute(new Job(1, "a"));
        assertThat(pool.submit(new Job(2, "b"), "result")).isNotDone();
        assertThat(pool.submit(new Job(1, "a again"))).isNotDone();

        assertThat(orderOfRunning()).containsExactly("a", "a again", "b", "c");
    }

    @Test
    void comparableTasksThatAnotherPoolPassesOnKeepTheirOrder() {
        DynamicThreadPoolExecutor full = pools.keep(DynamicThreadPoolExecutor.builder("full")
                .corePoolSize(1)
                .maximumPoolSize(1)
                .queueCapacity(0)
                .build());
        full.setRejectedExecutionHandler((task, executor) -> pool.execute(task));
        Held busy = hold(full, 1).get(0);

        assertThat(full.submit(new Job(3, "c"))).isNotDone();
        assertThat(full.submit(new Job(1, "a"))).isNotDone();
        assertThat(full.submit(new Job(2, "b"))).isNotDone();

        assertThat(orderOfRunning()).containsExactly("a", "b", "c");
        busy.release();
    }

    @Test
    void tasksThatCannotBeComparedWithEachOtherAllRun() {
        pool.execute(new Job(2, "job 2"));
        pool.execute(named("plain"));
        pool.execute(new Broken());
        pool.execute(new Broken());
        pool.execute(new Job(1, "job 1"));
        pool.execute(-1, named("urgent"));

        assertThat(orderOfRunning()).containsExactly("urgent", "plain", "broken", "broken", "job 1", "job 2");
    }

    @Test
    void isBoundedAndResizable() {
        pool.setQueueCapacity(1);
        pool.execute(5, named("first"));
        assertThatThrownBy(() -> pool.execute(0, named("refused"))).isInstanceOf(RejectedExecutionException.class);

        pool.setQueueCapacity(2);
        pool.execute(0, named("second"));

        assertThat(orderOfRunning()).containsExactly("second", "first");
    }

    @Test
    void discardOldestDropsTheOldestNotTheMostUrgent() {
        pool.change(StatedSettings.of(Setting.QUEUE_CAPACITY, 2)
                .with(Setting.REJECTED_HANDLER, RejectionPolicy.DISCARD_OLDEST));
        Future<?> oldest = pool.submit(9, named("oldest"));
        pool.execute(1, named("urgent"));
        pool.execute(5, named("new"));

        assertThat(oldest).isCancelled();
        assertThat(orderOfRunning()).containsExactly("urgent", "new");
    }

    @Test
    void theQueueAndShutdownNowGiveTheCallersTasksByPriority() {
        List<Runnable> tasks = List.of(named(0), named(1), named(2));
        List.of(2, 0, 1).forEach(priority -> pool.execute(priority, tasks.get(priority)));

        assertThat(pool.getQueue().peek()).isSameAs(tasks.get(0));
        assertThat(pool.remove(tasks.get(0))).isTrue();
        assertThat(pool.shutdownNow()).isEqualTo(tasks.subList(1, 3));
    }

    private final class Job implements Runnable, Comparable<Job> {
        private final int rank;
        private final String name;

        Job(int rank, String name) {
            this.rank = rank;
            this.name = name;
        }

        @Override
        public void run() {
            ran.add(name);
        }

        @Override
        public int compareTo(Job other) {
            return Integer.compare(rank, other.rank);
        }
    }

    private final class Broken implements Runnable, Comparable<Broken> {
        @Override
        public void run() {
            ran.add("broken");
        }

        @Override
        public int compareTo(Broken other) {
            throw new IllegalStateException("cannot compare");
        }
    }
}
