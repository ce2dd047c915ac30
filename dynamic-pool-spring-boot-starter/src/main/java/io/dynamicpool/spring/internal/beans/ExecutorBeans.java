package io.dynamicpool.spring.internal.beans;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.registry.PoolRegistry;
import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Layer;
import io.dynamicpool.spring.DynamicThreadPool;
import io.dynamicpool.spring.internal.adapter.executor.ExecutorPools;
import io.dynamicpool.spring.internal.document.Documents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.scheduling.TaskScheduler;

/** The application's own executor beans. One is managed only if it is annotated, or its name is an entry's id. */
@Slf4j
final class ExecutorBeans {

    private final DefaultListableBeanFactory beans;
    private final PoolRegistry registry;

    /** By the name that users know. Filled before any other thread sees it. */
    private final Map<String, ExecutorBean> byName = new LinkedHashMap<>();

    private volatile boolean allCreated;

    ExecutorBeans(DefaultListableBeanFactory beans, PoolRegistry registry) {
        this.beans = beans;
        this.registry = registry;
        for (String definitionName : candidatesIn(beans)) {
            if (beans.containsBeanDefinition(ScopedProxyUtils.getTargetBeanName(definitionName))) {
                continue;
            }
            String name = publicName(definitionName);
            String scope = beans.containsBeanDefinition(definitionName) && !beans.containsSingleton(definitionName)
                    ? String.valueOf(
                            beans.getMergedBeanDefinition(definitionName).getScope())
                    : BeanDefinition.SCOPE_SINGLETON;
            boolean marked = isMarked(beans, definitionName);
            byName.put(name, new ExecutorBean(name, definitionName, scope, marked, registry));
            registry.reserve(name);
        }
    }

    /** A method that returns {@code Object} may return a pool. That shows only when the bean is created. */
    private static List<String> candidatesIn(DefaultListableBeanFactory beans) {
        // This comes first, because it makes Spring resolve the return types.
        List<String> executors = namesIn(beans);
        Stream<String> untyped = Stream.of(beans.getBeanDefinitionNames()).filter(name -> {
            BeanDefinition definition = beans.getMergedBeanDefinition(name);
            return definition.getFactoryMethodName() != null
                    && !beans.containsSingleton(name)
                    && definition.getResolvableType().resolve() == Object.class;
        });
        return Stream.concat(executors.stream(), untyped).distinct().toList();
    }

    static List<String> namesIn(ListableBeanFactory beans) {
        return Stream.of(Executor.class, TaskScheduler.class)
                .flatMap(type -> Stream.of(beans.getBeanNamesForType(type, true, false)))
                .distinct()
                .toList();
    }

    static boolean isMarked(ListableBeanFactory beans, String name) {
        return beans.findAnnotationOnBean(name, DynamicThreadPool.class, false) != null;
    }

    static String publicName(String name) {
        return ScopedProxyUtils.isScopedTarget(name) ? ScopedProxyUtils.getOriginalBeanName(name) : name;
    }

    Collection<ExecutorBean> all() {
        return byName.values();
    }

    Optional<ExecutorBean> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The bean that Spring makes under this name; empty for a scoped proxy. */
    Optional<ExecutorBean> definedAs(String definitionName) {
        return named(publicName(definitionName)).filter(bean -> bean.definitionName.equals(definitionName));
    }

    boolean areAllCreated() {
        return allCreated;
    }

    /** Creates the wanted beans that are lazy or scoped. After this, a bean may be created only to check an edit. */
    void makeAll(Set<String> entryIds) {
        for (ExecutorBean bean : all()) {
            if (isWanted(bean, entryIds)) {
                make(bean);
            }
        }
        allCreated = true;
    }

    void make(ExecutorBean bean) {
        if (bean.isMocked() || bean.scopeFault().isPresent()) {
            return;
        }
        if (bean.instance().isEmpty() || (bean.isRefreshScoped() && !bean.wasManaged())) {
            fetch(bean).ifPresent(bean::onFetched);
        }
    }

    private Optional<Object> fetch(ExecutorBean bean) {
        // Fetched twice: a refresh on another thread may remove the first instance from the scope during its creation.
        // The scope returns null for an instance that such a refresh has just destroyed.
        beans.getBean(bean.definitionName);
        return Optional.ofNullable(beans.getBean(bean.definitionName));
    }

    boolean isWanted(ExecutorBean bean, Set<String> entryIds) {
        if (!bean.marked && !bean.wasManaged() && !entryIds.contains(bean.name)) {
            return false;
        }
        if (!bean.isMocked() && bean.instance().filter(ExecutorPools::isMock).isPresent()) {
            bean.markMocked();
        }
        return !bean.isMocked();
    }

    /** Why a created bean cannot be managed, regardless of the values in its entry. */
    Optional<Message> obstacle(ExecutorBean bean, Set<String> entryIds) {
        Object instance = bean.instance().orElse(null);
        if (bean.scopeFault().isPresent() || instance == null) {
            return bean.scopeFault();
        }
        ManagedPool pool = bean.newPool().orElse(null);
        if (pool == null) {
            return Optional.of(ExecutorPools.whyNot(instance));
        }
        if (!bean.marked && !pool.id().equals(bean.name)) {
            return Optional.of(Message.of("beans.other-id", pool.id()));
        }
        if (bean.isRefreshScoped() && !beans.canonicalName(pool.id()).equals(bean.name)) {
            // Code that got the pool by its id would keep the instance that a refresh shuts down.
            return Optional.of(Message.of("beans.refresh-scope-name", pool.id()));
        }
        return all().stream()
                .filter(other -> other != bean && (other.marked || other.wasManaged() || entryIds.contains(other.name)))
                .filter(other -> other.executor().equals(bean.executor()))
                .findFirst()
                .map(other -> Message.of("beans.same-pool", other.name))
                .or(() -> registry.sharing(pool).stream()
                        .filter(other ->
                                !bean.marked && !other.isFound() && !other.id().equals(pool.id()))
                        .findFirst()
                        .map(other -> Message.of("beans.other-id", other.id())));
    }

    List<Fault> faults(Documents properties) {
        Set<String> ids = properties.executorIds();
        List<Fault> faults = new ArrayList<>();
        for (ExecutorBean bean : unregistered(ids)) {
            Optional<Message> obstacle = obstacle(bean, ids);
            if (obstacle.isEmpty()) {
                bean.newPool().ifPresent(pool -> faults.addAll(registry.check(properties.pools(), pool)));
            } else if (statesAKey(bean.name, properties)) {
                faults.add(unmanageable(bean, obstacle.get()));
            }
        }
        return faults;
    }

    /** Creates the beans that {@link #faults} looks at, and returns a fault for each named one that fails. */
    List<Fault> makeUnregistered(Set<String> ids) {
        List<Fault> faults = new ArrayList<>();
        for (ExecutorBean bean : unregistered(ids)) {
            try {
                make(bean);
            } catch (BeansException e) {
                if (ids.contains(bean.name)) {
                    faults.add(idFault(bean.name, Message.of("beans.creation-failed", e)));
                }
            }
        }
        return faults;
    }

    /** An entry can be empty: a start from the last good copy adds one for each id of the refused document. */
    static boolean statesAKey(String id, Documents properties) {
        return properties.entries().stream()
                .anyMatch(entry -> entry.id().equals(id) && !entry.settings().isEmpty());
    }

    static Fault idFault(String id, Message message) {
        return Fault.of(message).inPool(id).atKey("thread-pool-id");
    }

    private static Fault unmanageable(ExecutorBean bean, Message obstacle) {
        return idFault(bean.name, Message.of("beans.unmanageable", obstacle));
    }

    private List<ExecutorBean> unregistered(Set<String> entryIds) {
        return all().stream()
                .filter(bean -> allCreated && !bean.isUpToDate() && isWanted(bean, entryIds))
                .toList();
    }

    /**
     * After startup, registers the beans that these entries name or that have a new executor.
     *
     * @param report whether to report a refusal; false before an edit, which may remove its cause
     */
    void registerAll(Set<String> entryIds, boolean report) {
        for (ExecutorBean bean : all()) {
            if (bean.isUnconfirmed()) {
                followScope(bean, entryIds);
            }
        }
        for (ExecutorBean bean : unregistered(entryIds)) {
            register(bean, entryIds, report);
        }
    }

    /** After an edit, lets go of the unmarked beans that these entries no longer name. */
    void releaseAllBut(Set<String> entryIds) {
        all().stream()
                .filter(bean -> !bean.marked && bean.wasManaged() && !entryIds.contains(bean.name))
                .filter(bean -> bean.registered().map(Registration::isFound).orElse(true))
                .forEach(bean -> {
                    // If other beans have the same pool, a restart might list it under one of their names.
                    if (all().stream()
                            .anyMatch(other -> other != bean && other.executor().equals(bean.executor()))) {
                        bean.unregister();
                    }
                    bean.release();
                });
    }

    /** If the bean's entry is refused, the bean keeps running with the values from its code. */
    void register(ExecutorBean bean, Set<String> entryIds, boolean report) {
        try {
            Optional<Message> obstacle = obstacle(bean, entryIds);
            if (obstacle.isEmpty()) {
                bean.register();
            } else {
                bean.unregister();
                if (report) {
                    log.warn("{}", unmanageable(bean, obstacle.get()));
                }
            }
        } catch (InvalidSettingsException e) {
            if (report) {
                registry.recordRefusal(Message.of("beans.entry", bean.name), Layer.REMOTE, e.faults());
            }
        }
    }

    /** Recreates the managed beans that a refresh has destroyed. Spring would do so only at their next use. */
    void onRefreshEnded(Set<String> entryIds) {
        for (ExecutorBean bean : all()) {
            if (bean.isRefreshScoped() && bean.wasManaged()) {
                followScope(bean, entryIds);
                bean.shutDownSuperseded();
            }
        }
    }

    /** Registers the instance that the refresh scope holds, if another one is registered. */
    void followScope(ExecutorBean bean, Set<String> entryIds) {
        try {
            fetch(bean).ifPresent(exposed -> {
                synchronized (bean) {
                    if (bean.revertTo(exposed)) {
                        register(bean, entryIds, true);
                    }
                }
            });
        } catch (BeansException e) {
            bean.onCreationFailed();
            log.error("{}: the bean could not be made again after a refresh", bean.name, e);
        }
    }
}
