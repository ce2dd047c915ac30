package io.dynamicpool.core.testing;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.dynamicpool.core.internal.LockWait;
import io.dynamicpool.core.internal.StackSpace;
import io.dynamicpool.core.internal.queue.Waiter;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/** Lincheck's model checker, set up for this library. */
public final class Interleavings {

    private Interleavings() {}

    public static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                // The first run instruments the classes, which on a loaded machine takes longer than the default
                // allows.
                .invocationTimeout$lincheck(60_000)
                .addGuarantee(
                        forClasses(StackSpace.class.getName()).allMethods().ignore())
                // Only a delay, on a clock that Lincheck stops.
                .addGuarantee(
                        forClasses(LockWait.class.getName()).methods("spin").ignore())
                // Elsewhere Lincheck lets every park return for no reason, which would hide a lost wake-up.
                .addGuarantee(forClasses(Waiter.class.getName()).methods("park").mute$lincheck());
    }

    /**
     * Explores interleavings, and fails if a thread hangs or the subject's {@code validate} method throws.
     *
     * @param scenarios each names the subject's methods, as in {@code "setUp: first second | inAnotherThread"}
     */
    public static void check(Class<?> subject, int interleavings, String... scenarios) {
        ModelCheckingOptions options = options()
                .iterations(0)
                .invocationsPerIteration(Integer.getInteger("interleavings", interleavings))
                .minimizeFailedScenario(false)
                .verifier(EpsilonVerifier.class);
        for (String scenario : scenarios) {
            List<List<Actor>> parts = Stream.of(scenario.split("[:|]", -1))
                    .map(calls -> Stream.of(calls.strip().split(" ", -1))
                            .map(name -> actor(subject, name))
                            .toList())
                    .toList();
            options.addCustomScenario(new ExecutionScenario(
                    parts.get(0), parts.subList(1, parts.size()), List.of(), actor(subject, "validate")));
        }
        options.check(subject);
    }

    private static Actor actor(Class<?> subject, String name) {
        try {
            return new Actor(subject.getMethod(name), List.of());
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(name, e);
        }
    }
}
