package io.dynamicpool.it.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dynamicpool.core.internal.registry.Registration;
import io.dynamicpool.dev.pools.Application;
import io.dynamicpool.spring.DynamicThreadPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.CustomScopeConfigurer;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.context.support.SimpleThreadScope;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ScheduledExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutorService;
import org.springframework.util.ClassUtils;

/** The ways to declare an executor bean. Each is managed, or refused by name. */
@ExtendWith(OutputCaptureExtension.class)
class BeanDeclarationsTest extends BeanFixture {

    @Import(Proxies.class)
    static class Supported {
        @Bean
        @Lazy
        ThreadPoolTaskExecutor lazy() {
            return new ThreadPoolTaskExecutor();
        }

        @Bean
        @Lazy
        @DynamicThreadPool
        ExecutorService lazyMarked() {
            return ourPool("lazyMarked");
        }

        @Bean
        Executor asExecutor() {
            ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
            executor.initialize();
            return executor;
        }

        @Bean
        @DynamicThreadPool
        ThreadPoolExecutorFactoryBean produced() {
            return new ThreadPoolExecutorFactoryBean();
        }

        @Bean
        TaskScheduler asScheduler() {
            return new ThreadPoolTaskScheduler();
        }

        @Bean
        ScheduledExecutorFactoryBean scheduled() {
            return new ScheduledExecutorFactoryBean();
        }

        @Bean
        ExecutorService jdkProxied() {
            return jdkPool();
        }

        @Bean
        @DynamicThreadPool
        ThreadPoolExecutor cglibProxied() {
            return ourPool("cglibProxied");
        }

        @Bean
        ExecutorService madeAsProxy() {
            return (ExecutorService) new ProxyFactory(jdkPool()).getProxy();
        }

        @Bean
        ExecutorService wrappedLater() {
            return jdkPool();
        }

        @Bean({"events", "order-events"})
        @DynamicThreadPool
        ExecutorService events() {
            return ourPool("order-events");
        }
    }

    static class Proxies {
        @Bean
        static BeanPostProcessor proxies() {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    if (name.endsWith("Proxied")) {
                        ProxyFactory proxy = new ProxyFactory(bean);
                        proxy.setProxyTargetClass(name.startsWith("cglib"));
                        return proxy.getProxy();
                    }
                    return name.equals("wrappedLater")
                            ? new DelegatingSecurityContextExecutorService((ExecutorService) bean)
                            : bean;
                }
            };
        }
    }

    @ParameterizedTest(name = "lazy initialisation {0}")
    @ValueSource(booleans = {false, true})
    void theseTakeTheirEntryAndItsEditsAlsoAfterTheContextWasStopped(boolean lazy) {
        String ids = "lazy lazyMarked asExecutor produced scheduled jdkProxied cglibProxied madeAsProxy wrappedLater"
                + " asScheduler order-events";
        start(
                entries(ids, "core-pool-size: 2"),
                builder -> builder.sources(Supported.class).properties("spring.main.lazy-initialization=" + lazy));
        for (String id : ids.split(" ", -1)) {
            assertRunsAtOnce(id, 2);
        }

        app.context().stop();
        assertThat(app.edit(entries(ids, "core-pool-size: 3"))).isEmpty();
        app.context().start();

        for (String id : ids.split(" ", -1)) {
            assertRunsAtOnce(id, 3);
        }
    }

    @Test
    void aPoolBehindAProxyDrainsAlsoInAContextThatWasStoppedOrPaused(CapturedOutput log) throws Exception {
        start("", Supported.class);
        work.hold();
        submit(executor("cglibProxied"), 3);

        // Spring 6 can neither pause nor restart.
        boolean pauses = ClassUtils.hasMethod(ConfigurableApplicationContext.class, "pause");
        for (String step : pauses ? List.of("pause", "restart", "restart", "pause") : List.of("stop")) {
            ConfigurableApplicationContext.class.getMethod(step).invoke(app.context());
        }

        assertDrainedAtClose("cglibProxied", log);
    }

    static class Unsupported {
        @Bean
        @Scope("prototype")
        ExecutorService prototype() {
            return jdkPool();
        }

        @Bean
        @Scope(value = "thread", proxyMode = ScopedProxyMode.TARGET_CLASS)
        ThreadPoolTaskExecutor perThread() {
            return new ThreadPoolTaskExecutor();
        }

        @Bean
        static CustomScopeConfigurer scopes() {
            CustomScopeConfigurer scopes = new CustomScopeConfigurer();
            scopes.addScope("thread", new SimpleThreadScope());
            return scopes;
        }

        @Bean
        ThreadPoolExecutorFactoryBean perCall() {
            return new ThreadPoolExecutorFactoryBean() {
                @Override
                public boolean isSingleton() {
                    return false;
                }
            };
        }

        @Bean
        ThreadPoolExecutorFactoryBean hidden() {
            ThreadPoolExecutorFactoryBean factory = new ThreadPoolExecutorFactoryBean();
            factory.setExposeUnconfigurableExecutor(true);
            return factory;
        }

        @Bean({"mail", "post"})
        ExecutorService mail() {
            return jdkPool();
        }

        @Bean
        Object untyped() {
            return "no pool";
        }
    }

    @Test
    void anEntryForOneOfTheseIsRefusedWithTheReason() {
        start("", Unsupported.class);
        app.context().getBeanFactory().registerSingleton("late", jdkPool());

        assertThat(app.edit(entries("prototype perThread perCall hidden post untyped late", "core-pool-size: 2")))
                .containsPattern("prototype: .*scope prototype")
                .containsPattern("perThread: .*scope thread")
                .containsPattern("perCall: .*FactoryBean")
                .containsPattern("hidden: .*DelegatedExecutorService")
                .containsPattern("post: .*alias of the bean mail")
                .contains("untyped: another bean has this name", "late: another bean has this name");
        assertThat(app.registry().list())
                .allMatch(Registration::isFound)
                .extracting(Registration::id)
                .doesNotContain("prototype", "perThread", "perCall", "hidden");
    }

    static class DeclaredAsObject {
        @Bean
        Object named() {
            return jdkPool();
        }

        @Bean
        Object namedLater() {
            return jdkPool();
        }

        @Bean
        @DynamicThreadPool
        Object marked() {
            return jdkPool();
        }
    }

    @Test
    void aPoolThatIsDeclaredAsObjectIsManagedLikeAnyOther() {
        start(entries("named", "core-pool-size: 3"), DeclaredAsObject.class);

        assertThat(app.context().getBean("named", ThreadPoolExecutor.class).getCorePoolSize())
                .isEqualTo(3);
        assertThat(app.registry().find("marked").orElseThrow().isFound()).isFalse();
        assertThat(app.registry().find("namedLater").orElseThrow().isFound()).isTrue();

        assertThat(app.edit(entries("named namedLater marked", "core-pool-size: 4")))
                .isEmpty();

        assertThat(List.of("named", "namedLater", "marked"))
                .extracting(name ->
                        app.context().getBean(name, ThreadPoolExecutor.class).getCorePoolSize())
                .containsOnly(4);
    }

    static class MarkedPrototype {
        @Bean
        @Scope("prototype")
        @DynamicThreadPool
        ExecutorService reports() {
            return ourPool("reports");
        }
    }

    @Test
    void aMarkedPrototypeStopsTheStartWithTheReason() {
        assertThatThrownBy(() -> start("", MarkedPrototype.class))
                .hasStackTraceContaining("@DynamicThreadPool cannot manage the bean reports")
                .hasStackTraceContaining("scope prototype");
    }

    static class SeesSize {
        final int coreAtInjection;

        SeesSize(@Qualifier("manual") ThreadPoolExecutor pool) {
            coreAtInjection = pool.getCorePoolSize();
        }
    }

    @Test
    void aSingletonThatAnInitializerRegistersHasItsEntryBeforeItIsInjected() {
        start(
                entries("manual", "core-pool-size: 3"),
                builder -> builder.sources(SeesSize.class)
                        .initializers((GenericApplicationContext context) ->
                                context.getBeanFactory().registerSingleton("manual", jdkPool())));

        assertThat(app.context().getBean(SeesSize.class).coreAtInjection).isEqualTo(3);
        app.context().getBean("manual", ExecutorService.class).shutdown();
    }

    static class RegistersLate {
        RegistersLate(ConfigurableListableBeanFactory beans) {
            beans.registerSingleton("late", jdkPool());
        }
    }

    @Test
    void aSingletonThatWouldHideAConfiguredPoolIsRefused() {
        assertThatThrownBy(() -> start(entries("late", "core-pool-size: 3"), RegistersLate.class))
                .hasStackTraceContaining("late: code has put another object under this name with registerSingleton");
    }

    static class FailsToStart {
        static final String FAILURE = "the application's own failure";

        FailsToStart(Executor orders, Executor lazyMarked, Consumer<Executor> user) {
            user.accept(orders);
            user.accept(lazyMarked);
            throw new IllegalStateException(FAILURE);
        }
    }

    @Test
    void aStartThatFailsFinishesTheAcceptedTasksAndShutsThePoolsDown() {
        List<Executor> pools = new ArrayList<>();
        Consumer<Executor> user = pool -> {
            pools.add(pool);
            submit(pool, 10);
        };

        assertThatThrownBy(() -> start(
                        entries("orders", "core-pool-size: 1"),
                        builder -> builder.sources(Supported.class, FailsToStart.class)
                                .initializers((GenericApplicationContext context) ->
                                        context.registerBean(Consumer.class, () -> user))))
                .hasRootCauseMessage(FailsToStart.FAILURE);

        assertThat(pools).hasSize(2).allMatch(pool -> ((ExecutorService) pool).isTerminated());
        work.awaitEachDoneOnce();
    }

    static class Mail {
        @Bean
        ExecutorService mail() {
            return jdkPool();
        }
    }

    @Test
    void aChildsEntryDoesNotHideTheExecutorOfAParentWithoutTheStarter() {
        try (var parent = new AnnotationConfigApplicationContext(Mail.class)) {
            start("", builder -> builder.parent(parent));

            assertThat(app.edit(entries("mail", "core-pool-size: 3"))).containsPattern("mail: .*parent context");
            assertThat(app.beanPools()).isEmpty();
        }
    }

    @Test
    void aChildWithTheSameDocumentLeavesTheParentsBeanToTheParent() {
        String document = entries("mail", "core-pool-size: 3");
        start(document, Mail.class);

        try (Application child =
                new Application(folder.resolve("child"), document, builder -> builder.parent(app.context()))) {
            assertThat(child.context().getBean("mail")).isSameAs(executor("mail"));
            assertThat(child.beanPools()).isEmpty();
        }

        assertRunsAtOnce("mail", 3);
    }

    @Test
    void aMarkInAChildWithoutTheStarterIsReported(CapturedOutput log) {
        start("", Mail.class);

        try (var child = new AnnotationConfigApplicationContext()) {
            child.setParent(app.context());
            child.register(Supported.class);
            child.refresh();
        }

        assertThat(log).containsPattern("lazyMarked.* not managed.*@EnableDynamicThreadPool");
        assertThat(executor("mail"))
                .isInstanceOfSatisfying(
                        ExecutorService.class,
                        pool -> assertThat(pool.isShutdown()).isFalse());
    }
}
