package io.dynamicpool.core.executor;

import static io.dynamicpool.core.testing.Pools.awaitIdle;
import static io.dynamicpool.core.testing.Pools.occupy;
import static io.dynamicpool.core.testing.Waits.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.testing.Held;
import io.dynamicpool.core.testing.Logged;
import io.dynamicpool.core.testing.Pools;
import io.micrometer.context.ContextRegistry;
import io.micrometer.observation.NullObservation;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;

class ContextTest {

    @RegisterExtension
    final Pools pools = new Pools();

    @RegisterExtension
    final Logged logged = new Logged();

    private final List<String> trail = new CopyOnWriteArrayList<>();

    @AfterEach
    void clearMdc() {
        MDC.clear();
    }

    @Test
    void aTaskSeesTheMdcAsItWasWhenItWasSubmitted() throws Exception {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        Held blocker = occupy(pool);
        MDC.put("traceId", "a");
        Future<String> seen = pool.submit(() -> MDC.get("traceId"));
        MDC.put("traceId", "b");
        blocker.release();

        assertThat(seen.get()).isEqualTo("a");
    }

    @Test
    void anErrorIsLoggedWithItsTasksTraceIdAndTheNextTaskSeesNone() throws Exception {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        MDC.put("traceId", "a");
        pool.execute(() -> {
            throw new IllegalStateException("out of stock");
        });
        MDC.clear();

        assertThat(pool.submit(() -> MDC.get("traceId")).get()).isNull();
        assertThat(logged.events()).singleElement().satisfies(event -> {
            assertThat(event.getMDCPropertyMap()).isEqualTo(Map.of("traceId", "a"));
            assertThat(event.getThrowableProxy().getMessage()).isEqualTo("out of stock");
        });
    }

    @Test
    void whatATaskLeavesInTheMdcDoesNotReachTheNext() throws Exception {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        pool.execute(() -> MDC.put("user", "left behind"));

        assertThat(pool.submit(() -> MDC.get("user")).get()).isNull();
    }

    @Test
    void tasksOfOneRequestDoNotSeeEachOthersChangesToTheMdc() {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 100);
        Held blocker = occupy(pool);
        List<Runnable> changes = List.of(
                () -> {},
                () -> MDC.put("user", "left behind"),
                () -> MDC.put("traceId", "changed"),
                () -> MDC.remove("traceId"),
                () -> MDC.setContextMap(Map.of("other", "x")),
                MDC::clear);
        MDC.put("traceId", "a");
        for (int i = 0; i < 3 * changes.size(); i++) {
            Runnable change = changes.get(i % changes.size());
            pool.execute(() -> {
                trail.add(String.valueOf(MDC.getCopyOfContextMap()));
                change.run();
            });
        }
        MDC.remove("traceId");
        blocker.release();
        awaitIdle(pool);

        assertThat(trail).hasSize(18).containsOnly("{traceId=a}");
    }

    @Test
    void aBurstLeavesItsMdcNeitherToLaterTasksNorToItsWorker() {
        DynamicThreadPoolExecutor pool = pools.of(
                1,
                1,
                100,
                builder -> builder.threadFactory(worker -> new Thread(() -> {
                    worker.run();
                    trail.add("worker " + MDC.get("traceId"));
                })));
        Held blocker = occupy(pool);
        burst(pool, "a");
        burst(pool, "b");
        MDC.clear();
        pool.execute(() -> trail.add("none " + MDC.get("traceId")));
        burst(pool, "c");
        pool.shutdown();
        blocker.release();

        soon().untilAsserted(() -> assertThat(trail)
                .containsExactly("a", "a", "a", "b", "b", "b", "none null", "c", "c", "c", "worker null"));
    }

    @Test
    void aWorkerKeepsItsOwnMdcThroughABurst() {
        DynamicThreadPoolExecutor pool = pools.of(
                1,
                1,
                100,
                builder -> builder.threadFactory(worker -> new Thread(() -> {
                    MDC.put("traceId", "own");
                    worker.run();
                    trail.add(MDC.get("traceId"));
                })));
        Held blocker = occupy(pool);
        burst(pool, "a");
        pool.shutdown();
        blocker.release();

        soon().untilAsserted(() -> assertThat(trail).containsExactly("a", "a", "a", "own"));
    }

    private void burst(DynamicThreadPoolExecutor pool, String traceId) {
        MDC.put("traceId", traceId);
        for (int i = 0; i < 3; i++) {
            pool.execute(() -> trail.add(MDC.get("traceId")));
        }
    }

    @Test
    void aCallerThatRunsATaskGetsItsOwnMdcBack() {
        DynamicThreadPoolExecutor pool =
                pools.of(1, 1, 0, builder -> builder.rejectedHandler(RejectionPolicy.CALLER_RUNS));
        occupy(pool);
        MDC.put("traceId", "caller");

        pool.execute(() -> {
            trail.add(MDC.get("traceId"));
            MDC.clear();
            MDC.put("other", "x");
        });

        assertThat(trail).containsExactly("caller");
        assertThat(MDC.getCopyOfContextMap()).isEqualTo(Map.of("traceId", "caller"));
    }

    @Test
    void anOlderTaskThatACallerRunsHasItsOwnMdc() throws Exception {
        DynamicThreadPoolExecutor pool =
                pools.of(1, 1, 1, builder -> builder.rejectedHandler(RejectionPolicy.RUNS_OLDEST));
        occupy(pool);
        Future<String> withNone = pool.submit(() -> MDC.get("traceId"));
        MDC.put("traceId", "first");
        Future<String> withFirst = pool.submit(() -> MDC.get("traceId"));
        MDC.put("traceId", "second");
        pool.execute(() -> {});

        assertThat(withNone.get()).isNull();
        assertThat(withFirst.get()).isEqualTo("first");
        assertThat(MDC.get("traceId")).isEqualTo("second");
    }

    @Test
    void theCurrentObservationFollowsATaskAndNoOther() throws Exception {
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(context -> true);
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        Observation request = Observation.start("request", observations);

        Future<Observation> inside = request.scoped(() -> pool.submit(observations::getCurrentObservation));

        assertThat(inside.get()).isSameAs(request);
        assertThat(pool.submit(observations::getCurrentObservation).get()).isNull();
    }

    @Test
    void anOlderTaskThatACallerRunsIsNotInThatCallersObservation() throws Exception {
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(context -> true);
        DynamicThreadPoolExecutor pool =
                pools.of(1, 1, 1, builder -> builder.rejectedHandler(RejectionPolicy.RUNS_OLDEST));
        occupy(pool);
        Future<Observation> older = pool.submit(observations::getCurrentObservation);
        Observation request = Observation.start("request", observations);

        request.scoped(() -> {
            pool.execute(() -> {});
            assertThat(observations.getCurrentObservation()).isSameAs(request);
        });

        // That is how Micrometer hides a thread's observation.
        assertThat(older.get()).isInstanceOf(NullObservation.class);
    }

    @Test
    void aTaskRunsOnceEvenIfItsContextCannotBeRestored() throws Exception {
        Thread submitter = Thread.currentThread();
        ContextRegistry.getInstance()
                .registerThreadLocalAccessor(
                        "broken",
                        () -> Thread.currentThread() == submitter ? "value" : null,
                        value -> {
                            throw new IllegalStateException("cannot restore");
                        },
                        () -> {});
        try {
            assertThat(pools.of(1, 1, 10).submit(() -> trail.add("ran")).get()).isTrue();
            assertThat(trail).containsExactly("ran");
        } finally {
            ContextRegistry.getInstance().removeThreadLocalAccessor("broken");
        }
    }

    @Test
    void aWorkerInheritsNothingFromTheSubmitterThatStartedIt() throws Exception {
        InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
        user.set("first caller");

        assertThat(pools.of(1, 1, 10).submit(user::get).get()).isNull();
    }

    private UnaryOperator<Runnable> marking(String name) {
        return task -> () -> {
            trail.add(name + " in");
            task.run();
            trail.add(name + " out");
        };
    }

    @Test
    void hooksSurroundTheDecoratorsWhichNestInTheOrderOfAdding() {
        DynamicThreadPoolExecutor pool = pools.of(
                1, 1, 10, builder -> builder.decorator(marking("outer")).hook(new Trail()));
        pool.addDecorator(marking("inner"));

        pool.execute(() -> trail.add("task"));
        awaitIdle(pool);

        assertThat(trail)
                .containsExactly("before", "outer in", "inner in", "task", "inner out", "outer out", "after null");
    }

    @Test
    void hooksHearOfAFailureInsideAFutureAndOfARejection() {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10, builder -> builder.hook(new Trail()));
        Future<?> failing = pool.submit(() -> {
            throw new IllegalStateException("no");
        });
        awaitIdle(pool);
        pool.shutdown();
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);

        assertThat(failing).isDone();
        assertThat(trail).containsExactly("before", "after java.lang.IllegalStateException: no", "rejected");
    }

    @Test
    void aHookThatThrowsCostsNoTask() throws Exception {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        pool.addHook(new TaskHook() {
            @Override
            public void beforeTask(String poolId, Runnable task) {
                throw new IllegalStateException("broken hook");
            }
        });

        assertThat(pool.submit(() -> "ran").get()).isEqualTo("ran");
        assertThat(logged.lines()).containsExactly("orders: a task hook failed");
    }

    @Test
    void aDecoratorThatThrowsFailsTheFutureInsteadOfLeavingItHanging() {
        DynamicThreadPoolExecutor pool = pools.of(1, 1, 10);
        pool.addDecorator(task -> () -> {
            throw new IllegalStateException("broken decorator");
        });

        assertThatThrownBy(pool.submit(() -> 1)::get).hasRootCauseMessage("broken decorator");
    }

    private final class Trail implements TaskHook {
        @Override
        public void beforeTask(String poolId, Runnable task) {
            trail.add("before");
        }

        @Override
        public void afterTask(String poolId, Runnable task, Throwable failure) {
            trail.add("after " + failure);
        }

        @Override
        public void onRejection(String poolId, Runnable task) {
            trail.add("rejected");
        }
    }
}
