package io.dynamicpool.core.queue;

import io.dynamicpool.core.internal.StackSpace;
import io.dynamicpool.core.internal.queue.ElementHolder;
import io.dynamicpool.core.internal.queue.QueueStorage;
import io.dynamicpool.core.internal.queue.Waiter;
import io.dynamicpool.core.internal.queue.WorkQueue;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A first-in-first-out blocking queue whose capacity can change while it is in use. Its memory use depends on its size,
 * not on its capacity.
 *
 * <p>Lowering the capacity keeps every element, and admits no new one until the size is below the new capacity. At
 * capacity 0 an element is accepted only if a thread is waiting in {@link #take} or a timed {@link #poll(long,
 * TimeUnit)}. An iterator reads a copy made when it was created. The collection passed to {@code drainTo}, and an
 * element's {@code equals}, run under the queue's lock. They must not use the queue, nor cancel a future that waits in
 * it. The predicate of {@code removeIf} may do both, because it runs on a copy.
 */
public class ResizableCapacityLinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {

    private final WorkQueue innerQueue;

    /** Whether this is an executor's queue, whose tasks may be sorted and have keys. */
    private final boolean shared;

    /**
     * Creates an empty queue. Capacity 0 is direct hand-off.
     *
     * @throws IllegalArgumentException if the capacity is negative
     */
    public ResizableCapacityLinkedBlockingQueue(int capacity) {
        this.innerQueue = new WorkQueue(capacity);
        this.shared = false;
    }

    /** For the library's executors: a view of their own queue, whose type is internal. */
    protected ResizableCapacityLinkedBlockingQueue(Supplier<?> implementation) {
        this.innerQueue = (WorkQueue) implementation.get();
        this.shared = true;
    }

    /** Returns the current capacity. The size can be larger, after the capacity has been lowered. */
    public int getCapacity() {
        return innerQueue.capacity();
    }

    /**
     * Sets the capacity; 0 is direct hand-off. Takes effect at once, and wakes the blocked producers that now fit.
     * Elements above the new capacity stay in the queue.
     *
     * @throws IllegalArgumentException if the capacity is negative
     */
    public void setCapacity(int capacity) {
        innerQueue.resize(capacity);
    }

    @Override
    public boolean offer(E element) {
        return innerQueue.offer(Objects.requireNonNull(element), WorkQueue.NO_STAMP);
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(element);
        throwIfInterrupted();
        return offer(element) || innerQueue.awaitRoom(() -> offer(element), unit.toNanos(timeout));
    }

    @Override
    public void put(E element) throws InterruptedException {
        if (!offer(element, WorkQueue.FOREVER, TimeUnit.NANOSECONDS)) {
            throw new IllegalStateException("The queue takes no more elements");
        }
    }

    @Override
    public @Nullable E poll() {
        return taken(pollNow(new Waiter()));
    }

    private @Nullable Object pollNow(Waiter waiter) {
        if (shared || innerQueue.hasWaitingProducer()) {
            StackSpace.requireSmall(); // more steps follow the removal
        }
        return innerQueue.poll(waiter);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        Waiter waiter = new Waiter();
        Object item = pollNow(waiter);
        long left = unit.toNanos(timeout);
        while (item == null && left > 0) {
            StackSpace.requireSmall();
            long start = System.nanoTime();
            item = innerQueue.await(waiter, left, innerQueue.changeCount());
            if (item == null) {
                throwIfInterrupted();
                left -= left == WorkQueue.FOREVER ? 0 : System.nanoTime() - start;
            }
        }
        return taken(item);
    }

    @Override
    public E take() throws InterruptedException {
        return Objects.requireNonNull(poll(WorkQueue.FOREVER, TimeUnit.NANOSECONDS));
    }

    @Override
    public @Nullable E peek() {
        return elementOrNull(innerQueue.peek());
    }

    @Override
    public int size() {
        return innerQueue.size();
    }

    /** Never negative: 0 while the size is at or above the capacity. */
    @Override
    public int remainingCapacity() {
        return innerQueue.remainingCapacity();
    }

    @Override
    public boolean contains(@Nullable Object other) {
        return other != null && innerQueue.anyMatch(item -> other.equals(element(item)));
    }

    @Override
    public boolean remove(@Nullable Object other) {
        return other != null && innerQueue.removeFirst(item -> other.equals(element(item)));
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        Objects.requireNonNull(filter);
        // The filter may use the queue, so it is run on a copy.
        List<QueueStorage.Entry> matching = innerQueue.entries().stream()
                .filter(entry -> filter.test(element(entry.item())))
                .toList();
        return !matching.isEmpty() && innerQueue.remove(matching);
    }

    @Override
    public boolean removeAll(Collection<?> others) {
        return removeIf(others::contains);
    }

    @Override
    public boolean retainAll(Collection<?> others) {
        Objects.requireNonNull(others);
        return removeIf(element -> !others.contains(element));
    }

    @Override
    public void clear() {
        innerQueue.drain(item -> {}, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink, int most) {
        if (Objects.requireNonNull(sink) == this) {
            throw new IllegalArgumentException("A queue cannot be drained into itself");
        }
        return most <= 0 ? 0 : innerQueue.drain(item -> sink.add(element(item)), most);
    }

    @Override
    public Iterator<E> iterator() {
        return new Snapshot(innerQueue.entries());
    }

    @Override
    public Object[] toArray() {
        return innerQueue.entries().stream().map(entry -> element(entry.item())).toArray();
    }

    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }

    @SuppressWarnings("unchecked")
    private E element(Object item) {
        return (E) ElementHolder.elementOf(item);
    }

    /** Unwraps an item that a user has taken, and releases its key, because no worker will. */
    private @Nullable E taken(@Nullable Object item) {
        if (item != null && innerQueue.release(item)) {
            innerQueue.signalConsumer();
        }
        return elementOrNull(item);
    }

    private @Nullable E elementOrNull(@Nullable Object item) {
        return item == null ? null : element(item);
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    private final class Snapshot implements Iterator<E> {
        private final Iterator<QueueStorage.Entry> entries;
        private QueueStorage.@Nullable Entry last;

        Snapshot(List<QueueStorage.Entry> copy) {
            this.entries = copy.iterator();
        }

        @Override
        public boolean hasNext() {
            return entries.hasNext();
        }

        @Override
        public E next() {
            last = entries.next();
            return element(last.item());
        }

        @Override
        public void remove() {
            if (last == null) {
                throw new IllegalStateException();
            }
            innerQueue.remove(List.of(last));
            last = null;
        }
    }
}
