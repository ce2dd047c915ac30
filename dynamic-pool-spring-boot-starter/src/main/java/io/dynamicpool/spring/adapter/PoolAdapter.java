package io.dynamicpool.spring.adapter;

import io.dynamicpool.core.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the pools of one framework. Declare it as a bean; entries under {@code adapter-executors} with its mark then
 * apply to those pools. It is called at startup, before each edit, and once a second, by one thread at a time.
 *
 * <p>A {@link LinkageError} from an adapter or its pools, such as a {@code NoSuchMethodError}, counts as an unsupported
 * version of the framework. It is logged once, and the pools run unmanaged. If it comes from a change in a later edit,
 * that edit is refused.
 *
 * @param <T> the framework's object behind a pool; another object under the same key is a new pool
 */
public interface PoolAdapter<T> {

    /** The framework's name, which a document may write in any letter case. Two adapters must not share it. */
    String mark();

    /** The pools that exist now, by {@code thread-pool-key}. */
    Map<String, T> pools();

    /**
     * Finds a pool that an entry names but {@link #pools} lacks, for a framework that lists its pools only some time
     * after creating them. Empty by default.
     */
    default Optional<T> unlisted(String key) {
        return Optional.empty();
    }

    /** Wraps a pool that was found in a new {@link AdaptedPool} with this id, and changes nothing in it. */
    AdaptedPool manage(String id, T pool);

    /**
     * Whether its pools count as found while no entry names them. A found pool is shown with its alarms unless
     * {@code discover} is false, but sends no notice, takes no override, and gets no call to {@code change} or
     * {@code onJoin}. False by default: the pools are then managed from the start, and {@code default-executor} applies.
     */
    default boolean needsEntries() {
        return false;
    }

    /** The keys that its pools may support; all by default. Others are refused even before the pool exists. */
    default List<Setting<?>> keys() {
        return Setting.ALL;
    }
}
