package io.dynamicpool.spring.internal.document;

import static io.dynamicpool.spring.internal.document.Reading.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.settings.TaskCaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts, P stands for the prefix, and {@code «a→b»} for an a that is to become b. */
class DocumentEditorTest {
    private static final Pattern DIFFERENCE = Pattern.compile("(?s)«(.*?)→(.*?)»");
    private static final Node HERE = new Node(List.of("10.0.0.1"), 8080);
    private static final StatedSettings VALUES =
            StatedSettings.of(Setting.CORE_POOL_SIZE, 3).with(Setting.THREAD_NAME_PREFIX, "a: #");
    private static final String ENTRY = "P.executors:\n  - thread-pool-id: orders\n";

    private static Optional<DocumentEditor.Result> set(String text, Format format, String id) {
        return set(text, format, id, VALUES);
    }

    private static Optional<DocumentEditor.Result> set(String text, Format format, String id, StatedSettings values) {
        EntryName name = id.contains(":")
                ? EntryName.ofAdapted(id.substring(0, id.indexOf(':')), id.substring(id.indexOf(':') + 1))
                : EntryName.ofExecutor(id);
        return new DocumentEditor(new Reading().reader, expanded(text), format)
                .set(
                        name,
                        entry ->
                                entry.id().equalsIgnoreCase(id) && entry.nodes().matches(HERE),
                        values,
                        StatedSettings.NONE);
    }

    private static String expanded(String text) {
        return text.replaceAll("\\bP(?=[.:\"])", PREFIX);
    }

    static Stream<Arguments> texts() {
        return Stream.of(
                arguments(Format.YAML, "orders", """
                        # 订单 🙂
                        P:
                          executors:
                          - thread-pool-id: other
                            core-pool-size: 1
                          - threadPoolId: ${name:Orders}
                            corePoolSize: «'1'→3» # by day
                            notify:
                              interval: ${pause:5} # minutes«→
                            thread-name-prefix: "a: #"»

                          # The last one
                          - thread-pool-id: last
                        """),
                arguments(Format.YAML, "orders", """
                        P.executors:
                          - {thread-pool-id: orders, core-pool-size: 1}
                          - {thread-pool-id: orders, nodes: 10.0.0.2, core-pool-size: 1}
                          - {thread-pool-id: orders, nodes: 10.0.0.1, core-pool-size: «1→3, thread-name-prefix: "a: #"» }
                        """),
                arguments(Format.YAML, "orders", """
                        P.executors:
                          - &base {thread-pool-id: other, core-pool-size: 1}
                          - <<: *base
                            thread-pool-id: orders
                            thread-name-prefix:«→ "a: #"
                            core-pool-size: 3»
                        """),
                arguments(Format.YAML, "orders", """
                        P:
                          executors:
                            - thread-pool-id: other«→
                            - thread-pool-id: orders
                              core-pool-size: 3
                              thread-name-prefix: "a: #"»
                          language: zh
                        """),
                arguments(Format.YAML, "web:server", ENTRY.strip() + """
                        «→
                        P.web:
                          core-pool-size: 3
                          thread-name-prefix: "a: #"»"""),
                arguments(Format.YAML, "web:server", "P.tomcat: {core-pool-size: «1→3», thread-name-prefix: 'a: #'}"),
                arguments(Format.YAML, "kafka:b", """
                        P.adapter-executors:
                          - {mark: Kafka, thread-pool-key: a, core-pool-size: 1}
                          - {mark: Kafka, thread-pool-key: b, core-pool-size: «1→3», thread-name-prefix: 'a: #'}
                        """),
                arguments(Format.JSON, "orders", """
                        {"P": {"executors": [
                        \t{"thread-pool-id": "orders", "core-pool-size": «1→3, "thread-name-prefix": "a: #"»}
                        ]}}
                        """),
                arguments(Format.JSON, "orders", """
                        {"P.executors": [{"thread-pool-id": "other"}«→, \
                        {"thread-pool-id": "orders", "core-pool-size": 3, "thread-name-prefix": "a: #"}»]}
                        """),
                arguments(Format.PROPERTIES, "orders", """
                        P.executors[0].core-pool-size = «1→3»
                        # between
                        P.executors[1].thread-pool-id=other
                        P.executors[0].thread-pool-id=orders«→
                        P.executors[0].thread-name-prefix=a: #»
                        """),
                arguments(Format.PROPERTIES, "orders", """
                        P.executors[0].thread-pool-id=other«→
                        P.executors[1].thread-pool-id=orders
                        P.executors[1].core-pool-size=3
                        P.executors[1].thread-name-prefix=a: #»
                        """));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void changesOnlyThoseKeysAndTheListedChangesGiveTheSameText(Format format, String id, String marked) {
        assertChanges(format, id, marked, VALUES);
    }

    static Stream<Arguments> lists() {
        StatedSettings caps = StatedSettings.of(
                Setting.TASKS, TaskCaps.NONE.withMaxRunning("Shop.export", 2).withMaxQueued("b c", 0));
        StatedSettings muted = StatedSettings.of(Setting.NOTIFY_MUTED, "stall until 2030-01-01T00:00Z,activity");
        String first = "{name: Shop.export, max-running: 2}";
        String second = "{name: \"b c\", max-queued: 0}";
        String both = "[" + first + ", " + second + "]";
        String block = "\n    - name: old\n      max-running: 1";
        String next = "\n  - thread-pool-id: other\n";
        return Stream.of(
                arguments(Format.YAML, caps, ENTRY.strip() + "«→\n    tasks: " + both + "»" + next),
                arguments(Format.YAML, caps, ENTRY + "    tasks: «[{name: old, max-running: 1}]→" + both + "»" + next),
                arguments(
                        Format.YAML,
                        caps,
                        ENTRY + "    tasks:«" + block + "→\n    - " + first + "\n    - " + second + "»" + next),
                arguments(
                        Format.YAML,
                        StatedSettings.of(Setting.TASKS, TaskCaps.NONE),
                        ENTRY + "    tasks:«" + block + "→ []»" + next),
                arguments(
                        Format.YAML,
                        muted,
                        ENTRY
                                + "    notify:\n      muted:«\n        - STALL→ \"stall until 2030-01-01T00:00Z,activity\"»"
                                + next),
                arguments(
                        Format.YAML,
                        StatedSettings.of(Setting.NOTIFY_RECEIVES, "${db.password}"),
                        ENTRY + "    notify.receives: «a→\"\\\\${db.password}\"»" + next),
                arguments(Format.JSON, caps, """
                        {"P.executors": [{"thread-pool-id": "orders", "tasks": [«→\
                        {"name": "Shop.export", "max-running": 2}, {"name": "b c", "max-queued": 0}»]}]}
                        """),
                arguments(Format.PROPERTIES, caps, """
                        P.executors[0].thread-pool-id=orders
                        «P.executors[0].tasks[0].name=old
                        P.executors[0].tasks[0].max-running=1→P.executors[0].tasks=%s»
                        P.executors[1].thread-pool-id=other
                        """.formatted(both)));
    }

    @ParameterizedTest
    @MethodSource("lists")
    void replacesAListAndKeepsAnOverridesPlaceholderAsText(Format format, StatedSettings values, String marked) {
        assertChanges(format, "orders", marked, values);
    }

    private static void assertChanges(Format format, String id, String marked, StatedSettings values) {
        for (String lineBreak : List.of("\n", "\r\n")) {
            Matcher differences = DIFFERENCE.matcher(expanded(marked).replace("\n", lineBreak));
            String before = differences.replaceAll("$1");
            DocumentEditor.Result result = set(before, format, id, values).orElseThrow();

            String after = differences.replaceAll("$2");
            assertThat(result.document()).isEqualTo(after);
            assertThat(followed(result.changes(), before, lineBreak)).isEqualTo(after);
        }
    }

    static Stream<Arguments> removals() {
        Setting<?> core = Setting.CORE_POOL_SIZE;
        Setting<?> receives = Setting.NOTIFY_RECEIVES;
        String next = "\n  # The next\n  - {thread-pool-id: other, core-pool-size: &n 1}\n";
        String entry = ENTRY.strip();
        String property = "P.executors[0].thread-pool-id=orders\n";
        return Stream.of(
                arguments(Format.YAML, core, "# 🙂\n" + entry + "«\n    corePoolSize: 1 # by day→»" + next),
                arguments(Format.YAML, core, entry + "«\n    core-pool-size: 1→»"),
                arguments(Format.YAML, core, entry + next),
                arguments(Format.YAML, core, "P.executors:\n  - «core-pool-size: 1\n    →»thread-pool-id: orders"),
                arguments(
                        Format.YAML,
                        core,
                        "P.executors:\n  - «core-pool-size: 1→»\n    # Ours\n    thread-pool-id: orders"),
                arguments(
                        Format.YAML,
                        core,
                        "P.executors:" + next + "  - thread-pool-id: orders«\n    core-pool-size: *n→»"),
                arguments(Format.YAML, core, "P.executors: [{«core-pool-size: 1, →»thread-pool-id: orders}]"),
                arguments(
                        Format.YAML,
                        core,
                        "P.executors:\n  - {thread-pool-id: orders, nodes: 10.0.0.2, core-pool-size: 1}\n"
                                + "  - {thread-pool-id: orders«, core-pool-size: 1→»}"),
                arguments(
                        Format.YAML,
                        receives,
                        entry + "«\n    notify:\n      receives:\n      - a\n      - b→»" + next),
                arguments(
                        Format.YAML,
                        receives,
                        entry + "\n    notify:«\n      receives: |\n        a→»\n      # Ours\n      interval: 5"),
                arguments(
                        Format.YAML,
                        Setting.ALARM,
                        ENTRY + "    «alarm: true\n    →»notify: {interval: 5«, is-alarm: false→»}"),
                arguments(
                        Format.YAML,
                        Setting.TASKS,
                        entry + "«\n    tasks:\n    - name: a\n      max-running: 1→»" + next),
                arguments(Format.YAML, Setting.TASKS, entry + "«\n    tasks: []→»" + next),
                arguments(Format.YAML, core, "P.tomcat:«\n  core-pool-size: 1→»\nP.language: zh"),
                arguments(
                        Format.JSON,
                        core,
                        "{\"P.executors\": [{\n\t\"thread-pool-id\": \"orders\"«,\n\t\"core-pool-size\": 1→»\n}]}"),
                arguments(Format.JSON, core, "{\"P.tomcat\": {«\"core-pool-size\": 1→»}}"),
                arguments(Format.PROPERTIES, core, "«P.executors[0].corePoolSize = 1\n→»" + property),
                arguments(Format.PROPERTIES, core, "P.language=zh\n«P.tomcat.core-pool-size=1→»"),
                arguments(Format.PROPERTIES, receives, "«P.executors[0].notify.receives=a,\\\n  b\n→»" + property),
                arguments(
                        Format.PROPERTIES,
                        Setting.TASKS,
                        "«P.executors[0].tasks[0].name=a\n→»" + property
                                + "«P.executors[0].tasks[0].max-queued=1\n→»"));
    }

    @ParameterizedTest
    @MethodSource("removals")
    void removesAKeyAndNothingElse(Format format, Setting<?> key, String marked) {
        for (String lineBreak : List.of("\n", "\r\n")) {
            Matcher differences = DIFFERENCE.matcher(expanded(marked).replace("\n", lineBreak));

            assertThat(without(differences.replaceAll("$1"), format, key)).contains(differences.replaceAll("$2"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P.executors:\n  - &a {thread-pool-id: orders, core-pool-size: 1}\n  - {<<: *a, thread-pool-id: other}",
                "P.executors:\n  - &a {thread-pool-id: other, core-pool-size: 1}\n  - {<<: *a, thread-pool-id: orders}",
                ENTRY + "    core-pool-size: &n 1\n  - {thread-pool-id: other, core-pool-size: *n}"
            })
    void removesNoKeyThatAnotherPoolShares(String text) {
        assertThat(without(expanded(text), Format.YAML, Setting.CORE_POOL_SIZE)).isEmpty();
    }

    private static Optional<String> without(String text, Format format, Setting<?> key) {
        EntryName name =
                text.contains("tomcat") ? EntryName.ofAdapted(Document.WEB_MARK, "") : EntryName.ofExecutor("orders");
        DocumentReader reader = new Reading().reader;
        assertThat(reader.read(text, format).faults()).isEmpty();
        return new DocumentEditor(reader, text, format)
                .textWithout(
                        name,
                        entry -> entry.id().equals(name.poolId())
                                && entry.nodes().matches(HERE),
                        key);
    }

    /** Does what the console tells a reader to do. */
    private static String followed(List<DocumentEditor.Change> changes, String text, String lineBreak) {
        String[] lines = text.split(lineBreak, -1);
        List<Splice> splices = new ArrayList<>();
        for (DocumentEditor.Change change : changes) {
            int place = Stream.of(lines)
                            .limit(change.line() - 1)
                            .mapToInt(line -> line.length() + lineBreak.length())
                            .sum()
                    + Objects.requireNonNullElse(change.column(), lines[change.line() - 1].length());
            assertThat(text.substring(place)).startsWith(change.before());
            String added = (change.column() == null ? lineBreak : "") + change.after();
            splices.add(new Splice(place, place + change.before().length(), added));
        }
        return Splice.over(text, 0, text.length(), splices).replacement();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENTRY + "P.notify-platforms: [{platform: DING, token: hunter2}]",
                ENTRY + "datasource.pw: hunter2",
                ENTRY + "# token: hunter2",
                ENTRY + "# datasource.pw: hunter2",
                ENTRY + "#  - {platform: LARK, key: hunter2}",
                ENTRY + "# 0a1b2c3d-0a1b-hunter2",
                ENTRY + "---\nspring.config.activate.on-profile: other\nP.nacos.password: hunter2",
                "{P.executors: [{thread-pool-id: orders}], P.nacos.password: hunter2}"
            })
    void aDocumentThatMayHoldASecretGivesOnlyTheEntrysLines(String text) {
        DocumentEditor.Result result = set(text, Format.YAML, "orders").orElseThrow();

        assertThat(result.document()).isNull();
        assertThat(result.changes())
                .singleElement()
                .asString()
                .contains("core-pool-size: 3")
                .doesNotContain("hunter2");
    }

    @Test
    void aSecretIsFoundAtTheEndOfALongComment() {
        aDocumentThatMayHoldASecretGivesOnlyTheEntrysLines(ENTRY + "# " + "word ".repeat(100) + "token: hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENTRY + "    core-pool-size: 1 # password: hunter2",
                "P.executors:\n  - &a {thread-pool-id: orders}\n  - {<<: *a, thread-pool-id: other}",
                "P.executors:\n  - {thread-pool-id: a, core-pool-size: &n 1}\n  - {thread-pool-id: orders, core-pool-size: *n}",
                ENTRY + "    core-pool-size: 1\n"
                        + "  - thread-pool-id: other\n    core-pool-size: ${P.executors[0].core-pool-size}"
            })
    void offersNothingThatWouldShowASecretOrChangeAnotherPool(String text) {
        assertThat(set(text, Format.YAML, "orders")).isEmpty();
    }
}
