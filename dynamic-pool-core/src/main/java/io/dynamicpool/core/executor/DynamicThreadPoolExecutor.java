package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.queue.WorkQueue;
import io.dynamicpool.core.queue.ResizableCapacityLinkedBlockingQueue;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.RejectionPolicy;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadPoolExecutor} that counts and times its tasks, and whose settings can change while it runs, including
 * the queue's capacity. Only its kind is fixed. Each task runs in its submitter's context: the MDC, Micrometer's
 * context, TransmittableThreadLocal's values and whatever a Java agent carries through the JDK's pool. Create one with
 * {@link #builder}.
 *
 * <p>Each setter of a {@link Setting} takes effect at once. It throws
 * {@link io.dynamicpool.core.settings.InvalidSettingsException}, an {@link IllegalArgumentException}, and changes
 * nothing if the resulting settings are not valid. If the pool is in a registry, a setter makes an override: it is
 * checked and recorded like any edit, and lasts until the source next changes that key.
 *
 * <p>This class has its own workers. The superclass never runs a task. It is shut down when the last worker has exited,
 * and so provides {@code terminated}, {@code isTerminated} and {@code awaitTermination}.
 */
public class DynamicThreadPoolExecutor extends ThreadPoolExecutor {

    final WorkQueue innerQueue;
    final Statistics statistics;
    final TaskRunner runner;
    final WorkerSet workerSet;
    final Admission admission;
    final Rejections rejections;
    private final LiveSettings settings;
    private final TaskQueue queue;
    private final ManagedExecutor managed;
    private final CompletionServiceTask.Matcher completionServices = new CompletionServiceTask.Matcher();

    /** For subclasses, which may override {@code beforeExecute}, {@code afterExecute} and {@code terminated}. */
    protected DynamicThreadPoolExecutor(Builder builder) {
        super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
        String id = builder.id;
        PoolSettings first = PoolSettings.of(id, builder.stated);
        innerQueue = switch (first.kind()) {
            case PRIORITY -> WorkQueue.byPriority(first.queueCapacity(), TaskNames::of);
            case ORDERED -> WorkQueue.byKey(first.queueCapacity());
            default -> new WorkQueue(first.queueCapacity(), TaskNames::of);
        };
        WorkerThreads threads =
                new WorkerThreads(id, builder.threadFactory, builder.classLoader, first.kind() == PoolKind.VIRTUAL);
        statistics = new Statistics(innerQueue);
        runner = new TaskRunner(this, id, statistics);
        builder.decorators.forEach(runner::addDecorator);
        builder.hooks.forEach(runner::addHook);
        workerSet = new WorkerSet(id, Limits.of(first), threads, innerQueue, statistics, runner, super::shutdown);
        admission = new Admission(workerSet, innerQueue, statistics, first.kind() == PoolKind.ORDERED);
        rejections = new Rejections(this, workerSet, innerQueue, statistics, runner);
        settings = new LiveSettings(builder.stated, first, workerSet, innerQueue, rejections);
        queue = new TaskQueue(this, workerSet, innerQueue, statistics, runner);
        managed = new ManagedExecutor(this, settings, workerSet, innerQueue, statistics, rejections);
        statistics.removeCancelled = rejections::removeCancelled;
    }

    /** Returns a builder for a pool with this id: one line of 1 to 200 characters, checked when the pool is built. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /**
     * Returns the task with a name, under which a pool counts and caps it. Without one, a task has the simple name of
     * its class, and a lambda that of the class that wrote it. Any other executor just runs the task.
     *
     * @throws IllegalArgumentException unless the name is one line of 1 to 200 characters
     */
    public static Runnable named(String name, Runnable task) {
        return new NamedTask.OfRunnable(NamedTask.checked(name), task);
    }

    /** Like {@link #named(String, Runnable)}, for a task with a result. */
    public static <T extends @Nullable Object> Callable<T> named(String name, Callable<T> task) {
        return new NamedTask.OfCallable<>(NamedTask.checked(name), task);
    }

    /**
     * Returns an executor that names each task and passes it on, as in {@code supplyAsync(this::export,
     * named("Shop.export", pool))}. See {@link #named(String, Runnable)}.
     */
    public static Executor named(String name, Executor executor) {
        NamedTask.checked(name);
        Objects.requireNonNull(executor, "executor");
        return task -> executor.execute(new NamedTask.OfRunnable(name, task));
    }

    /** Returns the id that names this pool in the configuration, in logs and in meters. */
    public String getId() {
        return workerSet.id();
    }

    /** Returns an immutable snapshot of the current settings. */
    public PoolSettings getSettings() {
        return settings.current();
    }

    /**
     * Changes several settings in one step, such as both sizes. Settings that are not in {@code values} stay as they
     * are.
     *
     * @throws io.dynamicpool.core.settings.InvalidSettingsException if the result is not valid or the kind would
     *     change; nothing has changed then
     */
    public void change(StatedSettings values) {
        settings.change(values);
    }

    /**
     * Returns the implementation, for the library's other modules. Its type is internal and may change in any release.
     *
     * @throws ClassCastException if the implementation is not of this type
     */
    public <T> T unwrap(Class<T> type) {
        return type.cast(managed);
    }

    /**
     * Adds a decorator for tasks that are submitted from now on. It is applied on the submitter's thread, and must not
     * return null. The decorator that was added first is the outermost. The wrapper must run the task on the same
     * thread: a future that it has not run when it returns is cancelled, and a {@code CompletableFuture}'s task is then
     * run without decorators.
     */
    public void addDecorator(UnaryOperator<Runnable> decorator) {
        runner.addDecorator(Objects.requireNonNull(decorator));
    }

    /** Adds a hook for tasks that start or are rejected from now on. Hooks are called in the order of addition. */
    public void addHook(TaskHook hook) {
        runner.addHook(Objects.requireNonNull(hook));
    }

    /**
     * Runs the task in the calling thread's context. If there is no thread and no room for it, the rejection policy is
     * applied. A task that throws does not end its thread: the exception is counted, and is logged or passed to the
     * thread's own uncaught-exception handler.
     *
     * @throws java.util.concurrent.RejectedExecutionException if the policy refuses the task, as every built-in policy
     *     does after shutdown, or if no thread can be started for it
     */
    @Override
    public void execute(Runnable task) {
        Runnable queued = completionServices.match(Objects.requireNonNull(task));
        dispatch(queued, orderingOf(queued));
    }

    /** The {@code Rank} of a task that is submitted without a key or priority; null if it needs none. */
    @Nullable
    Object orderingOf(Runnable task) {
        return null;
    }

    final void dispatch(Runnable task, @Nullable Object ordering) {
        Object item = runner.pack(Objects.requireNonNull(task), ordering);
        if (admission.refusesCaller()) {
            statistics.countSubmission();
            rejections.refuse(item);
        } else if (admission.isFull()) {
            statistics.countSubmission();
            rejections.reject(item);
        } else if (!admission.submit(item, statistics.stamp())) {
            rejections.reject(item);
        } else if (workerSet.failedToStartAny() && remove(task)) {
            rejections.refuse(item); // no thread could be started, so it would wait forever
        }
    }

    int dropLaterThan(Duration left) {
        return 0;
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return completionServices.remember(new PoolFuture<>(callable, callable, statistics));
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return completionServices.remember(new PoolFuture<>(Executors.callable(runnable, value), runnable, statistics));
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return invokeAny(tasks, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new IllegalStateException("292 years have passed", e);
        }
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new FirstSuccess<T>(tasks, statistics).await(this, unit.toNanos(timeout));
    }

    final void beforeOnWorker(Runnable task) {
        beforeExecute(Thread.currentThread(), task);
    }

    final void afterOnWorker(Runnable task, @Nullable Throwable thrown) {
        afterExecute(task, thrown);
    }

    @Override
    public void shutdown() {
        if (!ignoresShutdown()) {
            workerSet.shutdown();
        }
    }

    final boolean ignoresShutdown() {
        return managed.ignoresShutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return workerSet.stop();
    }

    @Override
    public boolean isShutdown() {
        return workerSet.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    /**
     * Returns a live view of the queue. It shows tasks as they were passed to {@code execute}, without decorators. A
     * task that is added through it gets its context and a worker like any other.
     */
    @Override
    public ResizableCapacityLinkedBlockingQueue<Runnable> getQueue() {
        return queue;
    }

    @Override
    public boolean remove(Runnable task) {
        boolean removed = getQueue().remove(task);
        workerSet.terminateIfDone();
        return removed;
    }

    @Override
    public void purge() {
        getQueue().removeIf(task -> TaskWrappers.unwrap(task) instanceof Future<?> future && future.isCancelled());
        workerSet.terminateIfDone();
    }

    @Override
    public boolean prestartCoreThread() {
        return workerSet.prestart();
    }

    @Override
    public int prestartAllCoreThreads() {
        int started = 0;
        while (workerSet.prestart()) {
            started++;
        }
        return started;
    }

    /**
     * Sets the core size: 0 to 100,000, and not above the maximum. A larger size starts threads for queued tasks at
     * once. A smaller one interrupts no task. Use {@link #change} to set both sizes in one step.
     */
    @Override
    public void setCorePoolSize(int size) {
        change(StatedSettings.of(Setting.CORE_POOL_SIZE, size));
    }

    @Override
    public int getCorePoolSize() {
        return workerSet.limits().core();
    }

    /** Sets the maximum size: at least 1, and not below the core size. Threads above it exit when their tasks end. */
    @Override
    public void setMaximumPoolSize(int size) {
        change(StatedSettings.of(Setting.MAXIMUM_POOL_SIZE, size));
    }

    @Override
    public int getMaximumPoolSize() {
        return workerSet.limits().maximum();
    }

    /**
     * Sets the queue's capacity: 0 or more, where 0 hands each task directly to a thread. Priority and ordered pools do
     * not allow 0. Tasks that are already queued stay, even above the new capacity.
     */
    public void setQueueCapacity(int capacity) {
        change(StatedSettings.of(Setting.QUEUE_CAPACITY, capacity));
    }

    /** Returns the queue's current capacity; 0 is direct hand-off. */
    public int getQueueCapacity() {
        return queue.getCapacity();
    }

    /**
     * Sets how long a thread above the core size may be idle: 0 or more, and above 0 if core threads time out. It also
     * applies to threads that are already idle.
     */
    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        change(StatedSettings.of(Setting.KEEP_ALIVE_TIME, Duration.ofNanos(unit.toNanos(time))));
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(workerSet.limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void allowCoreThreadTimeOut(boolean allow) {
        change(StatedSettings.of(Setting.ALLOW_CORE_THREAD_TIME_OUT, allow));
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return workerSet.limits().coreTimesOut();
    }

    /**
     * Sets the handler for tasks that find no thread and no room. An ordered pool accepts only built-in policies, and a
     * scheduled pool does not accept {@code DiscardOldestPolicy}.
     */
    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        change(StatedSettings.of(Setting.REJECTED_HANDLER, BuiltInHandlers.policyOf(handler)));
    }

    /**
     * Returns the handler that was set. A built-in policy is returned as a subclass of the JDK's class of the same
     * name, if there is one.
     */
    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return rejections.handler();
    }

    @Override
    public void setThreadFactory(ThreadFactory factory) {
        workerSet.threads.useFactory(Objects.requireNonNull(factory));
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return workerSet.threads.factory();
    }

    @Override
    public int getPoolSize() {
        return workerSet.workers.count();
    }

    @Override
    public int getLargestPoolSize() {
        return workerSet.workers.largest();
    }

    @Override
    public int getActiveCount() {
        return workerSet.workers.active();
    }

    @Override
    public long getTaskCount() {
        return getCompletedTaskCount() + getActiveCount() + getQueue().size();
    }

    @Override
    public long getCompletedTaskCount() {
        return workerSet.workers.completed() + statistics.completedBySubmitters.sum();
    }

    @Override
    public String toString() {
        String state = isTerminated() ? "terminated" : isShutdown() ? "shutting down" : "running";
        return "%s[%s, %d threads, %d active, %d waiting, %d completed]"
                .formatted(
                        getId(),
                        state,
                        getPoolSize(),
                        getActiveCount(),
                        getQueue().size(),
                        getCompletedTaskCount());
    }

    /**
     * Builds a pool. A setting that is not set here takes its default, or in a registry the value from
     * {@code default-executor}. Every {@link Setting} except the kind can be changed later, while the pool runs.
     *
     * <p>The {@code build} methods check the settings, and throw
     * {@link io.dynamicpool.core.settings.InvalidSettingsException} if they are not valid.
     */
    public static final class Builder {

        private final String id;
        private final List<UnaryOperator<Runnable>> decorators = new ArrayList<>();
        private final List<TaskHook> hooks = new ArrayList<>();
        private StatedSettings stated = StatedSettings.NONE;
        private @Nullable ThreadFactory threadFactory;
        private @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

        private Builder(String id) {
            this.id = Objects.requireNonNull(id);
        }

        /** Sets any setting, including those that have no method of their own. */
        public <T> Builder set(Setting<T> setting, T value) {
            stated = stated.with(setting, value);
            return this;
        }

        /**
         * Sets the kind of pool; the default is {@link PoolKind#STANDARD}. It cannot change later. {@link #build}
         * returns the kind's subclass, if it has one.
         */
        public Builder kind(PoolKind kind) {
            return set(Setting.KIND, kind);
        }

        /**
         * If true, a task goes to an idle thread, else to a new thread up to the maximum, and only then to the queue.
         * The default is false. For the standard, priority and scheduled kinds only.
         */
        public Builder growFirst(boolean growFirst) {
            return set(Setting.GROW_FIRST, growFirst);
        }

        /**
         * Sets how many threads start before a task has to wait: 0 to 100,000, and not above the maximum. The default
         * is the number of processors, or the maximum if that is set and is smaller. Not for the virtual kind.
         */
        public Builder corePoolSize(int size) {
            return set(Setting.CORE_POOL_SIZE, size);
        }

        /**
         * Sets the largest number of threads: at least 1. Threads above the core size start only when the queue is
         * full, unless {@link #growFirst} is set. The default is twice the number of processors, or the core size if
         * that is set and is larger. For the virtual kind it is 1000.
         */
        public Builder maximumPoolSize(int size) {
            return set(Setting.MAXIMUM_POOL_SIZE, size);
        }

        /**
         * Sets how many tasks can wait in the queue; the default is 1024. 0 hands each task directly to a thread, and
         * is not allowed for the priority and ordered kinds.
         */
        public Builder queueCapacity(int capacity) {
            return set(Setting.QUEUE_CAPACITY, capacity);
        }

        /**
         * Sets how long a thread above the core size may be idle: 0 or more. The default is 60 seconds. Not for the
         * virtual kind.
         */
        public Builder keepAliveTime(Duration time) {
            return set(Setting.KEEP_ALIVE_TIME, time);
        }

        /**
         * If true, core threads also exit after the keep-alive time, which must then be above 0. The default is false.
         * Not for the virtual kind.
         */
        public Builder allowCoreThreadTimeOut(boolean allow) {
            return set(Setting.ALLOW_CORE_THREAD_TIME_OUT, allow);
        }

        /**
         * Sets the policy for tasks that find no thread and no room. The default is {@link RejectionPolicy#ABORT}. The
         * scheduled kind does not accept {@link RejectionPolicy#DISCARD_OLDEST}.
         */
        public Builder rejectedHandler(RejectionPolicy policy) {
            return set(Setting.REJECTED_HANDLER, policy);
        }

        /** Sets the rejection policy as a handler. The ordered kind does not accept a handler of your own. */
        public Builder rejectedHandler(RejectedExecutionHandler handler) {
            return rejectedHandler(BuiltInHandlers.policyOf(handler));
        }

        /**
         * Sets the run time above which a task counts as overdue. The default, 0, is off. If the pool's registry is
         * watched, such a task raises an alarm, and is interrupted if {@link Setting#INTERRUPT_ON_TIME_OUT} is set.
         */
        public Builder executeTimeOut(Duration limit) {
            return set(Setting.EXECUTE_TIME_OUT, limit);
        }

        /** Sets the prefix of thread names, which end in a number: {@code orders-1}. The default is the pool's id. */
        public Builder threadNamePrefix(String prefix) {
            return set(Setting.THREAD_NAME_PREFIX, prefix);
        }

        /**
         * Sets the factory for the pool's threads. They keep the names that it gives them, unless
         * {@link #threadNamePrefix} is set. By default, platform threads are non-daemon and have normal priority.
         */
        public Builder threadFactory(ThreadFactory factory) {
            threadFactory = Objects.requireNonNull(factory);
            return this;
        }

        /**
         * Sets the context class loader of the threads that the default factory creates. The default is that of the
         * thread which created this builder.
         */
        public Builder contextClassLoader(@Nullable ClassLoader loader) {
            classLoader = loader;
            return this;
        }

        /**
         * Adds a decorator; see {@link DynamicThreadPoolExecutor#addDecorator}. Pass a Spring {@code TaskDecorator} as
         * {@code decorator::decorate}.
         */
        public Builder decorator(UnaryOperator<Runnable> decorator) {
            decorators.add(Objects.requireNonNull(decorator));
            return this;
        }

        /** Adds a hook; see {@link DynamicThreadPoolExecutor#addHook}. */
        public Builder hook(TaskHook hook) {
            hooks.add(Objects.requireNonNull(hook));
            return this;
        }

        /** Checks the settings and creates the pool. It starts no worker until a task is submitted. */
        public DynamicThreadPoolExecutor build() {
            return switch (PoolKind.of(stated)) {
                case PRIORITY -> buildPriority();
                case ORDERED -> buildOrdered();
                case SCHEDULED -> buildScheduled();
                case STANDARD, VIRTUAL -> new DynamicThreadPoolExecutor(this);
            };
        }

        /** Sets the kind to {@link PoolKind#PRIORITY}, checks the settings and creates the pool. */
        public DynamicPriorityExecutor buildPriority() {
            return new DynamicPriorityExecutor(kind(PoolKind.PRIORITY));
        }

        /** Sets the kind to {@link PoolKind#ORDERED}, checks the settings and creates the pool. */
        public DynamicOrderedExecutor buildOrdered() {
            return new DynamicOrderedExecutor(kind(PoolKind.ORDERED));
        }

        /** Sets the kind to {@link PoolKind#SCHEDULED}, checks the settings and creates the pool. */
        public DynamicScheduledExecutor buildScheduled() {
            return new DynamicScheduledExecutor(kind(PoolKind.SCHEDULED));
        }
    }
}
