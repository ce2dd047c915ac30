package io.dynamicpool.core.internal.registry;

import static io.dynamicpool.core.settings.Setting.ACTIVE_ALARM;
import static io.dynamicpool.core.settings.Setting.MAXIMUM_POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.executor.DynamicThreadPoolExecutor;
import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.registry.Edit;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.StatedSettings;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FoundPoolsTest extends RegistryFixture {

    private final DynamicThreadPoolExecutor executor = fromCode("mail", 2);
    private final Registration found = registry.registerFound(executor.unwrap(ManagedPool.class));

    @AfterEach
    void shutDown() {
        executor.shutdown();
    }

    @Test
    void anOfferOfAListedIdCallsNoOtherPool() {
        AtomicInteger calls = new AtomicInteger();
        ManagedPool other = fromCode("other", 1).unwrap(ManagedPool.class);
        registry.register((ManagedPool) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ManagedPool.class}, (proxy, method, arguments) -> {
                    calls.incrementAndGet();
                    return method.invoke(other, arguments);
                }));
        publish(entry("orders", 1, 1));
        calls.set(0);

        assertThat(registry.offer(registered("orders").pool())).isEmpty();
        assertThat(registry.offer(found.pool())).containsSame(found);
        assertThat(calls).hasValue(0);
    }

    @Test
    void defaultsDecideOnlyHowAFoundPoolIsWatched() {
        local = new PoolDocument(sizes(7, 9).with(ACTIVE_ALARM, 55), List.of());

        Edit edit = publish();

        assertThat(edit.changes()).isEmpty();
        assertThat(executor.getMaximumPoolSize()).isEqualTo(2);
        assertThat(found.configured(ACTIVE_ALARM)).isEqualTo(55);
        assertThat(registry.drift()).isEmpty();
    }

    @Test
    void anOverrideIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> override("mail", sizes(3, 3)))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContaining("add an entry");
        assertThat(executor.getMaximumPoolSize()).isEqualTo(2);
    }

    @Test
    void anEntryTakesItOverAndItsRemovalGivesBackWhatItsOwnerSet() {
        executor.setMaximumPoolSize(5);
        assertThat(registry.recentEdits()).isEmpty();

        publish(entry("mail", 8, 8));
        assertThat(registered("mail")).isSameAs(found);
        assertThat(found.isFound()).isFalse();
        override("mail", StatedSettings.of(MAXIMUM_POOL_SIZE, 20));

        publish();
        assertThat(found.isFound()).isTrue();
        assertThat(executor.getCorePoolSize()).isEqualTo(2);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(5);
        assertThat(registry.drift()).isEmpty();
    }

    @Test
    void aSetterThatWasCalledUnderTheEntryOutlastsIt() {
        publish(entry("mail", 1, 8));
        executor.setMaximumPoolSize(6);

        publish();

        assertThat(executor.getCorePoolSize()).isEqualTo(2);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(6);
    }

    @Test
    void itIsNotShutDown() {
        registry.close();

        assertThat(executor.isShutdown()).isFalse();
    }

    @Test
    void discoverHidesItUntilAnEntryNamesIt() {
        List<String> events = new ArrayList<>();
        registry.addListener(new RegistrationListener() {
            @Override
            public void onRegistered(Registration pool) {
                events.add("shown");
            }

            @Override
            public void onRemoved(Registration pool) {
                events.add("hidden");
            }
        });

        publishWithoutDiscovery();
        assertThat(ids()).isEmpty();
        assertThat(registry.find("mail")).isEmpty();

        publishWithoutDiscovery(entry("mail", 3, 3));
        assertThat(pool("mail")).isSameAs(executor);

        publishWithoutDiscovery();
        publish();
        assertThat(events).containsExactly("shown", "hidden", "shown", "hidden", "shown");
    }

    private void publishWithoutDiscovery(PoolEntry... entries) {
        registry.apply(new PoolConfiguration(local, PoolDocument.of(entries), false), Message.literal("nacos"));
    }
}
