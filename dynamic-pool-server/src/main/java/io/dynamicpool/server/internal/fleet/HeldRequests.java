package io.dynamicpool.server.internal.fleet;

import java.util.HashMap;
import java.util.Map;

/**
 * Limits the requests that wait for a new document, as each keeps the web server's buffers. They may take half of the
 * heap, and those of one application half of that.
 */
public final class HeldRequests {
    private static final int BYTES_EACH = 128 << 10;

    private final long most;
    private final Map<String, Integer> byApplication = new HashMap<>();
    private int all;

    public HeldRequests(long heapBytes) {
        most = heapBytes / 2 / BYTES_EACH;
    }

    public synchronized boolean tryEnter(String application) {
        if (all >= most || byApplication.getOrDefault(application, 0) >= most / 2) {
            return false;
        }
        all++;
        byApplication.merge(application, 1, Integer::sum);
        return true;
    }

    public synchronized void leave(String application) {
        all--;
        byApplication.computeIfPresent(application, (_, held) -> held == 1 ? null : held - 1);
    }
}
