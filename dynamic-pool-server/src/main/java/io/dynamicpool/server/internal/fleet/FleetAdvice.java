package io.dynamicpool.server.internal.fleet;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.tuning.Verdict;
import io.dynamicpool.spring.internal.endpoint.Names;
import io.dynamicpool.spring.internal.link.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One piece of advice for all instances, from the advice that each gives itself. One document serves them all, so it
 * shrinks a pool only if every instance says so, and grows it only if none says that more threads would not help.
 *
 * @param suggested one instance's suggestion as a whole, since its values belong together
 * @param instance whose suggestion that is
 */
public record FleetAdvice(
        String verdict,
        String sentence,
        Map<String, String> suggested,
        @Nullable String instance) {
    private static final List<Verdict> THREADS_DO_NOT_HELP =
            List.of(Verdict.STALLED, Verdict.DOWNSTREAM, Verdict.CPU_BOUND);
    private static final Map<String, Verdict> VERDICTS =
            Stream.of(Verdict.values()).collect(Collectors.toUnmodifiableMap(Names::value, verdict -> verdict));
    private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

    private record Opinion(String instance, Verdict verdict, Map<String, String> values, long size) {
        Opinion(String instance, Verdict verdict, Map<String, String> values) {
            this(
                    instance,
                    verdict,
                    values,
                    number(values, Setting.CORE_POOL_SIZE) + number(values, Setting.MAXIMUM_POOL_SIZE));
        }

        private static long number(Map<String, String> values, Setting<?> setting) {
            String text = values.get(setting.key());
            return text != null && NUMBER.matcher(text).matches() ? Long.parseLong(text) : 0;
        }
    }

    public static Optional<FleetAdvice> of(FleetPool pool, Locale language) {
        List<Opinion> all =
                pool.members().stream().flatMap(FleetAdvice::opinion).toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        Map<Verdict, List<Opinion>> by = new EnumMap<>(Verdict.class);
        all.stream()
                .sorted(Comparator.comparingLong(Opinion::size).thenComparing(Opinion::instance))
                .forEach(opinion -> by.computeIfAbsent(opinion.verdict, _ -> new ArrayList<>())
                        .add(opinion));
        Verdict verdict = verdict(by, all.size());
        List<Opinion> agreeing = by.getOrDefault(verdict, List.of());
        Optional<Opinion> chosen = switch (verdict) {
            case TOO_SMALL, STARVED -> Optional.of(agreeing.get(agreeing.size() / 2));
            case TOO_LARGE -> Optional.of(agreeing.getLast());
            default -> Optional.empty();
        };
        List<Message> counts = by.entrySet().stream()
                .map(each -> Message.of(
                        "fleet.advice-count",
                        each.getKey().message(),
                        each.getValue().size()))
                .toList();
        return Optional.of(new FleetAdvice(
                Names.value(verdict), Message.of("fleet.advice", counts).text(language),
                chosen.map(Opinion::values).orElse(Map.of()),
                        chosen.map(Opinion::instance).orElse(null)));
    }

    /** One instance in many is an outlier, and a quarter of them is the fleet's problem. */
    private static Verdict verdict(Map<Verdict, List<Opinion>> by, int instances) {
        Predicate<Verdict> isCommon =
                verdict -> by.getOrDefault(verdict, List.of()).size() * 4 >= instances;
        Optional<Verdict> growth =
                Stream.of(Verdict.STARVED, Verdict.TOO_SMALL).filter(isCommon).findFirst();
        Optional<Verdict> obstacle = THREADS_DO_NOT_HELP.stream()
                .filter(growth.isPresent() ? by::containsKey : isCommon)
                .findFirst();
        if (obstacle.isPresent() || growth.isPresent()) {
            return obstacle.or(() -> growth).orElseThrow();
        }
        if (by.keySet().equals(Set.of(Verdict.TOO_LARGE))) {
            return Verdict.TOO_LARGE;
        }
        return by.containsKey(Verdict.ABOUT_RIGHT) ? Verdict.ABOUT_RIGHT : Verdict.TOO_LITTLE_DATA;
    }

    private static Stream<Opinion> opinion(FleetPool.Member member) {
        Report.Suggestion advice = member.pool().advice();
        return advice == null
                ? Stream.empty()
                : Stream.ofNullable(VERDICTS.get(advice.verdict()))
                        .map(verdict -> new Opinion(member.instance().id(), verdict, advice.values()));
    }
}
