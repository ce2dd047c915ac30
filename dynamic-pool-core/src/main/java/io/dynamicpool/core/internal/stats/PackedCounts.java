package io.dynamicpool.core.internal.stats;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An immutable list of counts, each in as few bytes as the largest needs. That is mostly one, which matters to a server
 * that keeps hundreds of histograms for each instance.
 */
final class PackedCounts extends AbstractList<Long> implements RandomAccess {
    private final byte[] bytes;
    private final int width;

    /** @throws IllegalArgumentException if a count is negative or above {@code most} */
    PackedCounts(List<Long> counts, long most) {
        long largest = 1;
        for (long count : counts) {
            if (count < 0 || count > most) {
                throw new IllegalArgumentException("No histogram has the count " + count);
            }
            largest = Math.max(largest, count);
        }
        width = Long.BYTES - Long.numberOfLeadingZeros(largest) / Byte.SIZE;
        bytes = new byte[counts.size() * width];
        int next = 0;
        for (long count : counts) {
            for (int i = 0; i < width; i++) {
                bytes[next++] = (byte) (count >>> (i * Byte.SIZE));
            }
        }
    }

    @Override
    public Long get(int index) {
        return unpack(Objects.checkIndex(index, size()));
    }

    void addTo(long[] sums, int offset) {
        int size = size();
        for (int i = 0; i < size; i++) {
            sums[offset + i] += unpack(i);
        }
    }

    private long unpack(int index) {
        long count = Byte.toUnsignedLong(bytes[index * width]);
        for (int i = 1; i < width; i++) {
            count |= Byte.toUnsignedLong(bytes[index * width + i]) << (i * Byte.SIZE);
        }
        return count;
    }

    @Override
    public int size() {
        return bytes.length / width;
    }
}
