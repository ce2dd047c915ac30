package io.dynamicpool.server.internal.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dynamicpool.server.internal.base.Allowances;
import io.dynamicpool.server.internal.store.Actor;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Slows failed sign-ins. One address gets few tries at one account. Larger allowances hold for each address and for
 * each account. The last does not count at an address where the owner has signed in, so others cannot lock the owner out.
 */
final class SignInLimits {
    private final Allowances perPair = new Allowances(5, Duration.ofSeconds(30));
    private final Allowances perAddress = new Allowances(30, Duration.ofSeconds(5));
    private final Allowances perAccount = new Allowances(30, Duration.ofSeconds(5));
    private final Cache<String, Boolean> knownPairs = Caffeine.newBuilder()
            .maximumSize(50_000)
            .expireAfterWrite(Duration.ofDays(30))
            .build();

    boolean allows(Actor who) {
        return buckets(who).allMatch(bucket -> bucket.getAvailableTokens() > 0);
    }

    void countFailure(Actor who) {
        buckets(who).forEach(bucket -> bucket.consumeIgnoringRateLimits(1));
    }

    void countSuccess(Actor who) {
        knownPairs.put(pair(who), true);
    }

    private Stream<Bucket> buckets(Actor who) {
        Stream<Bucket> always = Stream.of(perPair.of(pair(who)), perAddress.of(network(who.address())));
        return knownPairs.getIfPresent(pair(who)) == null
                ? Stream.concat(always, Stream.of(perAccount.of(who.name())))
                : always;
    }

    private static String pair(Actor who) {
        return who.name() + " " + network(who.address());
    }

    /** One IPv6 host has a whole /64 to choose from. */
    static String network(String address) {
        return address.replaceFirst("((?:\\p{XDigit}+:){4}).*", "$1");
    }
}
