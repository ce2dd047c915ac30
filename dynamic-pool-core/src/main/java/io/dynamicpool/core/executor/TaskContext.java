package io.dynamicpool.core.executor;

import io.dynamicpool.core.executor.TaskRunner.On;
import java.util.Map;
import java.util.Objects;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Captures the submitter's context for a task, and restores it. From the outside in, a task runs within the context of Java agents, of
 * TransmittableThreadLocal (TTL), of the MDC and of Micrometer. The first two work by wrapping a {@code Runnable}. They
 * get a new {@code Runnable} of ours for each task. So they also cover hooks, decorators and the log line of a failure,
 * and a task object that is submitted twice gets each submitter's context.
 *
 * <p>An accepted task runs even if its context cannot be restored, also for lack of memory. So every allocation before
 * the task, including that of a lambda, is inside a {@code try}.
 */
final class TaskContext {

    /** What runs within the context. */
    interface Body {
        void run(Object item, Runnable task, Runnable decorated, On on);
    }

    /** The contexts that are entered by passing them a {@code Runnable}, from the outside in. */
    @RequiredArgsConstructor
    private enum Scope {
        /** Hides the running thread's own context. */
        EMPTY(TaskWarning.OWN_CONTEXT_NOT_HIDDEN),
        WRAPPED(TaskWarning.CONTEXT_NOT_RESTORED),
        TRACED(TaskWarning.TRACING_NOT_RESTORED);

        private final TaskWarning notEntered;
    }

    private final String id;
    private final Body body;
    private final Tracing tracing = Tracing.detect();
    private final Ttl ttl = new Ttl();
    private volatile @Nullable AgentInstrumentation agents;

    TaskContext(String id, Body body) {
        this.id = id;
        this.body = body;
        // Initialize these classes now. A class whose initializer runs out of stack or memory stays unusable.
        new Inside(Scope.EMPTY, this, On.WORKER).entered = true;
        Mdc.current();
        detectAgents();
    }

    /** Too slow to call for each task. It is called periodically, because an agent can be attached at any time. */
    void detectAgents() {
        if (agents == null && AgentInstrumentation.isPresent()) {
            agents = new AgentInstrumentation();
        }
    }

    boolean hasAgents() {
        return agents != null;
    }

    Tracing.@Nullable Captured captureTracing() {
        return tracing.capture();
    }

    /**
     * The context of agents and of TTL; null if neither is in use. A periodic task gets only TTL's. Agents do not trace
     * one in the JDK's scheduler either, as that trace would never end.
     */
    Tracing.@Nullable Captured captureByWrapping(Runnable task) {
        AgentInstrumentation instrumentation = TaskFutures.isPeriodic(task) ? null : agents;
        boolean hasTtl = ttl.isInUse();
        if (instrumentation == null && !hasTtl) {
            return null;
        }
        Class<?> submittedType = task instanceof PoolFuture<?> future ? future.submittedType : task.getClass();
        Wrapped call = new Wrapped(hasTtl);
        Runnable wrapper = hasTtl ? ttl.wrap(call, submittedType) : call;
        if (instrumentation != null) {
            Runnable instrumented = instrumentation.instrument(wrapper);
            // Some agents also instrument subclasses of the JDK's pool, and have then wrapped the task already.
            if (instrumented == wrapper
                    || !instrumented.getClass().getPackageName().equals(submittedType.getPackageName())) {
                wrapper = instrumented;
            } else if (instrumented instanceof AutoCloseable unused) {
                TaskWrappers.close(unused);
            }
        }
        call.wrapper = wrapper;
        return call;
    }

    /** Runs the item's body in its context, and then restores the thread's own. */
    void run(Object item, On on, boolean hidesThreadContext) {
        if (hidesThreadContext) {
            runWithin(Scope.EMPTY, item, on);
        } else {
            runInContext(item, on);
        }
    }

    void runInKeptMdc(TaskWithContext task) {
        runBody(task, On.WORKER);
        clearWorker(null);
    }

    /** Enters the scope and runs the task. If that fails before the task has started, runs it without the scope. */
    private void runWithin(Scope scope, Object item, On on) {
        Inside inside = null;
        try {
            inside = new Inside(scope, item, on);
            if (scope == Scope.EMPTY) {
                withoutThreadContext(inside).run();
            } else {
                TaskWithContext task = (TaskWithContext) item;
                Objects.requireNonNull(scope == Scope.WRAPPED ? task.wrapped : task.tracing)
                        .around(inside);
            }
        } catch (Throwable e) {
            if (inside != null && inside.entered) {
                throw e;
            }
            scope.notEntered.log(id, e);
            runInside(scope, item, on);
        }
    }

    /** Not a switch, whose table would be allocated at its first use. */
    private void runInside(Scope scope, Object item, On on) {
        if (scope == Scope.EMPTY) {
            runInContext(item, on);
        } else if (scope == Scope.WRAPPED) {
            runInMdc(item, on);
        } else {
            runBody((TaskWithContext) item, on);
        }
    }

    private void runInContext(Object item, On on) {
        Tracing.Captured wrapped = item instanceof TaskWithContext withContext ? withContext.wrapped : null;
        if (wrapped != null) {
            runWithin(Scope.WRAPPED, item, on);
        } else {
            runInMdc(item, on);
        }
        if (on == On.WORKER) {
            clearWorker(wrapped);
        }
    }

    private void runInMdc(Object item, On on) {
        TaskWithContext withContext = item instanceof TaskWithContext packed ? packed : null;
        Map<String, String> own = null;
        try {
            own = Mdc.current();
            Map<String, String> submitters = withContext == null ? null : withContext.mdc;
            if (submitters != null || own != null) {
                Mdc.set(submitters);
            }
        } catch (Throwable e) {
            TaskWarning.MDC_NOT_RESTORED.log(id, e);
        }
        try {
            if (withContext == null) {
                body.run(item, (Runnable) item, (Runnable) item, on);
            } else if (withContext.tracing == null) {
                runBody(withContext, on);
            } else {
                runWithin(Scope.TRACED, withContext, on);
            }
        } finally {
            // Also if the task had no MDC, because it may have set values.
            if (own != null || withContext != null || Mdc.current() != null) {
                Mdc.set(own);
            }
        }
    }

    private void runBody(TaskWithContext withContext, On on) {
        body.run(withContext, withContext.task, withContext.body, on);
    }

    /** Wraps the action so that it does not see the running thread's context. For running another submitter's task. */
    private Runnable withoutThreadContext(Runnable action) {
        Runnable hidden = tracing.without(action);
        hidden = ttl.isInUse() ? ttl.withoutValues(hidden) : hidden;
        AgentInstrumentation instrumentation = agents;
        return instrumentation != null ? instrumentation.traces.hiddenFrom(hidden) : hidden;
    }

    /**
     * Removes TTL's values from a worker: those that it has inherited, or that were set by a task which was submitted
     * before TTL was in use.
     *
     * @param last the context of the task that has just run, if any
     */
    void clearWorker(Tracing.@Nullable Captured last) {
        if (!(last instanceof Wrapped wrapped && wrapped.hasTtl) && ttl.isInUse()) {
            ttl.clear();
        }
    }

    /** What runs within a scope. The worker writes only to this, as the item is in the submitter's cache. */
    @RequiredArgsConstructor
    private final class Inside implements Runnable {
        private final Scope scope;
        private final Object item;
        private final On on;

        /** Distinguishes a failure of the scope from one of the task. */
        private boolean entered;

        @Override
        public void run() {
            entered = true;
            runInside(scope, item, on);
        }
    }

    /** What the wrappers call. It must be a named class that is no future, as agents treat those differently. */
    @RequiredArgsConstructor
    private static final class Wrapped implements Runnable, Tracing.Captured {
        private final boolean hasTtl;
        private @Nullable Runnable wrapper;
        private @Nullable Runnable action;

        @Override
        public void around(Runnable next) {
            action = next;
            Objects.requireNonNull(wrapper).run();
        }

        @Override
        public void run() {
            Objects.requireNonNull(action).run();
        }
    }
}
