package io.dynamicpool.core.executor;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and names an executor's threads. A user's own factory keeps its names unless a prefix is stated. */
final class WorkerThreads {

    private static final Logger log = LoggerFactory.getLogger(DynamicThreadPoolExecutor.class);

    /** Why the latest thread could not be started; null if it could. */
    volatile @Nullable Throwable startFailure;

    private final String id;
    private final ThreadFactory standard;
    private final ThreadFactory nameless;
    private final @Nullable ClassLoader loader;

    /** The group of the thread that created the pool, as with the JDK's default factory. */
    private final ThreadGroup group = Thread.currentThread().getThreadGroup();

    private final AtomicLong made = new AtomicLong();
    private volatile ThreadFactory factory;
    private volatile String prefix;

    WorkerThreads(String id, @Nullable ThreadFactory own, @Nullable ClassLoader loader, boolean virtual) {
        this.id = id;
        this.prefix = id;
        this.loader = loader;
        ThreadFactory bare = virtual ? virtualThreads() : this::platformThread;
        if (virtual) {
            // Initialises the JDK's scheduler now. If that ran out of memory or threads, no virtual thread would ever
            // start.
            bare.newThread(() -> {}).start();
        }
        this.nameless = task -> withLoader(bare.newThread(task));
        this.standard = task -> withNameAndLoader(bare.newThread(task), nextName());
        this.factory = own == null ? standard : own;
    }

    /** Any submitter may create a worker's thread, so the thread must inherit nothing from its creator. */
    @SuppressWarnings("ThreadPriorityCheck")
    private Thread platformThread(Runnable task) {
        Thread thread = threadIn(group, task);
        thread.setDaemon(false);
        thread.setPriority(Thread.NORM_PRIORITY);
        return thread;
    }

    private static Thread threadIn(ThreadGroup group, Runnable task) {
        try {
            return new Thread(group, task, "", 0, false);
        } catch (IllegalThreadStateException e) {
            return threadIn(group.getParent(), task); // before JDK 19 a group can be destroyed
        }
    }

    /** Uses reflection, because this code is compiled for a JDK without virtual threads. */
    private static ThreadFactory virtualThreads() {
        try {
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
            return (ThreadFactory) type.getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has no virtual threads", e);
        }
    }

    private Thread withNameAndLoader(Thread thread, String name) {
        thread.setName(name);
        return withLoader(thread);
    }

    private Thread withLoader(Thread thread) {
        thread.setContextClassLoader(loader);
        return thread;
    }

    boolean areOurs() {
        return factory == standard;
    }

    /** Creates a thread that runs no tasks. It is a daemon thread only if the workers are. */
    Thread helper(Runnable job, String role) {
        ThreadFactory chosen = factory;
        Thread sample = chosen == standard ? null : chosen.newThread(() -> {});
        Thread thread = withNameAndLoader(platformThread(job), id + "-" + role);
        thread.setDaemon(sample != null && sample.isDaemon());
        return thread;
    }

    /** A thread for a worker, which may yet turn out not to be needed. */
    Thread create(Runnable worker) {
        ThreadFactory chosen = factory;
        Thread thread = (chosen == standard ? nameless : chosen).newThread(worker);
        if (thread == null || thread.getState() != Thread.State.NEW) {
            throw new IllegalStateException(
                    "The thread factory gave " + (thread == null ? "none" : "a started thread"));
        }
        return thread;
    }

    /** A named thread, as the default factory makes it. */
    Thread createStandard(Runnable worker) {
        return standard.newThread(worker);
    }

    /** Logs only the first of consecutive failures. */
    void onStartFailure(Throwable e, int size) {
        boolean firstFailure = startFailure == null;
        startFailure = e;
        try {
            if (firstFailure) {
                log.error("{}: cannot start a thread, and goes on with {}", id, size, e);
            }
        } catch (VirtualMachineError ignored) {
            // Logging can fail for the same reason.
        }
    }

    void name(Thread thread) {
        if (thread.getName().isEmpty() || !prefix.equals(id)) {
            thread.setName(nextName());
        }
    }

    /** Also renames the threads that exist, from 1 upwards. */
    void usePrefix(String next, Stream<Worker> workers) {
        if (!next.equals(prefix)) {
            prefix = next;
            made.set(0);
            workers.forEach(worker -> worker.thread().setName(nextName()));
        }
    }

    private String nextName() {
        String stem = prefix.isEmpty() ? id : prefix;
        boolean joined = stem.endsWith("-") || stem.endsWith("_");
        return stem + (joined ? "" : "-") + made.incrementAndGet();
    }

    ThreadFactory factory() {
        return factory;
    }

    void useFactory(ThreadFactory next) {
        factory = next;
    }
}
