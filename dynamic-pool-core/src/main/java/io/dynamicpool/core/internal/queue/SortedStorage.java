package io.dynamicpool.core.internal.queue;

import io.dynamicpool.core.internal.StackSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Storage whose items leave in some {@link Order}. Producers only append their items to a chain at the tail. The holder
 * of the head's lock fetches that chain and sorts it, so producers and consumers seldom contend.
 */
final class SortedStorage extends QueueStorage {

    private static final int LARGE = 1024;

    private final SortedTail tail;
    private final SortedHead head;
    private final Order order;
    private final boolean keyed;

    SortedStorage(Order order, int capacity) {
        this(SortedTail.padded(order.factory()), SortedHead.padded(), order, capacity);
    }

    private SortedStorage(SortedTail tail, SortedHead head, Order order, int capacity) {
        super(tail, head, capacity);
        this.tail = tail;
        this.head = head;
        this.order = order;
        this.keyed = order instanceof KeyOrder;
        ComparableTypes.of(0); // now, since a class whose initialiser runs out of stack or memory stays unusable
    }

    /** The action sees every item that arrived before the call. */
    private <T extends @Nullable Object> T locked(Supplier<T> action) {
        head.lock();
        try {
            fetch();
            return action.get();
        } finally {
            unlock();
        }
    }

    private void unlock() {
        long now = order.available() == 0 ? head.fetched : SortedHead.NOT_EMPTY;
        if (head.emptyUpTo != now) {
            head.emptyUpTo = now;
        }
        head.unlock(head.departures);
    }

    private void fetch() {
        if (tail.position() > head.fetched) {
            sortFetched();
            long end = tail.lock();
            head.unsorted = tail.takeChain();
            tail.unlock(end);
            sortFetched();
        }
    }

    private void fetchWithTailLocked() {
        sortFetched();
        head.unsorted = tail.takeChain();
        sortFetched();
    }

    private void sortFetched() {
        for (SortedItem node; (node = head.unsorted) != null; ) {
            QueuedFuture.remember(node, this);
            order.add(node);
            head.unsorted = node.newer;
            node.newer = null;
            node.older = head.newest;
            if (head.newest == null) {
                head.oldest = node;
            } else {
                head.newest.newer = node;
            }
            head.newest = node;
            head.fetched++;
        }
        head.wasLarge |= head.fetched - head.departures > LARGE;
    }

    private void take(SortedItem node) {
        forget(node);
        order.take(node);
        unlink(node);
    }

    private void remove(SortedItem node) {
        forget(node);
        order.remove(node);
        unlink(node);
    }

    private void forget(SortedItem leaving) {
        if (leaving == head.lastKept) {
            head.lastKept = order.availableBefore(leaving);
        }
    }

    private void unlink(SortedItem node) {
        if (node.older == null) {
            head.oldest = node.newer;
        } else {
            node.older.newer = node.newer;
        }
        if (node.newer == null) {
            head.newest = node.older;
        } else {
            node.newer.older = node.older;
        }
        node.older = null;
        node.newer = null;
        node.removed = true;
        head.departures++;
        if (head.wasLarge && head.oldest == null) {
            head.wasLarge = false;
            order.trim();
        }
    }

    @Override
    int roomForAnyItem() {
        return keyed ? KeyShare.largest(capacity()) : capacity();
    }

    @Override
    boolean offerWithinShare(Object item, long stamp) {
        if (!keyed || isFull()) {
            return false;
        }
        StackSpace.requireSmall();
        return add(item, stamp, null) == null;
    }

    @Override
    @Nullable
    Object offerOrDisplace(Object item, long stamp, Predicate<Object> mayDisplace) {
        return add(item, stamp, mayDisplace);
    }

    private @Nullable Object add(Object item, long stamp, @Nullable Predicate<Object> mayDisplace) {
        head.lock();
        try {
            fetch(); // sort a long chain first, without blocking producers
        } catch (Error e) {
            unlock();
            throw e;
        }
        long end = tail.lock();
        try {
            fetchWithTailLocked();
            int sameKey = order.waitingForKeyOf(item);
            boolean room = KeyShare.allows(
                            sameKey, Math.max(sameKey, order.mostWaitingForOneKey()), end - head.departures, capacity())
                    && hasRoom(end, capacity());
            // A key that has the largest share must not displace other keys, or a stuck key would get every slot.
            SortedItem displaced = room || mayDisplace == null || isClosed() || sameKey >= roomForAnyItem()
                    ? null
                    : oldestMatching(mayDisplace);
            if (!room && displaced == null) {
                return WorkQueue.NOT_ADDED;
            }
            tail.write(end, item, stamp);
            end++;
            if (displaced == null) {
                return null;
            }
            take(displaced);
            return displaced.item;
        } finally {
            tail.move(end);
            unlock();
            tail.unlock(end);
        }
    }

    private @Nullable SortedItem oldestMatching(Predicate<Object> mayDisplace) {
        if (mayDisplace != head.lastTest) {
            head.lastTest = mayDisplace;
            head.lastKept = null;
        }
        SortedItem oldest = head.oldest;
        if (oldest == null) {
            return null;
        }
        while (true) {
            SortedItem next = order.availableAfter(head.lastKept, oldest);
            if (next == null || mayDisplace.test(next.item)) {
                return next;
            }
            head.lastKept = next;
        }
    }

    @Override
    @Nullable
    Object poll(Waiter waiter) {
        if (isEmpty()) {
            return null;
        }
        head.lock();
        try {
            // By priority, a new item may have to leave first, so always fetch. With keys, a new item only has to get
            // its turn, so it is enough to fetch after an item with a stamp. At full speed few items have one.
            if (!keyed || order.available() == 0 || waiter.stamp != WorkQueue.NO_STAMP) {
                fetchUnlessShortOfMemory();
            }
            SortedItem next = order.peek();
            if (next == null) {
                return null;
            }
            waiter.stamp = next.stamp;
            take(next);
            return next.item;
        } finally {
            unlock();
        }
    }

    /** Running the items that are sorted already may be what frees the memory. */
    private void fetchUnlessShortOfMemory() {
        try {
            fetch();
        } catch (OutOfMemoryError e) {
            if (order.available() == 0) {
                throw e;
            }
        }
    }

    @Override
    @Nullable
    Object peek() {
        SortedItem next = this.<@Nullable SortedItem>locked(order::peek);
        return next == null ? null : next.item;
    }

    @Override
    int drain(Consumer<Object> sink, int most) {
        head.lock();
        try {
            fetch();
            int count = 0;
            for (; count < most && head.oldest != null; count++) {
                SortedItem next = Objects.requireNonNull(order.firstToDrain(head.oldest));
                sink.accept(next.item);
                remove(next);
            }
            return count;
        } finally {
            unlock();
        }
    }

    @Override
    boolean removeFirst(Predicate<Object> matches) {
        return locked(() -> {
            SortedItem found = order.peek();
            if (found == null || !matches.test(found.item)) {
                found = head.oldest;
                while (found != null && !matches.test(found.item)) {
                    found = found.newer;
                }
            }
            if (found != null) {
                remove(found);
            }
            return found != null;
        });
    }

    @Override
    boolean remove(QueuedFuture<?> future) {
        SortedItem node = this.<@Nullable SortedItem>locked(() -> future.node);
        return node != null && remove(List.of(node));
    }

    @Override
    void removeIf(Visitor takes) {
        entries().stream()
                .map(SortedItem.class::cast)
                .forEach(node -> locked(() -> {
                    if (!node.removed && takes.visit(node.item, node.stamp)) {
                        remove(node);
                    }
                    return true;
                }));
    }

    @Override
    boolean remove(List<Entry> entries) {
        return locked(() -> {
            long before = head.departures;
            for (Entry entry : entries) {
                SortedItem node = (SortedItem) entry;
                if (!node.removed) {
                    remove(node);
                }
            }
            return head.departures > before;
        });
    }

    @Override
    List<Entry> entries() {
        return locked(() -> {
            List<Entry> all = new ArrayList<>((int) (head.fetched - head.departures));
            for (SortedItem node = head.oldest; node != null; node = node.newer) {
                all.add(node);
            }
            return all;
        });
    }

    @Override
    void visit(Visitor visitor) {
        locked(() -> {
            SortedItem node = head.oldest;
            while (node != null && visitor.visit(node.item, node.stamp)) {
                node = node.newer;
            }
            return true;
        });
    }

    @Override
    boolean claim(Object item) {
        return locked(() -> order.claim(item));
    }

    @Override
    boolean release(Object item) {
        if (!keyed) {
            return false;
        }
        head.lock();
        try {
            return order.release(item);
        } finally {
            unlock();
        }
    }

    @Override
    boolean isEmpty() {
        long upTo = head.emptyUpTo;
        return upTo != SortedHead.NOT_EMPTY && upTo >= tail.position();
    }

    @Override
    int available() {
        head.lock();
        try {
            fetchUnlessShortOfMemory();
            return order.available();
        } finally {
            unlock();
        }
    }

    @Override
    int waitingForKeyOf(Object item) {
        return keyed ? locked(() -> order.waitingForKeyOf(item)) : 0;
    }
}
