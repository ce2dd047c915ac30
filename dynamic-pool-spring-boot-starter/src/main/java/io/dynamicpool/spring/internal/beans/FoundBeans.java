package io.dynamicpool.spring.internal.beans;

import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.spring.internal.adapter.executor.ExecutorPools;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.scheduling.concurrent.ScheduledExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolExecutorFactoryBean;

/**
 * Lists the executor beans that no entry names and no mark asks for. It creates no bean and takes none of Spring's
 * locks, and it only tries the registry's. So any thread may call it, and what it skips is done at the next sample.
 */
@Slf4j
@RequiredArgsConstructor
final class FoundBeans {

    private final DefaultListableBeanFactory beans;
    private final PoolRegistry registry;
    private final ExecutorBeans executors;

    /** By bean name, the instances as they were made, before a post-processor could hide them in a wrapper. */
    private final Map<String, Object> made = new ConcurrentHashMap<>();

    // These two are guarded by the registry's lock.
    private final Map<String, Registration> listed = new HashMap<>();
    private final Set<String> broken = new HashSet<>();

    /** Returns whether the object is an executor bean with one instance at a time. */
    boolean onCreated(String definitionName, Object bean) {
        // These two factories have started their executor, even if nothing asks for it.
        boolean isStarted = bean.getClass() == ThreadPoolExecutorFactoryBean.class
                || bean.getClass() == ScheduledExecutorFactoryBean.class;
        Object executor = isStarted ? productOf(bean) : bean;
        if (!(executor instanceof Executor) || !hasOneInstance(definitionName)) {
            return false;
        }
        made.put(ExecutorBeans.publicName(definitionName), executor);
        return true;
    }

    private static @Nullable Object productOf(Object factory) {
        return factory instanceof ThreadPoolExecutorFactoryBean plain
                ? plain.getObject()
                : ((ScheduledExecutorFactoryBean) factory).getObject();
    }

    private boolean hasOneInstance(String name) {
        if (!beans.containsBeanDefinition(name)
                || beans.containsBeanDefinition(ScopedProxyUtils.getTargetBeanName(name))) {
            return false;
        }
        BeanDefinition definition = beans.getMergedBeanDefinition(name);
        return (definition.isSingleton() || ExecutorBean.REFRESH_SCOPE.equals(definition.getScope()))
                && executors.definedAs(name).flatMap(ExecutorBean::scopeFault).isEmpty()
                && !(singleton(name) instanceof FactoryBean<?> factory && !factory.isSingleton());
    }

    private @Nullable Object singleton(String name) {
        return beans.containsSingleton(name) ? beans.getSingleton(name) : null;
    }

    void onDestroyed(String definitionName, Object bean) {
        if (bean instanceof FactoryBean) {
            made.remove(ExecutorBeans.publicName(definitionName));
        } else {
            made.remove(ExecutorBeans.publicName(definitionName), bean);
        }
    }

    /** Makes the registry match the beans that exist now. */
    void update() {
        Map<String, Object> present = new HashMap<>();
        // No post-processor sees an object that code registers as a singleton.
        beans.getBeanNamesIterator().forEachRemaining(name -> {
            if (singleton(name) instanceof Executor executor) {
                present.put(name, executor);
            }
        });
        registry.unlessEditing(() -> {
            present.putAll(made);
            present.keySet()
                    .removeIf(name -> executors
                            .named(name)
                            .filter(ExecutorBean::isClaimed)
                            .isPresent());
            Map<String, Executor> pools = poolsOf(present);
            listed.entrySet().removeIf(entry -> dropIfGone(entry.getValue(), pools.get(entry.getKey())));
            // Of two beans with one pool, the one that is the pool gives the name, and not its wrapper.
            pools.keySet().stream()
                    .filter(name -> !listed.containsKey(name))
                    .sorted(Comparator.comparing((String name) -> isWrapper(present.get(name))))
                    .forEach(name -> guard(name, () -> offer(name, present.get(name))));
        });
    }

    private Map<String, Executor> poolsOf(Map<String, Object> present) {
        broken.retainAll(present.keySet());
        Map<String, Executor> pools = new TreeMap<>();
        present.forEach((name, bean) -> guard(name, () -> {
            // A call to a lazy or scoped proxy would create its target.
            if (!AopUtils.isAopProxy(ExecutorPools.unwrap(bean)) && !ExecutorPools.isMock(bean)) {
                ExecutorPools.executorOf(bean)
                        .filter(executor -> !ExecutorPools.isShutdown(executor))
                        .ifPresent(executor -> pools.put(name, executor));
            }
        }));
        return pools;
    }

    private static boolean isWrapper(@Nullable Object bean) {
        return bean != null && ExecutorPools.unwrap(bean) != bean;
    }

    /** A pool that an entry has taken over is forgotten and stays registered, as its {@link ExecutorBean} has it. */
    private boolean dropIfGone(Registration pool, @Nullable Executor present) {
        boolean isClaimed =
                executors.named(pool.id()).flatMap(ExecutorBean::registered).orElse(null) == pool;
        if (!isClaimed && pool.pool().executor().orElse(null) != present) {
            registry.remove(pool);
        }
        return isClaimed || !registry.contains(pool);
    }

    private void offer(String name, @Nullable Object bean) {
        Optional.ofNullable(bean)
                .flatMap(present -> ExecutorPools.withId(name, present))
                .flatMap(registry::offer)
                .ifPresent(pool -> listed.put(name, pool));
    }

    /** The bean's methods are the application's code, and its name may be no valid id. */
    private void guard(String name, Runnable step) {
        try {
            if (!broken.contains(name)) {
                step.run();
            }
        } catch (RuntimeException | LinkageError | AssertionError e) {
            broken.add(name);
            log.info("The executor bean {} is not shown as a pool: {}", Text.of(name), Text.of(e));
        }
    }
}
