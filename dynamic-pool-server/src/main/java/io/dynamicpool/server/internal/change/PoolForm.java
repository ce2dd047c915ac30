package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.internal.registry.Nodes;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.settings.InvalidSettingsException;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.DocumentEditor;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.document.EntryName;
import io.dynamicpool.spring.internal.document.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.http.HttpStatus;

/**
 * A document after a form has set or removed some keys of one pool. Every other character stays as it was.
 *
 * @param stated what the pool's entry for all instances then states
 */
public record PoolForm(String text, Map<String, String> stated) {
    /**
     * Sets the values in the text. A blank one removes its key.
     *
     * @param entry where the pool's entry stands or would stand
     */
    public static PoolForm fill(String text, Format format, EntryName entry, Map<String, String> values) {
        DocumentReader reader = DocumentReader.withoutApplication();
        List<Fault> faults = reader.read(text, format).faults();
        if (!faults.isEmpty()) {
            throw refusal(faults);
        }
        String id = entry.poolId();
        Predicate<PoolEntry> isGeneral =
                each -> each.id().equalsIgnoreCase(id) && each.nodes().equals(Nodes.ALL);
        Map<String, String> given = new LinkedHashMap<>();
        List<Setting<?>> removed = new ArrayList<>();
        values.forEach((key, value) -> {
            // An unknown key stays among the values, where the reader refuses it.
            if (!value.isBlank() || !removed.addAll(reader.poolKeysAmong(List.of(key)))) {
                given.put(key, value);
            }
        });
        String edited = text;
        if (!given.isEmpty()) {
            try {
                edited = new DocumentEditor(reader, text.isBlank() ? emptyDocument(format) : text, format)
                        .textWith(entry, isGeneral, reader.readPoolKeys(id, given))
                        .orElseThrow(() -> Refusal.badRequest("fleet.form-cannot"));
            } catch (InvalidSettingsException e) {
                throw refusal(e.faults());
            }
        }
        for (Setting<?> key : removed) {
            edited = new DocumentEditor(reader, edited, format)
                    .textWithout(entry, isGeneral, key)
                    .orElseThrow(() -> Refusal.badRequest("fleet.form-cannot-remove", key.key()));
        }
        Map<String, String> stated = new LinkedHashMap<>();
        Document result = reader.read(edited, format);
        result.pools.entries().stream().filter(isGeneral).forEach(general -> {
            general.settings()
                    .keys()
                    .forEach(key -> stated.put(key.key(), general.settings().text(key)));
            stated.putAll(result.unverifiedValuesOf(general));
        });
        return new PoolForm(edited, stated);
    }

    private static String emptyDocument(Format format) {
        return switch (format) {
            case YAML -> DynamicThreadPoolProperties.PREFIX + ".discover: true\n";
            case JSON -> "{}\n";
            case PROPERTIES -> "";
        };
    }

    private static Refusal refusal(List<Fault> faults) {
        return new Refusal(
                HttpStatus.BAD_REQUEST, faults.stream().map(Fault::line).toList(), List.of());
    }
}
