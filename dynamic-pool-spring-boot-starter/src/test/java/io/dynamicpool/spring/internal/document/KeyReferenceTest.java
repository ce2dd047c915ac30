package io.dynamicpool.spring.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import io.dynamicpool.core.settings.PoolSettings;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import java.beans.PropertyDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.json.JsonParserFactory;

/** Holds the manual and the IDE's metadata to the keys that are read. */
class KeyReferenceTest {

    private static final String PREFIX = DynamicThreadPoolProperties.PREFIX + ".";
    private static final List<String> POOL_KEYS =
            Setting.ALL.stream().map(Setting::key).toList();
    private static final List<String> OUR_TOP_KEYS = DocumentReader.TOP_KEYS.stream()
            .filter(key -> key.equals("web") || !Spellings.WEB.contains(key))
            .filter(key -> !Spellings.WITHOUT_EFFECT.contains(key))
            .toList();

    private static String manual(String file, String heading) throws IOException {
        String page = Files.readString(Path.of("..", "docs", file));
        return page.substring(page.indexOf("## " + heading)).split("\n#", -1)[0];
    }

    /** From the first column of a section's tables to the second. */
    private static Map<String, String> table(String folder, String heading) throws IOException {
        return Pattern.compile("(?m)^\\| `([^`]+)` \\|([^|]*)\\|")
                .matcher(manual(folder + "configuration.md", heading))
                .results()
                .collect(Collectors.toMap(
                        row -> row.group(1), row -> row.group(2).strip()));
    }

    private static Map<String, Map<?, ?>> metadata() throws IOException {
        String json = Files.readString(IdeMetadataTest.JSON);
        Map<String, Map<?, ?>> byKey = new HashMap<>();
        for (Object item :
                (List<?>) JsonParserFactory.getJsonParser().parseMap(json).get("properties")) {
            Map<?, ?> property = (Map<?, ?>) item;
            String name = property.get("name").toString();
            if (name.startsWith(PREFIX)) {
                byKey.put(name.substring(PREFIX.length()), property);
            }
        }
        return byKey;
    }

    @ParameterizedTest
    @CsvSource({"'', Pool keys, Top-level keys, Keys of hippo4j", "zh/, 线程池配置项, 顶层配置项, hippo4j 的配置项"})
    void theManualHasEveryKeyAndNoOther(String folder, String poolKeys, String topKeys, String hippo4jKeys)
            throws IOException {
        assertThat(table(folder, poolKeys).keySet())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(POOL_KEYS.stream(), Stream.of("thread-pool-id", "nodes"))
                                .toList());
        assertThat(table(folder, topKeys).keySet()).containsExactlyInAnyOrderElementsOf(OUR_TOP_KEYS);
        Stream.of(
                        Spellings.TOP.keySet(),
                        Spellings.POOL.keySet(),
                        Spellings.PLATFORM.keySet(),
                        Spellings.WEB,
                        Spellings.WITHOUT_EFFECT,
                        Spellings.COLLECT_TYPES_WITHOUT_EFFECT)
                .flatMap(Collection::stream)
                .forEach(key -> assertThat(key)
                        .satisfies(any -> assertThat(manual(folder + "migration.md", hippo4jKeys))
                                .contains("`" + key + "`")));
    }

    @Test
    void theMetadataDescribesEveryKeyAndNoOther() throws IOException {
        Map<String, Map<?, ?>> metadata = metadata();

        assertThat(metadata.values()).allMatch(property -> property.containsKey("description"));
        assertThat(metadata.keySet().stream()
                        .map(key -> key.replaceFirst("^(default-executor|web|nacos|apollo|server)\\..*", "$1"))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(OUR_TOP_KEYS);
        assertThat(metadata.keySet().stream().filter(key -> key.startsWith("default-executor.")))
                .containsExactlyInAnyOrderElementsOf(
                        POOL_KEYS.stream().map(key -> "default-executor." + key).toList());
        assertThat(Arrays.stream(BeanUtils.getPropertyDescriptors(IdeEntries.Platform.class))
                        .map(PropertyDescriptor::getName))
                .containsAll(Key.in(Key.Place.CHANNEL));
    }

    @ParameterizedTest
    @CsvSource({"'', Pool keys", "zh/, 线程池配置项"})
    void theDefaultsInTheManualAndTheMetadataAreThoseOfAPool(String folder, String poolKeys) throws IOException {
        StatedSettings defaults = PoolSettings.of("any", StatedSettings.NONE).values();
        Reading reading = new Reading();
        Map<String, String> manual = table(folder, poolKeys);
        Map<String, Map<?, ?>> metadata = metadata();

        for (Setting<?> key : Setting.ALL) {
            Object shown = metadata.get("default-executor." + key).get("defaultValue");
            if (shown != null) {
                for (String text : List.of(shown.toString(), manual.get(key.key()))) {
                    assertThat(reading.reader.readPoolKeys("any", Map.of(key.key(), text)))
                            .isEqualTo(defaults.only(List.of(key)));
                }
            }
        }
    }
}
