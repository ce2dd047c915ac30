package io.dynamicpool.server.internal.base;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import java.time.Duration;

/** A rate limit for each of many keys, in bounded memory. */
public final class Allowances {
    private final LoadingCache<String, Bucket> buckets;

    /** Once the first ones are used up, one more is allowed in each pause. */
    public Allowances(int first, Duration pause) {
        buckets = Caffeine.newBuilder()
                .maximumSize(50_000)
                .expireAfterAccess(pause.multipliedBy(first))
                .build(_ -> Bucket.builder()
                        .withNanosecondPrecision()
                        .addLimit(limit -> limit.capacity(first).refillGreedy(1, pause))
                        .build());
    }

    public Bucket of(String key) {
        return buckets.get(key);
    }
}
