package io.dynamicpool.core.internal.registry;

import static io.dynamicpool.core.internal.registry.RegistryFixture.entry;
import static io.dynamicpool.core.internal.registry.RegistryFixture.sizes;
import static io.dynamicpool.core.settings.Setting.CORE_POOL_SIZE;
import static io.dynamicpool.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static io.dynamicpool.core.settings.Setting.QUEUE_CAPACITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.core.settings.StatedSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverrideLifetimesTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final StatedSettings THREE = StatedSettings.of(CORE_POOL_SIZE, 3);

    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    /** It overflows within the first hour. */
    private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - 1000);

    private final PoolRegistry registry = new PoolRegistry(Node.local(0), builder -> {}, () -> now);
    private final OverrideLifetimes lifetimes = new OverrideLifetimes(registry, nanos::get);

    @BeforeEach
    void start() {
        publish(2, 4);
    }

    @AfterEach
    void close() {
        lifetimes.close();
        registry.close();
    }

    private void publish(int core, int maximum) {
        registry.apply(
                new PoolConfiguration(PoolDocument.EMPTY, PoolDocument.of(entry("orders", core, maximum))),
                Message.literal("nacos"));
    }

    private void override(StatedSettings values, Duration lifetime) {
        lifetimes.edit("orders", values.keys(), before -> before.with(values), lifetime, Message.literal("a person"));
    }

    private Registration orders() {
        return registry.find("orders").orElseThrow();
    }

    private StatedSettings overridesAfter(Duration time) {
        nanos.addAndGet(time.toNanos());
        registry.computeLocked(lifetimes::endThoseDue);
        return orders().layers().get(Layer.OVERRIDE);
    }

    @Test
    void anOverrideEndsWithNoCallerAndThatIsRecorded() {
        override(THREE, HOUR);
        assertThat(overridesAfter(HOUR.minusSeconds(1))).isEqualTo(THREE);
        assertThat(lifetimes.remaining(orders(), CORE_POOL_SIZE)).contains(Duration.ofSeconds(1));

        nanos.addAndGet(Duration.ofSeconds(1).toNanos());

        await().atMost(Duration.ofMinutes(1))
                .until(() -> registry.recentEdits().get(0).origin().contains("lifetime"));
        assertThat(registry.recentEdits().get(0).changes())
                .singleElement()
                .hasToString("orders: core-pool-size 3 -> 2");
        assertThat(registry.computeLocked(lifetimes::endThoseDue)).isFalse();
    }

    @Test
    void eachKeyHasTheLifetimeOfItsLatestEdit() {
        StatedSettings capacity = StatedSettings.of(QUEUE_CAPACITY, 7);
        override(sizes(3, 9).with(capacity), HOUR);
        override(THREE, HOUR.multipliedBy(2));
        override(capacity, null);

        assertThat(overridesAfter(HOUR)).isEqualTo(THREE.with(capacity));
        assertThat(overridesAfter(HOUR)).isEqualTo(capacity);
    }

    @Test
    void anOverrideThatNeedsAnEndingOneEndsWithIt() {
        override(StatedSettings.of(MAXIMUM_POOL_SIZE, 30), HOUR);
        override(StatedSettings.of(CORE_POOL_SIZE, 20).with(QUEUE_CAPACITY, 7), null);

        assertThat(lifetimes.remaining(orders(), CORE_POOL_SIZE)).contains(HOUR);
        assertThat(lifetimes.remaining(orders(), QUEUE_CAPACITY)).isEmpty();

        assertThat(overridesAfter(HOUR).keys()).containsExactly(QUEUE_CAPACITY);
    }

    @Test
    void aLifetimeDoesNotPassToALaterOverrideFromASetter() {
        override(THREE, HOUR);
        publish(1, 4);
        registry.executor("orders").orElseThrow().setCorePoolSize(4);

        assertThat(overridesAfter(HOUR).get(CORE_POOL_SIZE)).contains(4);
    }

    @Test
    void settingTheSystemsClockChangesNoLifetime() {
        override(THREE, HOUR);

        now = now.plus(Duration.ofDays(1));
        assertThat(overridesAfter(Duration.ZERO)).isEqualTo(THREE);

        now = now.minus(Duration.ofDays(2));
        assertThat(overridesAfter(HOUR)).isEqualTo(StatedSettings.NONE);
    }

    @Test
    void anEditDuringShutdownKeepsNoThreadPolling() {
        lifetimes.close();

        override(THREE, HOUR);

        assertThat(registry.computeLocked(lifetimes::endThoseDue)).isFalse();
        assertThat(overridesAfter(HOUR)).isEqualTo(THREE);
    }

    @Test
    void aRemovedPoolKeepsNoThreadPolling() {
        override(THREE, HOUR);

        registry.remove("orders");

        assertThat(registry.computeLocked(lifetimes::endThoseDue)).isFalse();
    }

    @Test
    void theOverrideThatAPoolInheritsFromARemovedOneStillEnds() {
        OverrideLifetimes real = registry.lifetimes();
        // Under the lock, so that the thread first looks when the pool is gone.
        registry.computeLocked(() -> {
            real.edit("orders", THREE.keys(), before -> THREE, Duration.ofNanos(1), Message.literal("a person"));
            return registry.remove("orders");
        });
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("dynamic-pool-override-lifetimes")));

        registry.register(DynamicThreadPoolExecutor.builder("orders").build());

        await().atMost(Duration.ofMinutes(1))
                .until(() -> registry.recentEdits().get(0).origin().contains("lifetime"));
        assertThat(registry.recentEdits().get(0).changes())
                .singleElement()
                .hasToString("orders: core-pool-size 3 -> 2");
    }

    @Test
    void aRefusedEditLeavesTheLifetimeAsItWas() {
        override(THREE, HOUR);

        assertThatThrownBy(() -> override(StatedSettings.of(CORE_POOL_SIZE, 99), null))
                .isInstanceOf(InvalidSettingsException.class);

        assertThat(lifetimes.remaining(orders(), CORE_POOL_SIZE)).contains(HOUR);
    }

    @Test
    void anOverrideThatChangesNoValueIsRecordedAtItsStartAndItsEnd() {
        override(StatedSettings.of(CORE_POOL_SIZE, 2), HOUR);
        overridesAfter(HOUR);

        assertThat(registry.recentEdits().subList(0, 2))
                .allSatisfy(edit -> assertThat(edit).asString().contains("orders: an override began or ended"));
    }
}
