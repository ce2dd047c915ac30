package io.dynamicpool.server.internal.fleet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dynamicpool.server.internal.base.ServerSettings;
import io.dynamicpool.spring.internal.link.Reply;
import io.dynamicpool.spring.internal.link.Report;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import org.springframework.stereotype.Component;

/** What people want to see of single instances. An instance learns of a question in a reply, and answers in its next report. */
@Component
public final class Questions {
    private final Cache<Key, Map<Reply.Question, Long>> asked;
    private final Cache<Asked, String> answers;
    private final long lifeNanos;

    private record Key(String application, String instance) {}

    public record Asked(String application, String instance, Reply.Question question) {}

    Questions(ServerSettings settings) {
        Duration life = settings.reportInterval().multipliedBy(2).plusSeconds(2);
        lifeNanos = life.toNanos();
        asked = Caffeine.newBuilder().maximumSize(1000).expireAfterWrite(life).build();
        answers = Caffeine.newBuilder()
                .maximumWeight(16 << 20)
                .weigher((Asked _, String json) -> json.length() + 1000)
                .expireAfterWrite(life)
                .build();
    }

    /** Returns the latest answer, if the instance has given one lately. */
    public Optional<String> ask(Asked what) {
        asked.asMap().compute(new Key(what.application, what.instance), (_, before) -> {
            SequencedMap<Reply.Question, Long> latest =
                    before == null ? new LinkedHashMap<>() : new LinkedHashMap<>(before);
            latest.putLast(what.question, System.nanoTime());
            if (latest.size() > Report.MOST_DETAILS) {
                latest.pollFirstEntry();
            }
            return latest;
        });
        return Optional.ofNullable(answers.getIfPresent(what));
    }

    public List<Reply.Question> open(String application, String instance) {
        return Objects.requireNonNullElse(
                        asked.getIfPresent(new Key(application, instance)), Map.<Reply.Question, Long>of())
                .entrySet()
                .stream()
                .filter(question -> System.nanoTime() - question.getValue() < lifeNanos)
                .map(Map.Entry::getKey)
                .toList();
    }

    void answer(String application, String instance, Report.Detail detail) {
        if (open(application, instance).contains(detail.question())) {
            answers.put(new Asked(application, instance, detail.question()), detail.json());
        }
    }
}
