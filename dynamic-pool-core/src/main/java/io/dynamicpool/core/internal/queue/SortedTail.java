package io.dynamicpool.core.internal.queue;

import org.jspecify.annotations.Nullable;

/** The producers' end of a {@link SortedStorage}: a chain of the items that have not been sorted in. */
class SortedTail extends QueueStorage.TailLock {

    private final SortedItem.Factory factory;
    private @Nullable SortedItem first;
    private @Nullable SortedItem last;

    private SortedTail(SortedItem.Factory factory) {
        this.factory = factory;
    }

    /** See {@link Padding}. */
    @SuppressWarnings("unused")
    static SortedTail padded(SortedItem.Factory factory) {
        return new SortedTail(factory) {
            long q1, q2, q3, q4, q5, q6, q7;
        };
    }

    @Override
    void write(long position, Object item, long stamp) {
        SortedItem node = factory.create(item, stamp, position);
        if (last == null) {
            first = node;
        } else {
            last.newer = node;
        }
        last = node;
    }

    @Nullable
    SortedItem takeChain() {
        SortedItem chain = first;
        first = null;
        last = null;
        return chain;
    }
}
