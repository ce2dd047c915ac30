package io.dynamicpool.dev.soak;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.springframework.boot.convert.DurationStyle;

/**
 * One version of the document, which follows from its number alone. Every tenth is bad.
 *
 * @param pools the keys of each pool, with their values as an instance shows them
 */
record Edition(int number, Map<String, Map<String, Object>> pools) {

    /** Its value is {@link #FIRST_MARK} plus the number, so that an instance shows which edition is in force. */
    private static final String MARK = "submit-time-out";

    private static final int FIRST_MARK = 1_000;
    private static final String WEB = "web:server";
    private static final List<String> POLICIES =
            List.of("AbortPolicy", "CallerRunsPolicy", "SyncPutQueuePolicy", "RunsOldestTaskPolicy");
    private static final List<String> SLIPS = List.of(
            "{thread-pool-id: slip, core-pool-size: 9, maximum-pool-size: 3}",
            "{thread-pool-id: slip, queue-capcity: 5}",
            "{thread-pool-id: slip, rejected-handler: CallerRunPolicy}",
            "{thread-pool-id: standard}",
            "{thread-pool-id: slip, core-pool-size: 1");

    static Edition of(int number) {
        SplittableRandom random = new SplittableRandom(number);
        Map<String, Map<String, Object>> pools = new LinkedHashMap<>();
        for (String kind : List.of("standard", "ordered", "priority", "scheduled")) {
            Map<String, Object> keys = sizes(random);
            keys.put("kind", kind);
            keys.put("queue-capacity", 1 + random.nextInt(300));
            keys.put("keep-alive-time", random.nextBoolean() ? "0" : "200ms");
            keys.put("rejected-handler", POLICIES.get(random.nextInt(POLICIES.size())));
            keys.put("execute-time-out", "300ms");
            keys.put("queue-time-out", "200ms");
            if (kind.equals("standard")) {
                keys.put(MARK, (FIRST_MARK + number) + "ms");
                keys.put("grow-first", random.nextBoolean());
                keys.put("queue-capacity", random.nextInt(4) == 0 ? 0 : 1 + random.nextInt(300));
            }
            if (kind.equals("standard") || kind.equals("priority")) {
                keys.put("max-wait", random.nextBoolean() ? "0" : "150ms");
                keys.put(
                        "tasks",
                        "[{name: %s, max-running: %d, max-queued: %d}]"
                                .formatted(Load.CAPPED, 1 + random.nextInt(3), 1 + random.nextInt(50)));
            }
            pools.put(kind, keys);
        }
        pools.put(WEB, sizes(random));
        return new Edition(number, pools);
    }

    private static Map<String, Object> sizes(SplittableRandom random) {
        int core = 1 + random.nextInt(8);
        return new LinkedHashMap<>(Map.of("core-pool-size", core, "maximum-pool-size", core + random.nextInt(9)));
    }

    /** The number of the edition that an instance's state shows. */
    static int inForce(Map<String, String> state) {
        return (int) DurationStyle.detectAndParse(state.getOrDefault("standard." + MARK, ""))
                        .toMillis()
                - FIRST_MARK;
    }

    static boolean isBad(int number) {
        return number % 10 == 9;
    }

    boolean isShownBy(Map<String, String> state) {
        return inForce(state) == number
                && pools.entrySet().stream()
                        .allMatch(pool -> pool.getValue().entrySet().stream()
                                .filter(key -> !key.getKey().equals(MARK))
                                .allMatch(key -> key.getValue()
                                        .toString()
                                        .equals(state.get(pool.getKey() + "." + key.getKey()))));
    }

    String text(String webhook) {
        String entries = pools.keySet().stream()
                .filter(id -> !id.equals(WEB))
                .map(id -> "    - {thread-pool-id: " + id + ", " + keys(id) + "}\n")
                .collect(Collectors.joining());
        return """
                spring.dynamic.thread-pool:
                  check-state-interval: 1s
                  default-executor: {notify.interval: 5s}
                  notify-platforms: [{platform: WEBHOOK, url: '%1$s'}, {platform: DING, url: '%1$s'}]
                  web: {%2$s}
                  executors:
                    - {thread-pool-id: tuned, auto-tune: {mode: apply, max-threads: 16}}
                """.formatted(webhook, keys(WEB))
                + entries
                + (isBad(number) ? "    - " + SLIPS.get(number / 10 % SLIPS.size()) + "\n" : "");
    }

    private String keys(String id) {
        return pools.getOrDefault(id, Map.of()).entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", "));
    }
}
