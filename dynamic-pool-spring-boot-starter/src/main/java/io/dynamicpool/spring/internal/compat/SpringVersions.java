package io.dynamicpool.spring.internal.compat;

import io.dynamicpool.core.internal.ClassNames;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.mail.javamail.MimeMessagePreparator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Calls to public methods that only some versions have, or whose signatures differ between versions. */
public final class SpringVersions {

    private SpringVersions() {}

    /** The result of a public method, which is chosen by its name and its number of parameters. Empty without one. */
    public static Optional<Object> call(Object target, String name, Object... arguments) {
        for (Method method : target.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                return Optional.ofNullable(ReflectionUtils.invokeMethod(method, target, arguments));
            }
        }
        return Optional.empty();
    }

    /** Like {@code instanceof}, for a class that only some versions have. */
    public static boolean isA(@Nullable Object object, String className) {
        return object != null && ClassNames.isOrExtends(object.getClass(), className);
    }

    /** Before Spring 6.2, every bean is a default candidate. */
    public static boolean isDefaultCandidate(AbstractBeanDefinition definition) {
        return (Boolean) call(definition, "isDefaultCandidate").orElse(true);
    }

    /** Sets an executor up as Boot would its own. Boot 3.2 has a new builder, but uses a user's bean of the old one. */
    public static ThreadPoolTaskExecutor configureAsBoots(BeanFactory beans, ThreadPoolTaskExecutor executor) {
        return (ThreadPoolTaskExecutor) bean(beans, "org.springframework.boot.task.ThreadPoolTaskExecutorBuilder")
                .or(() -> bean(beans, "org.springframework.boot.task.TaskExecutorBuilder"))
                .flatMap(builder -> call(builder, "configure", executor))
                .orElseThrow();
    }

    private static Optional<Object> bean(BeanFactory beans, String className) {
        ClassLoader loader = SpringVersions.class.getClassLoader();
        return ClassUtils.isPresent(className, loader)
                ? Optional.ofNullable(beans.getBeanProvider(ClassUtils.resolveClassName(className, loader))
                        .getIfAvailable())
                : Optional.empty();
    }

    /** Loaded only for mail, whose message class is in {@code javax.mail} on Boot 2 and in {@code jakarta.mail} later. */
    public static final class Mail {

        private Mail() {}

        public static MimeMessagePreparator preparator(String encoding, Consumer<MimeMessageHelper> fill) {
            return (MimeMessagePreparator) Proxy.newProxyInstance(
                    MimeMessagePreparator.class.getClassLoader(),
                    new Class<?>[] {MimeMessagePreparator.class},
                    (proxy, method, arguments) -> {
                        if (method.getDeclaringClass() == Object.class) {
                            return method.invoke(fill, arguments);
                        }
                        var helper =
                                MimeMessageHelper.class.getConstructor(method.getParameterTypes()[0], String.class);
                        fill.accept(BeanUtils.instantiateClass(helper, arguments[0], encoding));
                        return null;
                    });
        }
    }
}
