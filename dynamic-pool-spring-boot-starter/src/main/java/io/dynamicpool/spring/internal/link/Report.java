package io.dynamicpool.spring.internal.link;

import io.dynamicpool.core.alarm.Notice;
import io.dynamicpool.core.internal.history.RecentTasks;
import io.dynamicpool.core.internal.stats.Timings;
import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.document.EntryName;
import io.dynamicpool.spring.internal.endpoint.PoolState;
import io.dynamicpool.spring.internal.refresh.SourceStatus;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an instance tells the server, as gzipped JSON. Instances and servers of different releases meet, so a member may
 * be added, but never removed or given another meaning. The constructors refuse what is past the limits, since the
 * server trusts no instance.
 *
 * @param number rises with each report of an instance
 * @param stopping whether this is its last report
 * @param omittedPools how many pools are left out, because there are more than {@link #MOST_POOLS}
 * @param notices the notices that it holds until the server says who sends them
 * @param details the answers to {@link Reply#questions}
 */
public record Report(
        Identity instance,
        long number,
        boolean stopping,
        @Nullable Source source,
        List<Pool> pools,
        int omittedPools,
        List<Alarm> alarms,
        List<Offer> notices,
        @Nullable TrialState trial,
        List<Detail> details) {
    public static final String PATH = "/link/report";
    public static final int MOST_GZIPPED_BYTES = 1 << 20;
    public static final int MOST_BYTES = 4 << 20;
    public static final int MOST_POOLS = 500;
    public static final int MOST_ALARMS = 200;
    public static final int MOST_TASKS = 10;
    public static final int MOST_FAULTS = 20;
    public static final int MOST_LABELS = 32;
    public static final int MOST_DETAILS = 4;

    /** No pool comes near it, and the sums of a fleet cannot overflow. */
    private static final double LARGEST_NUMBER = 1e14;

    private static final Pattern WORD = Pattern.compile("[\\w.-]{1,64}");

    public Report {
        Objects.requireNonNull(instance);
        pools = bounded(pools, MOST_POOLS);
        alarms = bounded(alarms, MOST_ALARMS);
        notices = bounded(notices, MOST_ALARMS);
        details = bounded(details, MOST_DETAILS);
        require(pools.stream().map(Pool::id).distinct().count() == pools.size());
    }

    /** The same report without what is only needed when it arrives. */
    public Report withoutDetails() {
        return new Report(instance, number, stopping, source, pools, omittedPools, alarms, notices, trial, List.of());
    }

    /**
     * Which instance this is.
     *
     * @param id differs for each start
     */
    public record Identity(String id, String address, String host, String profile, Map<String, String> labels) {
        public Identity {
            words(id);
            require(id.chars().anyMatch(Character::isLetterOrDigit));
            lines(address, host, profile);
            require(labels.size() <= MOST_LABELS);
            labels.forEach(Report::lines);
        }
    }

    /** One line of text in both languages. */
    public record Words(String en, String zh) {
        public Words {
            lines(en, zh);
        }

        public static Words of(Message message) {
            return new Words(Text.of(message.text(Locale.ENGLISH)), Text.of(message.text(Locale.CHINESE)));
        }

        public String in(Locale language) {
            return language.getLanguage().equals(Locale.CHINESE.getLanguage()) ? zh : en;
        }
    }

    /**
     * The state of its source.
     *
     * @param revision as {@link SourceStatus#revision}
     * @param refused why the source's latest document is not in force
     */
    public record Source(
            Words name,
            long revision,
            boolean onLastGoodCopy,
            @Nullable Words outage,
            List<Words> refused) {
        public Source {
            Objects.requireNonNull(name);
            refused = bounded(refused, MOST_FAULTS);
        }
    }

    /** The members that {@link PoolState} has too mean the same here. */
    public record Pool(
            String id,
            EntryName entry,
            String kind,
            String status,
            List<String> firing,
            List<String> overridden,
            Map<String, Number> now,
            @Nullable Interval interval,
            List<Task> tasks,
            @Nullable Suggestion advice) {
        public Pool {
            lines(id, kind);
            words(status, entry.heading());
            require(entry.keys().size() <= 2 && now.size() <= 32);
            entry.keys().forEach(Report::lines);
            bounded(firing, 32).forEach(Report::words);
            bounded(overridden, 64).forEach(Report::words);
            now.keySet().forEach(Report::words);
            now.values().forEach(value -> require(Math.abs(value.doubleValue()) <= LARGEST_NUMBER));
            tasks = bounded(tasks, MOST_TASKS);
        }
    }

    /**
     * What a pool did in its latest samples. It is repeated until there is a newer sample.
     *
     * @param number tells a repeated interval from a new one
     * @param counts the tasks that were submitted, completed, failed and rejected, as far as the pool counts them
     */
    public record Interval(
            long number, double seconds, Map<String, Long> counts, Timings.Counts waits, Timings.Counts runs) {
        public Interval {
            require(seconds >= 0.001 && counts.size() <= 16 && !waits.coarse() && !runs.coarse());
            counts.keySet().forEach(Report::words);
            counts.values().forEach(Report::amounts);
        }
    }

    /** The tasks of one name; see {@link RecentTasks}. */
    public record Task(
            String name,
            long running,
            long waiting,
            double completed,
            double failed,
            double rejected,
            double threads,
            Timings.Counts waits,
            Timings.Counts runs) {
        public Task {
            lines(name);
            amounts((double) running, (double) waiting, completed, failed, rejected, threads);
            require((waits.coarse() || waits.counts().isEmpty())
                    && (runs.coarse() || runs.counts().isEmpty()));
        }
    }

    /** The verdict and the values of a pool's advice. */
    public record Suggestion(String verdict, Map<String, String> values) {
        public Suggestion {
            words(verdict);
            require(values.size() <= 16);
            values.forEach(Report::lines);
        }
    }

    /**
     * An alarm that is firing.
     *
     * @param subject as in its {@link Offer}; null if it has led to no notice for people
     */
    public record Alarm(
            @Nullable String pool,
            String kind,
            Words summary,
            long sinceMillis,
            @Nullable UUID subject) {
        public Alarm {
            lines(Objects.toString(pool, ""));
            words(kind);
            Objects.requireNonNull(summary);
        }
    }

    /**
     * A notice that waits to be sent.
     *
     * @param subject the same for notices that can stand for each other: their pool, kind and destinations
     * @param content differs for each edit; empty for other notices
     * @param waitedMillis since it was first offered
     * @param repeatMillis its {@code notify.interval}
     */
    public record Offer(
            long number,
            @Nullable String pool,
            String kind,
            Notice.State state,
            UUID subject,
            String content,
            long waitedMillis,
            long repeatMillis) {
        public Offer {
            lines(Objects.toString(pool, ""));
            words(kind);
            Objects.requireNonNull(state);
            Objects.requireNonNull(subject);
            require(content.matches("[0-9a-f-]{0,36}"));
        }
    }

    /**
     * What became of a {@link Reply.Trial}.
     *
     * @param pools those that run on its values
     * @param faults why none does, or no longer
     */
    public record TrialState(String id, List<String> pools, List<Words> faults) {
        public TrialState {
            words(id);
            bounded(pools, MOST_POOLS).forEach(Report::lines);
            faults = bounded(faults, MOST_FAULTS);
        }
    }

    /**
     * The answer to a question.
     *
     * @param json the endpoint's answer about the pool
     */
    public record Detail(Reply.Question question, String json) {
        public Detail {
            lines(question.pool(), question.language());
            Objects.requireNonNull(json);
        }
    }

    private static <T> List<T> bounded(List<T> items, int most) {
        require(items.size() <= most);
        return List.copyOf(items);
    }

    private static void words(String... texts) {
        for (String text : texts) {
            require(WORD.matcher(text).matches());
        }
    }

    private static void lines(String... texts) {
        for (String text : texts) {
            // Text.of keeps 1,000 characters, and writes each as up to six.
            require(text.length() <= 6_003 && Text.isOneLine(text));
        }
    }

    private static void amounts(double... values) {
        for (double value : values) {
            require(value >= 0 && value <= LARGEST_NUMBER);
        }
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("A report has a value that is malformed or past its limit");
        }
    }
}
