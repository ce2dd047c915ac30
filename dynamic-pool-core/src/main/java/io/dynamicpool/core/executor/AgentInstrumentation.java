package io.dynamicpool.core.executor;

import java.util.Objects;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets Java agents attach their context to a task, as they would in the JDK's pool.
 *
 * <p>Agents instrument {@link ThreadPoolExecutor#execute}, which our executor overrides. So the task is passed through
 * that method on a JDK pool that runs nothing, and whose queue captures the task as the agents pass it on. This needs
 * no code for any particular agent.
 */
final class AgentInstrumentation {

    final AgentTraces traces = new AgentTraces();

    @SuppressWarnings("ThreadLocalUsage") // empty outside one call
    private final ThreadLocal<@Nullable Runnable> offered = new ThreadLocal<>();

    private volatile @Nullable ThreadPoolExecutor jdkPool;

    /**
     * Whether an agent has changed a class of the JDK. The JVM then lets that class's module read the unnamed module of
     * the application class loader, as the documentation of {@code java.lang.instrument} says. Unlike the JVM's
     * options, this also shows an agent that was attached later.
     */
    static boolean isPresent() {
        Module jdk = ThreadPoolExecutor.class.getModule();
        for (ClassLoader loader = ClassLoader.getSystemClassLoader(); loader != null; loader = loader.getParent()) {
            if (jdk.canRead(loader.getUnnamedModule())) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the agents' wrapper, or the task itself: some agents keep their context in a field that they add to it.
     */
    Runnable instrument(Runnable task) {
        ThreadPoolExecutor pool = jdkPool;
        if (pool == null) {
            try {
                pool = newJdkPool();
            } catch (OutOfMemoryError noThread) {
                return task; // a worker that exists can still run it
            }
            jdkPool = pool;
        }
        pool.execute(task);
        Runnable instrumented = offered.get();
        offered.set(null);
        return Objects.requireNonNullElse(instrumented, task);
    }

    /**
     * Creates a pool whose only thread ends at once without running the pool's worker. The pool still counts that
     * worker, so {@code execute} only offers to the queue: it takes no lock and starts no thread.
     */
    private ThreadPoolExecutor newJdkPool() {
        @SuppressWarnings("serial")
        SynchronousQueue<Runnable> queue = new SynchronousQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                offered.set(task);
                return true;
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, queue, worker -> new Thread(null, null, "dynamic-pool-agents", 0, false));
        pool.prestartCoreThread();
        return pool;
    }
}
