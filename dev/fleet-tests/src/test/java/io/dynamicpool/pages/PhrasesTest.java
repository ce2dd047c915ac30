package io.dynamicpool.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PhrasesTest {
    private static final Path SERVER = Path.of("../../dynamic-pool-server/src/main");
    private static final Path PAGES = SERVER.resolve("resources/io/dynamicpool/server/page");
    private static final Path CONSOLE = Path.of(
            "../../dynamic-pool-spring-boot-starter/src/main/resources/io/dynamicpool/spring/internal/endpoint/console/page");
    private static final String NAME = "(?m)^  '?([\\w.-]+)'?: \\[";

    private final String own = Files.readString(PAGES.resolve("words.js"));
    private final String ofConsole = Files.readString(CONSOLE.resolve("words.js"));

    PhrasesTest() throws IOException {}

    @Test
    void eachPhraseHasEnglishAndChineseWithTheSameBlanks() {
        var phrases = Pattern.compile(NAME + "'([^']+)', '([^']+)'],$")
                .matcher(own)
                .results()
                .toList();

        assertThat(phrases).isNotEmpty().hasSize((int)
                own.lines().filter(line -> line.startsWith("  ")).count());
        assertThat(phrases).allSatisfy(phrase -> {
            assertThat(phrase.group(2)).doesNotContainPattern("\\p{IsHan}");
            assertThat(phrase.group(3)).isNotEqualTo(phrase.group(2));
            assertThat(all("\\{(\\w+)}", phrase.group(3))).hasSameElementsAs(all("\\{(\\w+)}", phrase.group(2)));
        });
    }

    @Test
    void noPhraseReplacesAnotherByAccident() {
        assertThat(all(NAME, own)).doesNotHaveDuplicates();
        assertThat(all(NAME, own.substring(own.indexOf("const ADDED"))))
                .doesNotContainAnyElementsOf(all(NAME, ofConsole));
    }

    @Test
    void eachNameThatAPageUsesHasAPhrase() throws IOException {
        Set<String> used = new HashSet<>();
        try (Stream<Path> files = Files.list(PAGES)) {
            for (Path file : files.toList()) {
                used.addAll(all("\\b(?:t|heading)\\('([\\w.-]+)'[,)]", Files.readString(file)));
            }
        }

        assertThat(used).isNotEmpty().isSubsetOf(all(NAME, own + ofConsole));
    }

    @Test
    void eachActionOfTheAuditLogHasAPhrase() throws IOException {
        String log = Files.readString(SERVER.resolve("java/io/dynamicpool/server/internal/store/AuditLog.java"));
        List<String> actions =
                all("\\b([A-Z_]{4,})\\b", all("(?s)enum Action \\{(.*?)}", log).getFirst());

        assertThat(actions.stream()
                        .map(action ->
                                "action." + action.toLowerCase(Locale.ROOT).replace('_', '-')))
                .isNotEmpty()
                .isSubsetOf(all(NAME, own));
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
