package io.dynamicpool.spring.internal.document;

import io.dynamicpool.spring.document.DynamicThreadPoolProperties;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Where a pool's entry stands in a document.
 *
 * @param heading the key under the prefix
 * @param keys those that name the pool in a list's entry; none for the web server, whose entry is in no list
 */
public record EntryName(String heading, Map<String, String> keys) {
    public static EntryName ofExecutor(String id) {
        return new EntryName(Key.EXECUTORS.key, Map.of(Key.ID.key, id));
    }

    public static EntryName ofAdapted(String mark, String key) {
        return mark.equals(Document.WEB_MARK)
                ? new EntryName(Key.WEB.key, Map.of())
                : new EntryName(
                        Key.ADAPTER_EXECUTORS.key, new TreeMap<>(Map.of(Key.MARK.key, mark, Key.POOL_KEY.key, key)));
    }

    /** Whether one of the two factory methods could have made it. */
    public boolean isValid() {
        return equals(ofExecutor(value(Key.ID)))
                || equals(ofAdapted(value(Key.MARK), value(Key.POOL_KEY)))
                || equals(ofAdapted(Document.WEB_MARK, ""));
    }

    /** The id that a document gives the entry. */
    public String poolId() {
        if (!isInList()) {
            return Document.adapterId(Document.WEB_MARK, Document.WEB_KEY);
        }
        return keys.containsKey(Key.ID.key) ? value(Key.ID) : Document.adapterId(value(Key.MARK), value(Key.POOL_KEY));
    }

    private String value(Key key) {
        return keys.getOrDefault(key.key, "");
    }

    public boolean isInList() {
        return !keys.isEmpty();
    }

    /** A whole entry with these values. */
    public Map<String, Object> entryWith(Map<String, Object> values) {
        Map<String, Object> entry = new LinkedHashMap<>(keys);
        entry.putAll(values);
        return entry;
    }

    String fullHeading() {
        return DynamicThreadPoolProperties.PREFIX + "." + heading;
    }

    /** Whether this key of a document is the heading, in any spelling. */
    boolean isHeading(String key) {
        return DocumentReader.ours(DocumentReader.property(key, "", 0))
                .map(rest -> Property.normalize(String.join("", rest.path())))
                .filter(name -> isInList() ? name.equals(Property.normalize(heading)) : Spellings.WEB.contains(name))
                .isPresent();
    }

    /** Whether an entry with these values, as they are typed, could be the pool's. */
    boolean mayBeAmong(List<String> values) {
        return keys.values().stream()
                .allMatch(name -> values.stream()
                        .anyMatch(value ->
                                value.contains("${") || Values.bare(value).equalsIgnoreCase(name)));
    }

    /** Whether a key within an entry spells this pool key. */
    static boolean spells(String typed, String key) {
        return match(typed, key).filter(match -> match.rest().path().isEmpty()).isPresent();
    }

    /** As {@link #spells}, or the key is that of an item in this pool key's list. */
    static boolean belongsTo(String typed, String key) {
        return match(typed, key).isPresent();
    }

    private static Optional<KnownKeys.Match> match(String typed, String key) {
        return PoolReader.SETTINGS
                .match(DocumentReader.property(typed, "", 0))
                .filter(match -> match.key().equals(key));
    }
}
