package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.internal.pool.Drainable;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Drift;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The implementation of {@link io.dynamicpool.core.registry.ThreadPoolExecutorRegistry}, which describes the methods
 * that both have. It takes the lock, and leaves the work to {@link PoolRegistrar}, {@link ConfigurationApplier} and
 * {@link PoolEdits}.
 */
public final class PoolRegistry implements AutoCloseable {

    private final Node node;
    private final EditLog editLog;
    private final OverrideLifetimes lifetimes;
    private final PoolTable pools = new PoolTable();
    private final Planner planner;
    private final NextStart nextStart;
    private final Replacements replacements;
    private final Adoptions adoptions = new Adoptions(pools);
    private final NearMisses nearMisses = new NearMisses(pools);
    private final Drain drain = new Drain(pools::all);
    private final PoolEdits edits;
    private final ConfigurationInForce inForce;
    private final PoolRegistrar registrar;
    private final ConfigurationApplier applier;

    public PoolRegistry() {
        this(Node.local(0), builder -> {}, InstantSource.system());
    }

    public PoolRegistry(Node node, Consumer<DynamicThreadPoolExecutor.Builder> customizer, InstantSource clock) {
        this.node = node;
        this.editLog = new EditLog(clock);
        this.edits = new PoolEdits(pools, editLog, clock);
        this.lifetimes = new OverrideLifetimes(this, System::nanoTime);
        editLog.listeners.add(lifetimes);
        this.planner = new Planner(pools, node, clock);
        this.nextStart = new NextStart(pools, planner);
        this.replacements = new Replacements(pools, planner, editLog);
        this.inForce = new ConfigurationInForce(pools, planner);
        FoundPools found = new FoundPools(pools, editLog);
        this.registrar = new PoolRegistrar(pools, inForce, planner, replacements, found, nearMisses, edits, editLog);
        this.applier =
                new ConfigurationApplier(pools, inForce, planner, registrar, found, nearMisses, nextStart, customizer);
    }

    public Optional<Registration> find(String id) {
        return pools.shown(id);
    }

    public Optional<DynamicThreadPoolExecutor> executor(String id) {
        return find(id).flatMap(registered -> registered.pool().executor())
                .filter(DynamicThreadPoolExecutor.class::isInstance)
                .map(DynamicThreadPoolExecutor.class::cast);
    }

    public List<Registration> list() {
        return pools.shown();
    }

    /** The top-level key {@code discover}: whether {@linkplain Registration#isFound found} pools are shown. */
    public boolean discovers() {
        return inForce.get().discover();
    }

    public Node node() {
        return node;
    }

    public OverrideLifetimes lifetimes() {
        return lifetimes;
    }

    public List<Edit> recentEdits() {
        return editLog.recent();
    }

    public List<Drift> drift() {
        return nextStart.drift();
    }

    /** The entries whose ids may be typing errors for the ids of other pools. */
    public List<NearMiss> nearMisses() {
        return nearMisses.list().stream().filter(nextStart::mayBeTypingError).toList();
    }

    /** This configuration, with each entry's id in the letter case of the pool that it refers to. */
    public PoolConfiguration resolveIds(PoolConfiguration configuration) {
        return planner.resolve(configuration, null).configuration();
    }

    /** The id of the pool that an entry with this id refers to. */
    public String resolveId(String id) {
        return planner.resolveId(id);
    }

    public boolean isIdle(List<String> ids) {
        return Drain.areIdle(
                ids.isEmpty()
                        ? list()
                        : ids.stream()
                                .map(id -> find(id).filter(
                                                pool -> pool.pool().drainable().isPresent())
                                        .orElseThrow(() -> new IllegalArgumentException(
                                                Text.of(id) + ": there is no DynamicThreadPoolExecutor with this id")))
                                .toList());
    }

    public void addListener(RegistrationListener listener) {
        edits.locked(() -> {
            for (Registration pool : list()) {
                editLog.notifyListener(listener, added -> added.onRegistered(pool));
            }
            editLog.listeners.add(listener);
        });
    }

    public void removeListener(RegistrationListener listener) {
        editLog.listeners.remove(listener);
    }

    /** Declares that code will register a pool with this id, so that an entry for it creates no pool. */
    public void reserve(String id) {
        edits.locked(() -> registrar.reserve(id));
    }

    public Registration register(DynamicThreadPoolExecutor executor) {
        return register(executor.unwrap(ManagedPool.class));
    }

    /** If the id is reserved, an entry that does not suit the pool always makes this throw. */
    public Registration register(ManagedPool pool) {
        return computeLocked(() -> registrar.register(pool, false));
    }

    /** As {@link #register}, for a pool that is {@linkplain Registration#isFound only read} while no entry names it. */
    public Registration registerFound(ManagedPool pool) {
        return computeLocked(() -> registrar.registerFound(pool));
    }

    /**
     * Lists a found pool that gives way to any other with its id or executor. Empty if there is such a pool already, or
     * an entry names the id.
     */
    public Optional<Registration> offer(ManagedPool pool) {
        return computeLocked(() -> registrar.offer(pool));
    }

    public Registration adopt(String id, Executor executor) {
        return computeLocked(() -> adoptions.adopt(id, executor, this::register));
    }

    /** Lets {@link #adopt} take a framework's executors too. */
    public void adoptWith(BiFunction<String, Executor, Optional<ManagedPool>> adapter) {
        adoptions.adapter = adapter;
    }

    /** The registrations of this pool's executor, whether they are shown or not. */
    public List<Registration> sharing(ManagedPool pool) {
        return pools.sharing(pool);
    }

    /** Whether this very pool is still in the registry, shown or not. */
    public boolean contains(Registration pool) {
        return pools.contains(pool);
    }

    /** The executor that an entry with this id created, if a pool from code has taken the id since. */
    public Optional<Executor> replacedExecutor(String id) {
        return replacements.replacedUnder(id).flatMap(pool -> pool.pool().executor());
    }

    /**
     * Lists each replaced pool that has been given a task, so that it is monitored like any other. The sampler calls
     * this. It does nothing while an edit is in progress.
     */
    public void listReplacedPoolsInUse() {
        if (!pools.unlisted.isEmpty()) {
            unlessEditing(() -> replacements.listThoseInUse(registrar::add));
        }
    }

    /** Runs the action under the registry's lock, or not at all if another thread holds that. */
    public void unlessEditing(Runnable action) {
        edits.unlessEditing(action);
    }

    /** If the id is {@linkplain #reserve reserved}, no edit creates a new pool under it. */
    public Optional<Registration> remove(String id) {
        return computeLocked(() -> registrar.remove(id));
    }

    /** Removes this very pool, and not one that has taken its id since. */
    public void remove(Registration pool) {
        edits.locked(() -> registrar.remove(pool));
    }

    /** Every fault for which {@link #apply} would refuse this configuration now. Changes and records nothing. */
    public List<Fault> check(PoolConfiguration configuration) {
        return computeLocked(() -> List.copyOf(applier.plan(configuration).faults));
    }

    /** What {@link #apply} would change in the existing pools. It throws as that does, but changes and records nothing. */
    public Map<Registration, StatedSettings> preview(PoolConfiguration configuration) {
        return computeLocked(() -> applier.plan(configuration).preview());
    }

    /** Every fault for which {@link #register} would refuse this pool under this configuration. */
    public List<Fault> check(PoolConfiguration configuration, ManagedPool newcomer) {
        Transaction trial = new Transaction();
        trial.plan(newcomer.id(), () -> planner.planRegistration(configuration, newcomer, false, null));
        return List.copyOf(trial.faults);
    }

    /**
     * Makes this the configuration: changes the pools that it names, and creates those that are missing.
     *
     * @param origin where it came from, for the change record
     * @throws InvalidSettingsException if it is refused, which is recorded too
     */
    public Edit apply(PoolConfiguration configuration, Message origin) {
        return edits.recorded(origin, Layer.REMOTE, () -> applier.apply(configuration));
    }

    /** Records an edit that was refused before it got here, such as a document that could not be read. */
    public void recordRefusal(Message origin, Layer layer, List<Fault> faults) {
        edits.locked(() -> editLog.refused(origin, layer, faults));
    }

    /**
     * Tells {@link #drift} what a restart would read, until the next {@link #apply}. A configuration that a restart
     * would refuse counts as the one in force, on which it would fall back.
     *
     * @param topLevelKeys the keys outside the pools in which it differs from the one in force
     */
    public void recordConfigurationAtRestart(PoolConfiguration configuration, String... topLevelKeys) {
        edits.locked(() -> nextStart.reads(configuration, List.of(topLevelKeys), inForce.get()));
    }

    /** Records, for each bean that exists only because of an entry, the beans that depend on it. */
    public void recordDependents(Map<String, List<String>> byBeanName) {
        edits.locked(() -> nextStart.setDependents(byBeanName));
    }

    /**
     * Changes what the schedule, the tuner or the overrides state for one pool.
     *
     * @param change is given what the layer states now, and returns what it is to state
     * @throws InvalidSettingsException if the result is refused, which is recorded too
     * @throws NoSuchElementException if there is no such pool
     */
    public Edit edit(String id, Layer layer, UnaryOperator<StatedSettings> change, Message origin) {
        return edits.edit(id, layer, change, origin);
    }

    <T> T computeLocked(Supplier<T> action) {
        return edits.computeLocked(action);
    }

    /** The first half of {@link #close}: waits until no executor has waiting or running tasks. */
    public void drain() {
        drain.awaitQuiet();
    }

    /** The pools that a drain would wait for now. */
    public List<Drainable> drainables() {
        return List.copyOf(drain.drainables().values());
    }

    /** Adds a pool that the drain would otherwise skip: one that was removed, or is not drainable by itself. */
    public void includeInDrain(Registration pool, Drainable drainable) {
        drain.include(pool, drainable);
    }

    /** Drains the executors within what is left of their {@code await-termination}, and shuts them down. */
    @Override
    public void close() {
        edits.locked(registrar::close);
        lifetimes.close();
        drain.finish();
    }
}
