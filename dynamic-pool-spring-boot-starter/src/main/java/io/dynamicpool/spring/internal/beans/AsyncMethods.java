package io.dynamicpool.spring.internal.beans;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.text.Text;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import lombok.RequiredArgsConstructor;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;
import org.springframework.util.ClassUtils;

/**
 * Tells a pool which {@code @Async} method a task is, and that it threw. Spring hands the pool a lambda that shows
 * neither. So each proxy that Spring has made for {@code @Async} gets one interceptor before Spring's, which runs on the
 * caller's thread, and one after it, which runs within the task. No new proxy is made.
 */
public final class AsyncMethods implements BeanPostProcessor {

    private static final String CALL = AsyncMethods.class.getName();

    /** Set from the call of a method until its task has been submitted, or has begun on the same thread. */
    @SuppressWarnings("ThreadLocalUsage") // it is about this context's proxies
    private final ThreadLocal<@Nullable Call> submitting = new ThreadLocal<>();

    /** Saves each task the look-up of {@link #submitting}, in an application with no {@code @Async} method. */
    private volatile boolean anyProxy;

    @RequiredArgsConstructor
    private static final class Call {
        final String name;
        final Thread caller = Thread.currentThread();

        /** The pool to tell of a failure; null if the task is on no pool of ours, or if the pool sees it by itself. */
        @Nullable
        ManagedPool pool;

        final boolean isVoid;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        for (Object proxy = bean; proxy instanceof Advised advised; proxy = AopProxyUtils.getSingletonTarget(proxy)) {
            Advisor[] advisors = advised.getAdvisors();
            for (int i = advisors.length - 1; i >= 0 && !advised.isFrozen(); i--) {
                boolean done = i > 0 && advisors[i - 1].getAdvice() instanceof BeforeSubmission;
                if (advisors[i] instanceof AsyncAnnotationAdvisor async && !done) {
                    anyProxy = true;
                    MethodInterceptor withinTask = this::runTask;
                    advised.addAdvisor(i + 1, new DefaultPointcutAdvisor(async.getPointcut(), withinTask));
                    advised.addAdvisor(
                            i,
                            new DefaultPointcutAdvisor(
                                    async.getPointcut(),
                                    new BeforeSubmission(AopProxyUtils.ultimateTargetClass(bean))));
                }
            }
        }
        return bean;
    }

    /** The name of the method whose task this thread is submitting to the pool; null if there is none. */
    @Nullable
    String nameOf(Object task, ManagedPool pool) {
        Call call = anyProxy ? submitting.get() : null;
        if (call == null) {
            return null;
        }
        // Spring throws a method's exception on if it returns a future, and a pool counts what a Callable throws.
        call.pool = !call.isVoid && task instanceof Callable ? null : pool;
        return call.name;
    }

    private final class BeforeSubmission implements MethodInterceptor {
        private final String className;
        private final Map<Method, String> names = new ConcurrentHashMap<>();

        BeforeSubmission(Class<?> type) {
            Class<?> own = ClassUtils.getUserClass(type);
            className = own.isAnonymousClass() ? ClassUtils.getShortName(own) : own.getSimpleName();
        }

        @Override
        public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
            Method method = invocation.getMethod();
            String name = names.computeIfAbsent(method, added -> {
                String whole = className + "." + added.getName();
                return whole.substring(0, Math.min(whole.length(), Text.LONGEST_NAME));
            });
            Call call = new Call(name, !Future.class.isAssignableFrom(method.getReturnType()));
            ((ProxyMethodInvocation) invocation).setUserAttribute(CALL, call);
            Call outer = submitting.get();
            submitting.set(call);
            try {
                return invocation.proceed();
            } finally {
                submitting.set(outer);
            }
        }
    }

    private @Nullable Object runTask(MethodInvocation invocation) throws Throwable {
        Call call = (Call) ((ProxyMethodInvocation) invocation).getUserAttribute(CALL);
        if (call != null && call.caller == Thread.currentThread()) {
            // The tasks that the method submits have their own names.
            submitting.set(null);
            return invocation.proceed();
        }
        if (call == null || call.pool == null) {
            return invocation.proceed();
        }
        boolean failed = true;
        try {
            Object result = invocation.proceed();
            failed = result instanceof Future<?> future && fails(future);
            return result;
        } finally {
            if (failed) {
                call.pool.countFailure(call.name);
            }
        }
    }

    /** Waits, as Spring does next. */
    private static boolean fails(Future<?> future) throws InterruptedException {
        try {
            future.get();
            return false;
        } catch (ExecutionException e) {
            return true;
        }
    }
}
