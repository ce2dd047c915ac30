package io.dynamicpool.core.executor;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Packs a task with its decorators and its {@link TaskContext}, and runs it within them and between the hooks.
 */
final class TaskRunner {

    private static final Logger log = LoggerFactory.getLogger(DynamicThreadPoolExecutor.class);

    /** Who runs a task, which decides where its exception goes. */
    enum On {
        WORKER,
        /** The thread that submitted it, which gets the exception. */
        ITS_SUBMITTER,
        /** A thread that submitted a later task. It does not get this task's exception. */
        ANOTHER_SUBMITTER
    }

    final TaskContext context;

    /** Set while the policy drops queued tasks. Only the submitter can find out whether a wrapper hides a future. */
    volatile boolean inspectsWrappers;

    private final DynamicThreadPoolExecutor executor;
    private final String id;
    private final Statistics statistics;
    private volatile @Nullable UnaryOperator<Runnable> decorators;
    private volatile List<TaskHook> hooks = List.of();

    TaskRunner(DynamicThreadPoolExecutor executor, String id, Statistics statistics) {
        this.executor = executor;
        this.id = id;
        this.statistics = statistics;
        this.context = new TaskContext(id, this::runBody);
        // Initialize these classes now. A class whose initializer runs out of stack or memory stays unusable.
        try {
            for (Class<?> type : List.of(
                    On.class,
                    TaskWithContext.class,
                    RequiredTask.class,
                    TaskFutures.class,
                    PoolFuture.class,
                    KeptMdc.class)) {
                MethodHandles.lookup().ensureInitialized(type);
            }
            TaskWrappers.unwrap(this); // also the JDK's classes behind its ClassValue
        } catch (IllegalAccessException e) {
            throw new LinkageError("A class of this package cannot be accessed", e);
        }
    }

    /** The decorator that is added first is the outermost. */
    synchronized void addDecorator(UnaryOperator<Runnable> inner) {
        UnaryOperator<Runnable> outer = Objects.requireNonNullElse(decorators, UnaryOperator.identity());
        decorators = task -> outer.apply(Objects.requireNonNull(inner.apply(task), "A decorator gave null"));
    }

    synchronized void addHook(TaskHook hook) {
        hooks = Stream.concat(hooks.stream(), Stream.of(hook)).toList();
    }

    /** Returns the item to queue: the task, with its context if it has any. Called on the submitter's thread. */
    Object pack(Runnable task) {
        return pack(task, executor.orderingOf(task));
    }

    Object pack(Runnable task, @Nullable Object ordering) {
        Runnable body = decorate(task);
        Tracing.Captured wrapped = context.captureByWrapping(task);
        Map<String, String> mdc = Mdc.current();
        Tracing.Captured tracing = context.captureTracing();
        boolean hasNoFuture = inspectsWrappers && TaskFutures.isUnknown(task) && !TaskFutures.callerMadeFuture();
        String name = statistics.names.toKeep(task, wrapped != null);
        boolean hasContext = wrapped != null || mdc != null || tracing != null;
        return body == task && !hasContext && ordering == null && name == null && !hasNoFuture
                ? task
                : new TaskWithContext(task, body, wrapped, mdc, tracing, ordering, name, hasNoFuture);
    }

    private Runnable decorate(Runnable task) {
        UnaryOperator<Runnable> present = decorators;
        if (present == null) {
            return task;
        }
        boolean required = TaskFutures.isUnreachable(task)
                || (TaskWrappers.isSkyWalkingWrapper(task) && TaskFutures.callerMadeFuture());
        return required ? RequiredTask.decorate(task, present) : present.apply(task);
    }

    /** On a new worker, before its first task. */
    void onWorkerStart() {
        try {
            context.detectAgents();
            context.clearWorker(null);
        } catch (Throwable e) {
            TaskWarning.WORKER_NOT_CLEARED.log(id, e);
        }
    }

    void run(Object item, On on) {
        run(item, on, false);
    }

    /** @param hasItsMdc whether a {@link KeptMdc} has set the MDC, which is then the task's whole context */
    void run(Object item, On on, boolean hasItsMdc) {
        try {
            if (hasItsMdc) {
                context.runInKeptMdc((TaskWithContext) item);
            } else {
                context.run(item, on, on == On.ANOTHER_SUBMITTER || (on == On.WORKER && mayInheritTrace()));
            }
        } catch (Throwable e) {
            // On a worker only clean-up after the task throws to here. Rethrowing would fail a periodic task's future.
            if (on != On.WORKER || !TaskFutures.isPeriodic(TaskWithContext.taskOf(item))) {
                throw e;
            }
            TaskWarning.CONTEXT_NOT_REMOVED.log(id, e);
        }
    }

    /** Datadog's agent gives a virtual thread the trace of the thread that starts it, which may be another task's. */
    private boolean mayInheritTrace() {
        return context.hasAgents() && executor.workerSet.limits().threadPerTask();
    }

    private void runBody(Object item, Runnable task, Runnable body, On on) {
        List<TaskHook> currentHooks = hooks;
        for (int i = 0; i < currentHooks.size(); i++) {
            try {
                currentHooks.get(i).beforeTask(id, task);
            } catch (Throwable e) {
                TaskWarning.HOOK_FAILED.log(id, e);
            }
        }
        Throwable thrown = null;
        boolean called = false;
        try {
            if (on == On.WORKER) {
                executor.beforeOnWorker(task);
            }
            called = true;
            body.run();
            if (body != task) {
                endIfSkipped(task, body);
            }
        } catch (Throwable e) {
            thrown = e;
            onFailure(item, e, on);
            if (on == On.ITS_SUBMITTER) {
                throw e;
            }
            runIfRequired(task, body, called);
        } finally {
            afterTask(currentHooks, task, thrown);
            if (on == On.WORKER) {
                executor.afterOnWorker(task, thrown);
            }
        }
    }

    /** A decorator that does not call its task has dropped it, and someone may be waiting for its future. */
    private void endIfSkipped(Runnable task, Runnable body) {
        if (body instanceof RequiredTask) {
            runIfRequired(task, body, true);
        } else if (TaskFutures.wasSkipped(task)) {
            executor.rejections.drop(task);
        }
    }

    private void runIfRequired(Runnable task, Runnable body, boolean called) {
        if (body instanceof RequiredTask required && !required.hasStarted()) {
            TaskWarning.RUNS_UNDECORATED.log(id, null);
            required.runOnce();
        } else if (!called && TaskFutures.isUnreachable(task)) {
            task.run();
        }
    }

    private void onFailure(Object item, Throwable failure, On on) {
        try {
            try {
                statistics.countFailure(TaskNames.of(item)); // may allocate
            } finally {
                TaskFutures.fail(TaskWithContext.taskOf(item), failure);
            }
            if (on != On.ITS_SUBMITTER) {
                report(failure, on);
            }
        } catch (Throwable e) {
            TaskWarning.FAILURE_NOT_REPORTED.log(id, e);
        }
    }

    /** Called within the task's context, so that the log line has its trace id. The thread does not end. */
    private void report(Throwable failure, On on) {
        Thread thread = Thread.currentThread();
        Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
        if (on != On.WORKER || handler.getClass() == ThreadGroup.class) {
            log.error("{}: a task failed", id, failure);
            handler = Thread.getDefaultUncaughtExceptionHandler();
        }
        if (on == On.WORKER && handler != null) {
            handler.uncaughtException(thread, failure);
        }
    }

    private void afterTask(List<TaskHook> currentHooks, Runnable task, @Nullable Throwable thrown) {
        for (int i = 0; i < currentHooks.size(); i++) {
            try {
                Throwable failure = thrown == null && task instanceof PoolFuture<?> future ? future.failure() : thrown;
                currentHooks.get(i).afterTask(id, task, failure);
            } catch (Throwable e) {
                TaskWarning.HOOK_FAILED.log(id, e);
            }
        }
    }

    void onRejection(Runnable task) {
        List<TaskHook> currentHooks = hooks;
        for (int i = 0; i < currentHooks.size(); i++) {
            try {
                currentHooks.get(i).onRejection(id, task);
            } catch (Throwable e) {
                TaskWarning.HOOK_FAILED.log(id, e);
            }
        }
    }
}
