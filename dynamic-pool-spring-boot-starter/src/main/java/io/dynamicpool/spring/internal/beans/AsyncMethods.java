package io.dynamicpool.spring.internal.beans;

import io.dynamicpool.core.internal.pool.ManagedPool;
import io.dynamicpool.core.internal.text.Text;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import lombok.RequiredArgsConstructor;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.Pointcut;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;
import org.springframework.util.ClassUtils;

/**
 * Tells a pool which {@code @Async} method a task is, and that it threw. Spring hands the pool a lambda that shows
 * neither. So in each proxy that Spring has made for {@code @Async}, its interceptor is wrapped, and is given an
 * invocation of ours to run within the task. No new proxy is made.
 */
public final class AsyncMethods implements BeanPostProcessor {

    /** Set from the call of a method until its task has been submitted, or has begun on the same thread. */
    @SuppressWarnings("ThreadLocalUsage") // it is about this context's proxies
    private final ThreadLocal<@Nullable Call> submitting = new ThreadLocal<>();

    /** Saves each task the look-up of {@link #submitting}, in an application with no {@code @Async} method. */
    private volatile boolean anyProxy;

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        for (Object proxy = bean; proxy instanceof Advised advised; proxy = AopProxyUtils.getSingletonTarget(proxy)) {
            for (Advisor advisor : advised.getAdvisors()) {
                if (advisor instanceof AsyncAnnotationAdvisor springs
                        && !(advisor instanceof NamingAdvisor)
                        && springs.getAdvice() instanceof MethodInterceptor submits
                        && !advised.isFrozen()) {
                    anyProxy = true;
                    Advice naming = new Naming(submits, AopProxyUtils.ultimateTargetClass(bean));
                    advised.replaceAdvisor(springs, new NamingAdvisor(springs.getPointcut(), naming));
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
        boolean poolSeesFailure = task instanceof Callable
                && Future.class.isAssignableFrom(call.getMethod().getReturnType());
        call.pool = poolSeesFailure ? null : pool;
        return call.name;
    }

    /** Of Spring's type, because other libraries look for that to place their own advice within the task. */
    @SuppressWarnings("serial")
    @RequiredArgsConstructor
    private static final class NamingAdvisor extends AsyncAnnotationAdvisor {
        private final Pointcut asyncMethods;
        private final Advice naming;

        @Override
        public Pointcut getPointcut() {
            return asyncMethods;
        }

        @Override
        public Advice getAdvice() {
            return naming;
        }
    }

    /** Runs on the caller's thread, around Spring's interceptor. */
    private final class Naming implements MethodInterceptor {
        private final MethodInterceptor submits;
        private final String className;
        private final Map<Method, String> names = new ConcurrentHashMap<>();

        Naming(MethodInterceptor submits, Class<?> type) {
            Class<?> own = ClassUtils.getUserClass(type);
            this.submits = submits;
            this.className = own.isAnonymousClass() ? ClassUtils.getShortName(own) : own.getSimpleName();
        }

        @Override
        public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
            Call call = new Call(invocation, names.computeIfAbsent(invocation.getMethod(), this::nameOf));
            Call outer = submitting.get();
            submitting.set(call);
            try {
                return submits.invoke(call);
            } finally {
                submitting.set(outer);
            }
        }

        private String nameOf(Method method) {
            String whole = className + "." + method.getName();
            return whole.substring(0, Math.min(whole.length(), Text.LONGEST_NAME));
        }
    }

    /** One call of a method. Spring's task calls {@link #proceed}. */
    @RequiredArgsConstructor
    private final class Call implements MethodInvocation {
        private final MethodInvocation invocation;
        private final String name;
        private final Thread caller = Thread.currentThread();

        /** The pool to tell of a failure; null if the task is on no pool of ours, or if the pool sees it by itself. */
        private @Nullable ManagedPool pool;

        @Override
        public @Nullable Object proceed() throws Throwable {
            if (caller == Thread.currentThread()) {
                // The tasks that the method submits have their own names.
                submitting.set(null);
                return invocation.proceed();
            }
            ManagedPool toTell = pool;
            if (toTell == null) {
                return invocation.proceed();
            }
            boolean failed = true;
            try {
                Object result = invocation.proceed();
                failed = result instanceof Future<?> future && fails(future);
                return result;
            } finally {
                if (failed) {
                    toTell.countFailure(name);
                }
            }
        }

        @Override
        public Method getMethod() {
            return invocation.getMethod();
        }

        @Override
        public @Nullable Object[] getArguments() {
            return invocation.getArguments();
        }

        @Override
        public @Nullable Object getThis() {
            return invocation.getThis();
        }

        @Override
        public AccessibleObject getStaticPart() {
            return invocation.getStaticPart();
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
