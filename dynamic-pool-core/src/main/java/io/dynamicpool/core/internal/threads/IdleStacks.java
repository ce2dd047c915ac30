package io.dynamicpool.core.internal.threads;

import io.dynamicpool.core.internal.watch.StackGroup;
import java.util.List;
import java.util.Set;

/**
 * Tells from a stack whether its thread waits for work. A thread's state cannot tell that: a worker that waits for a
 * task and a task that waits for a connection are both {@code WAITING}.
 */
public final class IdleStacks {

    /** How many frames from the top are needed. A thread that waits for work has fewer. */
    static final int DEPTH = 32;

    /** A thread's own loop reaches its wait within so many calls. A task that borrows a connection takes more. */
    private static final int MOST_CALLS_TO_WAIT = 3;

    /** The methods in which known pools, selectors and acceptors wait, with their simple class name. */
    private static final Set<String> WAITS_FOR_WORK = Set.of(
            "ThreadPoolExecutor.getTask",
            "ForkJoinPool.awaitWork",
            "WorkQueue.await",
            "Reference.waitForReferencePendingList",
            "ReferenceQueue.remove",
            "SelectorImpl.lockAndDoSelect",
            "ServerSocketChannelImpl.accept",
            "ServerSocket.accept",
            "Native.epollWait",
            "Native.keventWait",
            "EPoll.wait",
            "KQueue.poll",
            "HashedWheelTimer$Worker.waitForNextTick",
            "ReservedThreadExecutor$ReservedThread.reservedWait",
            "ReservedThreadExecutor$ReservedThread.waitForTask",
            "BlockingQueueConsumer.nextMessage",
            "RocketConcurrencyLimiter.consumeMessageBefore",
            "JettySurplus.hold");

    /** The methods from which known pools call a task. */
    private static final Set<String> RUNS_TASK = Set.of(
            "ThreadPoolExecutor.runWorker",
            "FutureTask.run",
            "ForkJoinTask.doExec",
            "Worker.runTask",
            "QueuedThreadPool.runJob",
            "EnhancedQueueExecutor$Task.run",
            "AbstractEventExecutor.safeExecute");

    /** The JDK's methods in which a hand-written pool waits for work. Latches, futures and locks are not among them. */
    private static final Set<String> QUEUE_WAITS = Set.of("take", "takeFirst", "poll", "pollFirst", "wait");

    private IdleStacks() {}

    public static boolean isIdle(List<StackTraceElement> stack) {
        boolean inTask = false;
        for (StackTraceElement frame : stack) {
            String method = simpleName(frame);
            if (WAITS_FOR_WORK.contains(method)) {
                return true;
            }
            inTask |= RUNS_TASK.contains(method);
        }
        // The JVM's own threads have no stack.
        return stack.isEmpty() || (!inTask && stack.size() < DEPTH && waitsInOwnLoop(stack));
    }

    private static boolean waitsInOwnLoop(List<StackTraceElement> stack) {
        List<StackTraceElement> top =
                stack.stream().takeWhile(IdleStacks::isJdk).toList();
        List<StackTraceElement> own = StackGroup.withoutLambdaClasses(stack).stream()
                .filter(frame -> !isJdk(frame))
                .toList();
        if (top.isEmpty() || !top.get(0).getMethodName().matches("park|wait0?|sleep(Nanos)?0?")) {
            return false;
        }
        if (own.isEmpty()) {
            return true;
        }
        long runs = own.stream()
                .filter(frame -> frame.getMethodName().matches("run|call|lambda\\$.*"))
                .count();
        if (own.size() - runs > MOST_CALLS_TO_WAIT) {
            return false;
        }
        StackTraceElement called = top.get(top.size() - 1);
        if (called.getMethodName().equals("sleep")) {
            // A second run method is a task that the loop has called.
            return runs <= 1 && stack.stream().noneMatch(IdleStacks::isTimerLoop);
        }
        return QUEUE_WAITS.contains(called.getMethodName())
                || called.getClassName().endsWith("$ConditionObject")
                || called.getClassName().endsWith(".LockSupport");
    }

    private static boolean isTimerLoop(StackTraceElement frame) {
        return frame.getClassName().equals("java.util.TimerThread");
    }

    private static boolean isJdk(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("java.") || type.startsWith("jdk.") || type.startsWith("sun.");
    }

    /** Without the package, which differs in Tomcat's copy of the JDK's pool and in shaded libraries. */
    private static String simpleName(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName();
    }
}
