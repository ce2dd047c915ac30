package io.dynamicpool.core.internal.queue;

import io.dynamicpool.core.internal.StackSpace;
import io.dynamicpool.core.queue.ResizableCapacityLinkedBlockingQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes items from producers to consumers. It combines a {@link CappedStorage}, the {@link IdleConsumers} and the
 * {@link BlockedProducers}. It implements {@link ResizableCapacityLinkedBlockingQueue}, and is public only for the
 * executor. An item's stamp is its time of arrival.
 *
 * <p>The wake-up rule: while an item is available and a consumer is parked, a signal is pending, that is, some consumer
 * has been signalled and has not yet acknowledged it. Three steps maintain the rule. Each is a volatile write followed
 * by a volatile read, so if two of them race, at least one sees the other's write:
 *
 * <ol>
 *   <li>A producer adds its item, and then signals a consumer, unless none is idle or a signal is pending.
 *   <li>A consumer registers as idle, and then checks the storage before it parks.
 *   <li>A signalled consumer acknowledges the signal, and then signals the next consumer if an item is still available.
 *       It does so before it runs the item that it took, and also if it took none.
 * </ol>
 *
 * <p>So a burst costs its producer one wake-up, and the consumers wake each other for as long as there is work.
 *
 * <p>At capacity 0 an item bypasses the storage and goes directly to an idle consumer, which must then take it.
 * Consumers wait in the same way at every capacity, so the capacity can change to or from 0 at any time.
 *
 * <p>No error breaks the rule. Waking allocates nothing, and a signalled consumer acknowledges even if its poll throws.
 * Each method checks the {@link StackSpace} before it changes anything, with two groups of exceptions, whose callers
 * check instead. Workers call {@link #poll}, {@link #await}, {@link #release} and {@link #signalConsumer} for each
 * task. {@link #signalChange} and {@link #retryProducers} only follow other steps.
 */
public final class WorkQueue {

    /** The stamp of an item whose time of arrival is not known. Any other is a reading of {@link System#nanoTime}. */
    public static final long NO_STAMP = 0;

    /** A wait with no time limit. */
    public static final long FOREVER = Long.MAX_VALUE;

    /** See {@link #offerOrDisplace}. */
    public static final Object NOT_ADDED = new Object();

    final QueueStorage storage;
    private final CappedStorage items;
    private final IdleConsumers idle = new IdleConsumers();
    private final BlockedProducers blockedProducers;
    private final boolean keyed;
    private final ConsumerWaits waits;

    /** First in, first out. */
    public WorkQueue(int capacity) {
        this(capacity, String::valueOf);
    }

    /** First in, first out. The function gives an item's name, for the {@link #caps}. */
    public WorkQueue(int capacity, Function<Object, String> nameOf) {
        this(new FifoStorage(checked(capacity)), false, nameOf);
    }

    private WorkQueue(QueueStorage storage, boolean keyed, Function<Object, String> nameOf) {
        this.storage = storage;
        this.items = new CappedStorage(storage, nameOf, storage instanceof SortedStorage);
        this.keyed = keyed;
        this.blockedProducers = new BlockedProducers(storage, idle);
        this.waits = new ConsumerWaits(items, idle, blockedProducers, storage);
        blockedProducers.roomDependsOnItem = keyed;
    }

    /** Items leave by their {@link Rank}. */
    public static WorkQueue byPriority(int capacity, Function<Object, String> nameOf) {
        return new WorkQueue(new SortedStorage(new PriorityOrder(), checked(capacity)), false, nameOf);
    }

    /**
     * An item that is taken holds its key, and the later items of that key are not available until its release. No key
     * gets more of the capacity than its {@link KeyShare}.
     */
    public static WorkQueue byKey(int capacity) {
        return new WorkQueue(new SortedStorage(new KeyOrder(), checked(capacity)), true, String::valueOf);
    }

    private static int checked(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity " + capacity + " is negative; use 0 for direct hand-off");
        }
        return capacity;
    }

    /** The caps by name. A keyed queue must have none. */
    public CappedStorage caps() {
        return items;
    }

    /** Tells blocked producers that from now on there may be room for one item and not for another. */
    public void expectSelectiveAdmission() {
        blockedProducers.roomDependsOnItem = true;
    }

    /** Accepts an item if there is room, or at capacity 0 if a consumer is idle and the item has no cap. */
    public boolean offer(Object item, long stamp) {
        Boolean capped = offerCapped(item, stamp, false);
        if (capped != null) {
            return capped;
        }
        int capacity = storage.capacity();
        // A resize through 0 between the two tries could make both fail.
        return store(item, stamp, false)
                || (capacity == 0 && handOff(item, stamp))
                || (capacity != storage.capacity() && offer(item, stamp));
    }

    /**
     * Accepts an item if there is room for any item and no name has a cap, and adds it to {@link #counted}. That takes
     * no atomic operation of its own. If this returns false, {@link #offer} may still succeed.
     */
    public boolean offerCounted(Object item, long stamp) {
        return storage.capacity() > 0 && !items.hasCaps() && store(item, stamp, true);
    }

    public long counted() {
        return storage.counted();
    }

    private boolean store(Object item, long stamp, boolean counted) {
        boolean mustSignal = idle.canSignal();
        if (mustSignal) {
            StackSpace.requireSmall();
        }
        if (storage.offer(item, stamp, counted) || (!counted && storage.offerWithinShare(item, stamp))) {
            if (idle.canSignal()) {
                if (!mustSignal) {
                    StackSpace.requireSmall(); // a consumer has only just become idle
                }
                idle.signal();
            }
            afterAdding(item);
            return true;
        }
        if (mustSignal) {
            signalConsumer(); // in case the stack check above threw for the producer that filled the queue
        }
        return false;
    }

    /** Returns null if the item's name has no cap. */
    private @Nullable Boolean offerCapped(Object item, long stamp, boolean forced) {
        Boolean added = items.isCapped(item) ? items.add(item, stamp, forced) : null;
        if (added != null) {
            signalConsumer();
        }
        return added;
    }

    private void afterAdding(Object item) {
        if (items.hasCaps() && items.moveIfCapped(item)) {
            signalConsumer();
        }
    }

    /**
     * Gives an item directly to an idle consumer. Only a {@link Permit} may overtake a queued item that way. Claim a
     * keyed item first.
     */
    public boolean handOff(Object item, long stamp) {
        if (!(item instanceof Permit || items.isEmpty()) || storage.isClosed()) {
            return false;
        }
        StackSpace.requireSmall();
        return idle.handOff(item, stamp);
    }

    /** Adds an item that was already accepted, even if the queue is full or closed. */
    public void force(Object item, long stamp) {
        StackSpace.requireSmall();
        if (offerCapped(item, stamp, true) == null) {
            storage.force(item, stamp);
            idle.signal();
            afterAdding(item);
        }
    }

    /** Acquires the key for an item that is not queued, if the key is free. Always returns true without keys. */
    public boolean claim(Object item) {
        if (keyed) {
            StackSpace.requireLarge(); // also for the caller, which has to release the key
        }
        return !keyed || storage.claim(item);
    }

    /** How many items wait for the key of this item, which need not be queued. */
    public int waitingForKeyOf(Object item) {
        StackSpace.requireSmall();
        return storage.waitingForKeyOf(item);
    }

    /** The most items that may wait for one key. */
    public int largestShare() {
        return storage.roomForAnyItem();
    }

    /**
     * Releases the key or permit of an item that was taken, displaced or claimed. Returns whether that made another item
     * available. If so, the caller must either poll next or call {@link #signalConsumer}.
     */
    public boolean release(Object item) {
        return item instanceof Permit permit ? items.release(permit) : storage.release(item);
    }

    /** Signals an idle consumer if an item is available. */
    public void signalConsumer() {
        waits.signalConsumer();
    }

    /**
     * Adds an item. If the queue is full, removes the oldest available item that matches, in the same step. A
     * capped item displaces only one of its own name, and any other item only an uncapped one.
     *
     * @param mayDisplace runs under the lock, and must always give the same result for an item. Pass the same object
     *     each time: the queue remembers which items did not match.
     * @return null if there was room, else the removed item, or {@link #NOT_ADDED} if none matches or if closed
     */
    public @Nullable Object offerOrDisplace(Object item, long stamp, Predicate<Object> mayDisplace) {
        StackSpace.requireLarge(); // also for the caller, which has to deal with the item that left
        Boolean capped = offerCapped(item, stamp, false);
        if (capped != null) {
            return capped ? null : Objects.requireNonNullElse(items.displace(item, stamp, mayDisplace), NOT_ADDED);
        }
        Object displaced = storage.offerOrDisplace(item, stamp, mayDisplace);
        signalConsumer();
        afterAdding(item);
        return displaced;
    }

    /** Repeats an attempt to offer whenever there may be room, until it returns true or the time is up. */
    public boolean awaitRoom(BooleanSupplier attempt, long nanos) throws InterruptedException {
        StackSpace.requireLarge();
        return blockedProducers.await(attempt, nanos);
    }

    /** Makes the producers in {@link #awaitRoom} try again, after a change outside the queue. */
    public void retryProducers() {
        blockedProducers.signalAll();
    }

    public boolean hasWaitingProducer() {
        return blockedProducers.hasWaiting();
    }

    /** Whether an item that was added now would wake a consumer. Costs one read. */
    public boolean hasConsumerToSignal() {
        return idle.canSignal();
    }

    /** Whether a consumer is idle, or has been signalled and has not yet polled. */
    public boolean hasIdleConsumer() {
        StackSpace.requireSmall();
        return !idle.isEmpty();
    }

    public @Nullable Object poll(Waiter waiter) {
        Object item = items.poll(waiter);
        if (item != null) {
            onDeparture();
        }
        return item;
    }

    /**
     * At capacity 0 producers do not wait for a free slot, but for the items left from a larger capacity to be taken.
     */
    private void onDeparture() {
        if (storage.capacity() == 0) {
            blockedProducers.signalAll();
        } else {
            blockedProducers.signalOne();
        }
    }

    /**
     * Read this before deciding to wait, and pass it to {@link #await}, so that no later {@link #signalChange} is
     * missed.
     */
    public int changeCount() {
        return waits.changeCount();
    }

    /** Makes every waiting consumer return from {@link #await}, so that it checks the settings and state again. */
    public void signalChange() {
        waits.signalChange();
    }

    /**
     * Waits once for an item. Returns null if the time is up, the thread is interrupted (the flag stays set),
     * {@link #signalChange} was called, or another consumer took the item first.
     */
    public @Nullable Object await(Waiter waiter, long nanos, int changeCountSeen) {
        Object item = waits.await(waiter, nanos, changeCountSeen);
        if (item != null && waiter.state != Waiter.HANDED) {
            onDeparture();
        }
        return item;
    }

    /** Passes the oldest items to the sink, which must not use this queue. */
    public int drain(Consumer<Object> sink, int most) {
        StackSpace.requireSmall();
        try {
            return items.drain(sink, most);
        } finally {
            signalConsumer();
            blockedProducers.signalAll();
        }
    }

    /** Removes one item that matches. The predicate must not use this queue. */
    public boolean removeFirst(Predicate<Object> matches) {
        StackSpace.requireSmall();
        return onRemoval(items.removeFirst(matches));
    }

    /** Removes a future that was made for this queue, without a search. The caller must check the stack space. */
    public boolean remove(QueuedFuture<?> future) {
        return onRemoval(items.remove(future));
    }

    /** Removes those of these {@link #entries} that are still here. Returns whether any was. */
    public boolean remove(List<QueueStorage.Entry> entries) {
        StackSpace.requireSmall();
        boolean removed = true;
        try {
            removed = items.remove(entries);
            return removed;
        } finally {
            onRemoval(removed); // also if it failed half-way
        }
    }

    private boolean onRemoval(boolean removed) {
        if (removed) {
            signalConsumer();
            blockedProducers.signalAll();
        }
        return removed;
    }

    /** The predicate must not use this queue. */
    public boolean anyMatch(Predicate<Object> matches) {
        StackSpace.requireSmall();
        boolean[] found = {false};
        QueueStorage.Visitor search = (item, stamp) -> {
            found[0] = found[0] || matches.test(item);
            return !found[0];
        };
        storage.visit(search);
        items.visitCapped(search);
        return found[0];
    }

    @Nullable
    public Object peek() {
        StackSpace.requireSmall();
        return items.peek();
    }

    /** A copy, oldest first. */
    public List<QueueStorage.Entry> entries() {
        StackSpace.requireSmall();
        return items.entries();
    }

    /** Up to this many of the oldest items that have no cap. */
    public List<Object> oldest(int most) {
        StackSpace.requireSmall();
        List<Object> found = new ArrayList<>(Math.min(most, storage.size()));
        storage.visit((item, stamp) -> found.add(item) && found.size() < most);
        return found;
    }

    /** The stamp of the oldest item that has one, among the first thousand with a cap or without one. */
    public long oldestStamp(boolean capped) {
        StackSpace.requireSmall();
        long[] found = {NO_STAMP};
        int[] left = {1000};
        QueueStorage.Visitor search = (item, stamp) -> (found[0] = stamp) == NO_STAMP && --left[0] > 0;
        if (capped) {
            items.visitCapped(search);
        } else {
            storage.visit(search);
        }
        return found[0];
    }

    /** True only if no item is available. With keys it may be false until a consumer has sorted the latest items. */
    public boolean isEmpty() {
        return items.isEmpty();
    }

    public boolean isKeyed() {
        return keyed;
    }

    public boolean isByPriority() {
        return !keyed && storage instanceof SortedStorage;
    }

    public boolean isFull() {
        return storage.isFull();
    }

    /** How many items could be taken now. */
    public int available() {
        StackSpace.requireSmall();
        return items.available();
    }

    public int size() {
        return items.size();
    }

    public int remainingCapacity() {
        return storage.remainingCapacity();
    }

    /** How many items have ever left the storage. */
    public long departures() {
        return items.departures();
    }

    /** The largest size since the last call. */
    public int takePeak() {
        StackSpace.requireSmall();
        return items.takePeak();
    }

    public int capacity() {
        return storage.capacity();
    }

    /** Keeps all queued items, even above the new capacity. */
    public void resize(int capacity) {
        StackSpace.requireSmall();
        items.resize(checked(capacity));
        blockedProducers.signalAll();
    }

    public boolean isClosed() {
        return storage.isClosed();
    }

    /** No offer succeeds after this returns. Queued items can still be taken. */
    public void close() {
        StackSpace.requireSmall();
        items.close();
        blockedProducers.signalAll();
    }
}
