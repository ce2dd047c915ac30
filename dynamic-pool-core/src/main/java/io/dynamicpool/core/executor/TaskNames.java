package io.dynamicpool.core.executor;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a task's name. Most names follow from the task's class, so nothing is done for them at submission. The others
 * are found on the submitter's thread, and kept in the task's {@link PoolFuture} or {@link TaskWithContext}.
 *
 * <p>Some tasks hide the user's code: those of {@code supplyAsync} and {@code runAsync}, other wrappers of the JDK, and
 * those of SkyWalking and OpenTelemetry. They get the name of the class that submits them. Reading the stack takes
 * microseconds, so it is done for at most {@value #WALKS_PER_WINDOW} tasks a second, unless caps need every name.
 */
final class TaskNames {

    private static final int WALKS_PER_WINDOW = 5000;
    private static final long WINDOW_NANOS = 1_000_000_000;
    private static final int MAX_FRAMES = 32;
    private static final String FUTURE = CompletableFuture.class.getName();
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final List<String> LIBRARIES = List.of(
            "java.", "jdk.", "org.springframework.", "com.alibaba.ttl.", "org.apache.skywalking.", "io.opentelemetry.");

    // The values are of the JDK's types, so that they keep no class loader alive.
    private static final ClassValue<String> NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return type.getName().startsWith(FUTURE) ? "CompletableFuture" : simpleName(type.getName());
        }
    };

    private static final ClassValue<Boolean> HIDES_CODE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            String name = type.getName();
            // A later stage of a CompletableFuture is submitted by whichever thread completes the one before it.
            return name.startsWith(FUTURE)
                    ? name.startsWith(FUTURE + "$Async")
                    : name.startsWith("java.util.concurrent.")
                            || name.startsWith("org.apache.skywalking.")
                            || name.startsWith("io.opentelemetry.");
        }
    };

    /** As {@link #NAMES}, but empty for a class that is a wrapper or hides code. */
    private static final ClassValue<String> PLAIN_NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            boolean plain =
                    !HIDES_CODE.get(type) && !PoolFuture.class.isAssignableFrom(type) && !TaskWrappers.canUnwrap(type);
            return plain ? NAMES.get(type) : "";
        }
    };

    private static final ClassValue<Boolean> PASSES_TASKS_ON = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Executor.class.isAssignableFrom(type)
                    || LIBRARIES.stream().anyMatch(type.getName()::startsWith)
                    || (type.getPackageName().equals(TaskNames.class.getPackageName())
                            && Objects.equals(type.getProtectionDomain(), TaskNames.class.getProtectionDomain()));
        }
    };

    static {
        // Initialize the classes behind these now. On a submitter with little stack that could fail permanently.
        PLAIN_NAMES.get(TaskNames.class);
        STACK.walk(TaskNames::submitter);
    }

    volatile @Nullable Function<Object, @Nullable String> namer;

    /** Set while the pool has caps. */
    volatile boolean needsEveryName;

    // Only a budget, so races on these are harmless.
    private long windowStart = System.nanoTime();
    private int walks;

    /** Whether tasks come so fast that one reading of the clock for each would cost too much. */
    private final BooleanSupplier atFullSpeed;

    TaskNames(BooleanSupplier atFullSpeed) {
        this.atFullSpeed = atFullSpeed;
    }

    /** The class itself, or for a lambda, an anonymous class or a generated subclass, the class that it comes from. */
    static String simpleName(String className) {
        String name = className.substring(className.lastIndexOf('.') + 1);
        int generated = name.indexOf("$$", 1);
        String simple = name;
        for (String part : (generated < 0 ? name : name.substring(0, generated)).split("\\$", -1)) {
            String declared = part.replaceFirst("^\\d+", "");
            simple = declared.isEmpty() ? simple : declared;
        }
        return simple;
    }

    /** The name of a queued or running item. */
    static String of(Object item) {
        return ofSource(sourceOf(item));
    }

    /** The item's name, or the class that gives it. This looks nothing up. */
    static Object sourceOf(Object item) {
        Object task = item;
        if (item instanceof TaskWithContext withContext) {
            if (withContext.name != null) {
                return withContext.name;
            }
            task = withContext.task;
        }
        if (task instanceof PoolFuture<?> future) {
            return future.name;
        }
        return task instanceof NamedTask<?> named ? named.name : task.getClass();
    }

    static String ofSource(Object source) {
        return source instanceof String name ? name : NAMES.get((Class<?>) source);
    }

    /**
     * The name to keep with a task that is being submitted; null if {@link #of} finds it in the task.
     *
     * @param mayBeWrapped whether an agent or TTL is in use
     */
    @Nullable
    String toKeep(Runnable task, boolean mayBeWrapped) {
        if (task instanceof PoolFuture || task instanceof NamedTask) {
            return null;
        }
        boolean classGivesName = mayBeWrapped
                ? !PLAIN_NAMES.get(task.getClass()).isEmpty()
                : !(task instanceof ForkJoinTask || task instanceof FutureTask) || skipsWalks();
        if (classGivesName) {
            return givenName(task);
        }
        String name = find(task);
        return name.equals(of(task)) ? null : name;
    }

    /** The name of a {@code Runnable} or {@code Callable} that this thread is submitting. */
    String find(Object submitted) {
        String plainName = PLAIN_NAMES.get(submitted.getClass());
        if (!plainName.isEmpty()) {
            return Objects.requireNonNullElse(givenName(submitted), plainName);
        }
        Object task = submitted;
        while (!(task instanceof NamedTask || task instanceof PoolFuture)) {
            Object inner = TaskWrappers.unwrapOnce(task);
            if (inner == task) {
                String name = givenOrSubmittersName(task);
                return name != null ? name : NAMES.get(task.getClass());
            }
            task = inner;
        }
        return of(task);
    }

    /** Null if the task has the name of its class. */
    private @Nullable String givenOrSubmittersName(Object task) {
        String given = givenName(task);
        if (given != null) {
            return given;
        }
        if (!HIDES_CODE.get(task.getClass()) || !mayWalk()) {
            return null;
        }
        Class<?> submitter = STACK.walk(TaskNames::submitter).orElse(null);
        return submitter == null ? null : NAMES.get(submitter);
    }

    private @Nullable String givenName(Object task) {
        Function<Object, @Nullable String> framework = namer;
        return framework == null ? null : framework.apply(task);
    }

    private boolean skipsWalks() {
        return walks >= WALKS_PER_WINDOW && !needsEveryName && atFullSpeed.getAsBoolean();
    }

    private boolean mayWalk() {
        if (walks >= WALKS_PER_WINDOW && !needsEveryName) {
            long now = System.nanoTime();
            if (now - windowStart < WINDOW_NANOS) {
                return false;
            }
            windowStart = now;
            walks = 0;
        }
        walks = Math.min(walks + 1, WALKS_PER_WINDOW);
        return true;
    }

    private static Optional<Class<?>> submitter(Stream<StackFrame> stack) {
        return stack.limit(MAX_FRAMES)
                .<Class<?>>map(StackFrame::getDeclaringClass)
                .filter(type -> !PASSES_TASKS_ON.get(type))
                .findFirst();
    }
}
