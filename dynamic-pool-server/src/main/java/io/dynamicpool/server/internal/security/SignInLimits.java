package io.dynamicpool.server.internal.security;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.dynamicpool.server.internal.store.Actor;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Slows failed sign-ins. One address gets few tries at one account, so it cannot lock the owner out from elsewhere.
 * Larger allowances hold for each address and for each account.
 */
final class SignInLimits {
    private final Allowance perPair;
    private final Allowance perAddress;
    private final Allowance perAccount;

    SignInLimits(TimeMeter clock) {
        perPair = new Allowance(5, Duration.ofSeconds(30), clock);
        perAddress = new Allowance(30, Duration.ofSeconds(5), clock);
        perAccount = new Allowance(30, Duration.ofSeconds(5), clock);
    }

    private static final class Allowance {
        private final LoadingCache<String, Bucket> buckets;

        /** After the first failures, one more try is allowed in each pause. */
        Allowance(int failures, Duration pause, TimeMeter clock) {
            buckets = Caffeine.newBuilder()
                    .maximumSize(50_000)
                    .expireAfterAccess(pause.multipliedBy(failures))
                    .build(_ -> Bucket.builder()
                            .withCustomTimePrecision(clock)
                            .addLimit(limit -> limit.capacity(failures).refillGreedy(1, pause))
                            .build());
        }
    }

    boolean allows(Actor who) {
        return buckets(who).allMatch(bucket -> bucket.getAvailableTokens() > 0);
    }

    void countFailure(Actor who) {
        buckets(who).forEach(bucket -> bucket.consumeIgnoringRateLimits(1));
    }

    private Stream<Bucket> buckets(Actor who) {
        // One IPv6 host has a whole /64 to choose from.
        String address = who.address().replaceFirst("^((?:\\p{XDigit}+:){4}).*", "$1");
        return Stream.of(
                perPair.buckets.get(who.name() + " " + address),
                perAddress.buckets.get(address),
                perAccount.buckets.get(who.name()));
    }
}
