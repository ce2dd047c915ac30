package io.dynamicpool.spring.internal.link;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a {@link Report}: what the instance should be doing now. A lost reply does no harm, as the
 * next one says it again. It is written as {@link Properties}, because an application may have no JSON parser.
 *
 * @param interval the time until the next report
 * @param groupsNotices whether the instance should offer its notices to the server before it sends them
 * @param decisions about offered notices; one that is not named has to wait
 */
public record Reply(
        Duration interval,
        boolean groupsNotices,
        List<Decision> decisions,
        @Nullable Trial trial,
        List<Question> questions) {

    /** What to do with an offered notice. One that is kept is offered again. */
    public enum Action {
        SEND,
        DROP,
        KEEP
    }

    /**
     * Whether to send an offered notice.
     *
     * @param others how many more instances the notice stands for, of which {@code addresses} names a few
     */
    public record Decision(long notice, Action action, int others, String addresses) {}

    /**
     * A document to try.
     *
     * @param lease how long its values hold if no further reply names it
     * @param document null once the instance has reported on it
     */
    public record Trial(String id, Duration lease, @Nullable String document) {}

    /** Somebody looks at this pool's page. */
    public record Question(String pool, boolean stacks, String language) {}

    public String write() throws IOException {
        Properties out = new Properties();
        BiConsumer<String, @Nullable Object> put = (key, value) -> {
            if (value != null) {
                out.setProperty(key, value.toString());
            }
        };
        put.accept("interval", interval);
        put.accept("groups-notices", groupsNotices);
        for (int i = 0; i < decisions.size(); i++) {
            put.accept("notice." + i, decisions.get(i).notice);
            put.accept("notice." + i + ".action", decisions.get(i).action);
            put.accept("notice." + i + ".others", decisions.get(i).others);
            put.accept("notice." + i + ".addresses", decisions.get(i).addresses);
        }
        if (trial != null) {
            put.accept("trial", trial.id);
            put.accept("trial.lease", trial.lease);
            put.accept("trial.document", trial.document);
        }
        for (int i = 0; i < questions.size(); i++) {
            put.accept("question." + i, questions.get(i).pool);
            put.accept("question." + i + ".stacks", questions.get(i).stacks);
            put.accept("question." + i + ".language", questions.get(i).language);
        }
        StringWriter text = new StringWriter();
        out.store(text, null);
        return text.toString();
    }

    /** Empty if the text is no reply. */
    public static Optional<Reply> read(String text) {
        Properties in = new Properties();
        UnaryOperator<String> get = key -> in.getProperty(key, "");
        try {
            in.load(new StringReader(text));
            return Optional.of(new Reply(
                    Duration.parse(get.apply("interval")),
                    Boolean.parseBoolean(get.apply("groups-notices")),
                    numbered(in, "notice.")
                            .map(key -> new Decision(
                                    Long.parseLong(get.apply(key)),
                                    Action.valueOf(get.apply(key + ".action")),
                                    Integer.parseInt(get.apply(key + ".others")),
                                    get.apply(key + ".addresses")))
                            .toList(),
                    in.containsKey("trial")
                            ? new Trial(
                                    get.apply("trial"),
                                    Duration.parse(get.apply("trial.lease")),
                                    in.getProperty("trial.document"))
                            : null,
                    numbered(in, "question.")
                            .limit(Report.MOST_DETAILS)
                            .map(key -> new Question(
                                    get.apply(key),
                                    Boolean.parseBoolean(get.apply(key + ".stacks")),
                                    get.apply(key + ".language")))
                            .toList()));
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Stream<String> numbered(Properties in, String prefix) {
        return Stream.iterate(0, i -> i + 1).map(i -> prefix + i).takeWhile(in::containsKey);
    }
}
