package io.dynamicpool.server.internal.change;

import io.dynamicpool.server.internal.fleet.Tally;
import io.dynamicpool.server.internal.store.Change;
import io.dynamicpool.spring.internal.endpoint.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;

/**
 * Compares one pool on a trial's instances with the same pool on the others, over rounds of one report interval.
 *
 * <p>Three rules keep false alarms rare. Whatever the trial's instances did worse before the trial is expected of them.
 * The worst rounds are left out, because one pause or burst hits single instances whatever their settings. And a
 * figure is worse only if it is more than twice what is expected, by a margin that matters and that chance does not explain.
 */
final class Comparison {
    private static final int LEAST_ROUNDS_LEFT_OUT = 3;
    private static final int LEAST_TASKS = 50;

    private final String pool;
    private final Round before;
    private final List<Round> rounds = new ArrayList<>();

    record Round(Tally trial, Tally others) {
        Round plus(Round other) {
            return new Round(trial.plus(other.trial), others.plus(other.others));
        }
    }

    @RequiredArgsConstructor
    enum Figure {
        /** A share of the tasks. */
        REJECTED(0.005),
        FAILED(0.005),
        /** The mean, in milliseconds. */
        WAIT(20);

        private final double margin;

        double amount(Tally tally) {
            return switch (this) {
                case REJECTED -> tally.rejected();
                case FAILED -> tally.failed();
                case WAIT -> tally.waitMillis();
            };
        }

        double tasks(Tally tally) {
            return switch (this) {
                case REJECTED -> tally.tasks();
                case FAILED -> tally.completed();
                case WAIT -> tally.waits();
            };
        }

        double of(Tally tally) {
            return tasks(tally) < 1 ? 0 : amount(tally) / tasks(tally);
        }
    }

    Comparison(String pool, Round before) {
        this.pool = pool;
        this.before = before;
    }

    void add(Round round) {
        rounds.add(round);
    }

    /** The figures shown are those of all rounds. */
    List<Change.Difference> differences() {
        Round all = sum(rounds.stream());
        return Stream.of(Figure.values())
                .map(figure -> new Change.Difference(
                        pool, Names.value(figure), figure.of(all.trial), figure.of(all.others), isWorse(figure)))
                .toList();
    }

    private boolean isWorse(Figure figure) {
        Round kept =
                withoutWorst(round -> figure.amount(round.trial) - figure.of(round.others) * figure.tasks(round.trial));
        if (figure.tasks(kept.trial) < LEAST_TASKS || figure.tasks(kept.others) < LEAST_TASKS) {
            return false;
        }
        double expected = figure.of(kept.others) + Math.max(0, figure.of(before.trial) - figure.of(before.others));
        if (figure == Figure.WAIT) {
            return figure.of(kept.trial) > 2 * expected + figure.margin;
        }
        // A share above a third cannot double, so there it is enough that half as many tasks succeed.
        double limit = Math.min(2 * expected, (1 + expected) / 2) + figure.margin;
        double expectedCount = expected * figure.tasks(kept.trial);
        return figure.of(kept.trial) > limit
                && figure.amount(kept.trial) > expectedCount + 4 * Math.sqrt(expectedCount) + 10;
    }

    /** Whether harm could have been seen: enough tasks are left even if the busiest rounds are those left out. */
    boolean hasEnoughTasks() {
        Round kept = withoutWorst(round -> round.trial.completed());
        return kept.trial.completed() >= LEAST_TASKS && kept.others.completed() >= LEAST_TASKS;
    }

    boolean isUnused() {
        Round all = sum(rounds.stream());
        return all.trial.tasks() + all.others.tasks() == 0;
    }

    /** A pool that completes nothing has no waits and no failures to compare. */
    boolean hasStalled() {
        Round kept = withoutWorst(round -> round.trial.completed());
        return kept.trial.tasks() >= LEAST_TASKS
                && kept.trial.completed() == 0
                && kept.others.completed() >= LEAST_TASKS;
    }

    private Round withoutWorst(ToDoubleFunction<Round> badness) {
        return sum(rounds.stream()
                .sorted(Comparator.comparingDouble(badness).reversed())
                .skip(Math.max(LEAST_ROUNDS_LEFT_OUT, rounds.size() / 10)));
    }

    private static Round sum(Stream<Round> some) {
        return some.reduce(new Round(Tally.ZERO, Tally.ZERO), Round::plus);
    }
}
