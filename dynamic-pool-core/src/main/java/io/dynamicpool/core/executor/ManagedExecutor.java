package io.dynamicpool.core.executor;

import io.dynamicpool.core.internal.pool.CapEffects;
import io.dynamicpool.core.internal.pool.Drainable;
import io.dynamicpool.core.internal.pool.KeyHolder;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.pool.OverdueTask;
import io.dynamicpool.core.internal.pool.Peaks;
import io.dynamicpool.core.internal.pool.RunningTask;
import io.dynamicpool.core.internal.pool.TaskFigures;
import io.dynamicpool.core.internal.pool.UnmatchedCap;
import io.dynamicpool.core.internal.queue.Cap;
import io.dynamicpool.core.internal.queue.WorkQueue;
import io.dynamicpool.core.internal.stats.TaskTable;
import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.core.internal.text.Spelling;
import io.dynamicpool.core.pool.Figure;
import io.dynamicpool.core.settings.PoolKind;
import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An executor as the registry, the meters and the watchdog see it. */
final class ManagedExecutor implements ManagedPool, Drainable {

    /** Reading a stack pauses the JVM briefly, and a few stacks are enough for a diagnosis. */
    private static final int MAX_STACKS_PER_CHECK = 3;

    private final DynamicThreadPoolExecutor executor;
    private final LiveSettings settings;
    private final WorkerSet workerSet;
    private final WorkQueue innerQueue;
    private final Statistics statistics;
    private final Rejections rejections;
    private final WakeUpCheck wakeUps;
    private volatile @Nullable Thread ignoredThread;

    ManagedExecutor(
            DynamicThreadPoolExecutor executor,
            LiveSettings settings,
            WorkerSet workerSet,
            WorkQueue innerQueue,
            Statistics statistics,
            Rejections rejections) {
        this.executor = executor;
        this.settings = settings;
        this.workerSet = workerSet;
        this.innerQueue = innerQueue;
        this.statistics = statistics;
        this.rejections = rejections;
        this.wakeUps = new WakeUpCheck(workerSet, innerQueue);
    }

    @Override
    public String id() {
        return workerSet.id();
    }

    @Override
    public String kind() {
        PoolKind kind = settings.current().kind();
        return kind == PoolKind.STANDARD ? "executor" : kind.toString();
    }

    @Override
    public StatedSettings settings() {
        return settings.supported();
    }

    @Override
    public StatedSettings ownSettings() {
        return settings.stated().with(Setting.KIND, settings.current().kind());
    }

    @Override
    public void apply(PoolSettings next) {
        settings.apply(next);
    }

    @Override
    public void routeSettersTo(@Nullable Predicate<StatedSettings> registry) {
        settings.routeTo(registry);
    }

    @Override
    public OptionalLong read(Figure figure) {
        if (figure == Figure.DEAD_SCHEDULES && !(executor instanceof DynamicScheduledExecutor)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                switch (figure) {
                    case POOL_SIZE -> workerSet.workers.count();
                    case LARGEST_POOL_SIZE -> workerSet.workers.largest();
                    case ACTIVE -> workerSet.workers.active();
                    case QUEUE_SIZE -> innerQueue.size();
                    case SUBMITTED -> statistics.submitted();
                    case COMPLETED -> executor.getCompletedTaskCount();
                    case FAILED -> statistics.failed.sum();
                    case REJECTED -> statistics.rejected.sum();
                    case DROPPED -> statistics.dropped.sum();
                    case RUN_TIME_OUTS -> statistics.runTimeOuts.sum();
                    case WAIT_TIME_OUTS -> statistics.waitTimeOuts.sum();
                    case DEAD_SCHEDULES -> statistics.deadSchedules.sum();
                });
    }

    @Override
    public Optional<Timings> waitTimes() {
        return Optional.of(statistics.waitTimes.read());
    }

    @Override
    public Optional<Timings> runTimes() {
        return Optional.of(statistics.runTimes.read());
    }

    @Override
    public Optional<Duration> longestWait() {
        return Optional.of(longestWait(true));
    }

    private Duration longestWait(boolean withCapped) {
        return Duration.ofNanos(
                Math.max(ageOf(innerQueue.oldestStamp(false)), withCapped ? ageOf(innerQueue.oldestStamp(true)) : 0));
    }

    private static long ageOf(long stamp) {
        return stamp == WorkQueue.NO_STAMP ? 0 : Math.max(0, System.nanoTime() - stamp);
    }

    @Override
    public CapEffects capEffects() {
        List<Cap> atCap = innerQueue.caps().caps().stream()
                .filter(cap -> cap.running() >= cap.maxRunning())
                .toList();
        return new CapEffects(
                innerQueue.caps().held(),
                statistics.rejectedByCaps.sum(),
                statistics.otherRejected.sum(),
                statistics.heldWaitTimes.read(),
                statistics.heldRunTimes.read(),
                atCap.stream().mapToInt(Cap::running).sum(),
                atCap.stream().anyMatch(cap -> cap.waiting() > 0) ? Optional.of(longestWait(false)) : Optional.empty());
    }

    @Override
    public List<UnmatchedCap> unmatchedCaps() {
        List<String> capped = workerSet.taskLimits.caps().names();
        if (!capped.contains(TaskTable.OTHER)
                && statistics.byName.all().keySet().containsAll(capped)) {
            return List.of();
        }
        List<String> seen = tasks().stream()
                .map(TaskFigures::name)
                .filter(name -> !name.equals(TaskTable.OTHER))
                .toList();
        return capped.stream()
                .filter(name -> !seen.contains(name))
                .map(name -> new UnmatchedCap(name, nearest(name, seen)))
                .toList();
    }

    private static Optional<String> nearest(String name, List<String> seen) {
        return seen.stream()
                .min(Comparator.comparingInt(
                        other -> Spelling.distance(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT))));
    }

    @Override
    public Optional<Peaks> takePeaks() {
        executor.runner.context.detectAgents();
        statistics.updateSampling(System.nanoTime());
        return Optional.of(new Peaks(workerSet.busy.takePeak(), innerQueue.takePeak()));
    }

    @Override
    public List<Thread> threads() {
        return workerSet.workers.all().stream().map(Worker::thread).toList();
    }

    @Override
    public List<RunningTask> runningTasks() {
        List<RunningTask> running = new ArrayList<>();
        for (Worker worker : workerSet.workers.all()) {
            CurrentTask.Snapshot snapshot = worker.current.snapshot();
            if (snapshot != null) {
                running.add(describe(worker, snapshot));
            }
        }
        return running;
    }

    @Override
    public List<TaskFigures> tasks() {
        return TaskFiguresReader.read(statistics.byName, workerSet.workers, innerQueue);
    }

    @Override
    public void nameTasksBy(Function<Object, @Nullable String> namer) {
        statistics.names.namer = namer;
    }

    @Override
    public void countFailure(String taskName) {
        statistics.countFailure(taskName);
    }

    @Override
    public List<KeyHolder> keyHolders() {
        List<KeyHolder> holders = new ArrayList<>();
        for (Worker worker : innerQueue.isKeyed() ? workerSet.workers.all() : List.<Worker>of()) {
            CurrentTask.Snapshot snapshot = worker.current.snapshot();
            int waiting = snapshot == null ? 0 : innerQueue.waitingForKeyOf(snapshot.item());
            if (snapshot != null && waiting > 0) {
                holders.add(new KeyHolder(describe(worker, snapshot), snapshot.number(), waiting));
            }
        }
        return holders;
    }

    @Override
    public void wakeIdleThreads() {
        wakeUps.check();
    }

    @Override
    public long missedWakeUps() {
        return wakeUps.missed();
    }

    @Override
    public List<OverdueTask> findOverdue() {
        Limits limits = workerSet.limits();
        if (limits.runNanos() == Limits.NEVER) {
            return List.of();
        }
        long now = System.nanoTime();
        statistics.updateSampling(now);
        List<OverdueTask> overdue = new ArrayList<>();
        // With one thread per task there can be 100,000 workers, so skip those that are too new to be overdue.
        List<Worker> workers = limits.threadPerTask()
                ? workerSet.workers.launchedBefore(now - limits.runNanos())
                : workerSet.workers.all();
        for (Worker worker : workers) {
            CurrentTask.Snapshot snapshot = worker.current.snapshot();
            if (snapshot == null || snapshot.reported() || snapshot.runningNanos() <= limits.runNanos()) {
                continue;
            }
            RunningTask task = describe(worker, snapshot);
            List<StackTraceElement> stack = overdue.size() < MAX_STACKS_PER_CHECK
                    ? List.of(worker.thread().getStackTrace())
                    : List.of();
            if (worker.current.report(snapshot, limits.interruptsOverdue() ? worker.thread() : null)) {
                statistics.runTimeOuts.increment();
                overdue.add(new OverdueTask(task, stack, limits.interruptsOverdue()));
            }
        }
        return List.copyOf(overdue);
    }

    private RunningTask describe(Worker worker, CurrentTask.Snapshot snapshot) {
        return new RunningTask(
                worker.thread(),
                TaskWithContext.taskOf(snapshot.item()),
                TaskNames.of(snapshot.item()),
                Duration.ofNanos(snapshot.runningNanos()),
                Collections.unmodifiableMap(TaskWithContext.mdcOf(snapshot.item())),
                PoolFuture.isOf(LockSupport.getBlocker(worker.thread()), statistics));
    }

    @Override
    public boolean hasIssued(Future<?> future) {
        return PoolFuture.isOf(future, statistics);
    }

    @Override
    public Optional<String> lastScheduleFailure() {
        return Optional.ofNullable(statistics.lastScheduleFailure);
    }

    @Override
    public void admitOnly(Predicate<Thread> submitters) {
        executor.admission.admitOnly(submitters);
        workerSet.taskLimits.endPauses(workerSet); // the drain has begun
    }

    @Override
    public int dropLaterThan(Duration left) {
        return executor.dropLaterThan(left);
    }

    @Override
    public Optional<Executor> executor() {
        return Optional.of(executor);
    }

    @Override
    public Optional<Drainable> drainable() {
        return Optional.of(this);
    }

    @Override
    public boolean isQuiet() {
        return workerSet.isQuiet();
    }

    @Override
    public void shutdown() {
        executor.shutdown();
    }

    @Override
    public void ignoreShutdownBy(@Nullable Thread thread) {
        ignoredThread = thread;
    }

    boolean ignoresShutdown() {
        return Thread.currentThread().equals(ignoredThread);
    }

    @Override
    public int abandon() {
        List<Runnable> neverStarted = executor.shutdownNow();
        neverStarted.forEach(rejections::drop);
        return neverStarted.size();
    }

    @Override
    public boolean isTerminated() {
        return executor.isTerminated();
    }
}
