package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.registry.Nodes;
import io.dynamicpool.core.internal.registry.PoolEntry;
import io.dynamicpool.core.settings.Setting;
import io.dynamicpool.core.settings.StatedSettings;
import io.dynamicpool.core.settings.TaskCaps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Works out how a source's text has to change for one pool's entry to state some values. It writes nothing.
 *
 * <p>The editors of the formats only propose changes. Each proposal is read back as a document, and is taken only if
 * that differs from the present one in the wanted values alone. So an unusual text gives no result, never a wrong one.
 *
 * @param text a document that has no faults
 */
public record DocumentEditor(DocumentReader reader, String text, Format format) {
    private static final int MOST_PROPOSALS = 20;
    private static final Pattern COMMENT = Pattern.compile("[#!][^\\r\\n]*+");
    private static final Pattern SECRET =
            Pattern.compile("(?i)token|secret|passw|passphrase|pwd|credential|bearer|webhook"
                    + "|\\b(?:pw|pass|auth|sign|(?<!pool-)key)\\s?[:=]|(?:access|api|app|private).?key|://|密码|密钥|秘钥|令牌|口令"
                    + "|[a-z0-9+/]{20}|[0-9a-f]{8}-[0-9a-f]{4}-");
    private static final KnownKeys HARMLESS = new KnownKeys(
            Stream.concat(
                            Stream.of(
                                            Key.DEFAULT_EXECUTOR,
                                            Key.EXECUTORS,
                                            Key.ADAPTER_EXECUTORS,
                                            Key.CHECK_STATE_INTERVAL,
                                            Key.MONITOR_ENABLE,
                                            Key.COLLECT_TYPES,
                                            Key.COLLECT_INTERVAL,
                                            Key.INITIAL_DELAY,
                                            Key.LANGUAGE,
                                            Key.DISCOVER)
                                    .map(key -> key.key),
                            Spellings.WEB.stream())
                    .toList(),
            Spellings.TOP);

    /** Each proposal is a list of splices, which cover nothing outside the entry. */
    interface Proposals {
        Stream<List<Splice>> changing(Map<String, Object> values);

        Stream<List<Splice>> adding(Map<String, Object> values);

        Stream<List<Splice>> removing(Setting<?> key);
    }

    /**
     * A part of the text to replace.
     *
     * @param line where it starts, counted from 1
     * @param before empty if there is only text to add
     * @param column how many characters of that line stand before it; null if {@code after} goes below the line
     */
    public record Change(int line, @Nullable Integer column, String before, String after) {}

    /** The changes, and the whole text after them, which is null if it may hold a secret. */
    public record Result(List<Change> changes, @Nullable String document) {}

    /**
     * Empty if the text is too unusual, or if the lines may hold a secret.
     *
     * @param applies whether an entry is for the pool on this instance. One with {@code nodes} is preferred.
     * @param withoutEntry what a new entry has to state besides the values
     */
    public Optional<Result> set(
            EntryName name, Predicate<PoolEntry> applies, StatedSettings values, StatedSettings withoutEntry) {
        return splices(name, applies, values, withoutEntry)
                .map(splices -> new Result(
                        splices.stream().map(this::change).toList(),
                        !splices.isEmpty() && isHarmless() ? edited(splices) : null))
                .filter(result -> result.changes.stream().noneMatch(change -> hasSecretComment(change.before)));
    }

    /** The whole text after {@link #set}, for a person who may see its secrets. Empty if the text is too unusual. */
    public Optional<String> textWith(EntryName name, Predicate<PoolEntry> applies, StatedSettings values) {
        return splices(name, applies, values, StatedSettings.NONE).map(this::edited);
    }

    /** The whole text after the entry has lost this key, in all its spellings. Empty if the text is too unusual. */
    public Optional<String> textWithout(EntryName name, Predicate<PoolEntry> applies, Setting<?> key) {
        Document present = reader.read(text, format);
        PoolEntry entry = entryIn(present, applies);
        if (entry == null || !states(present, entry, key)) {
            return Optional.of(text);
        }
        StatedSettings wanted = entry.settings().without(List.of(key));
        // Settings do not hold a value that only an application can judge, so they do not show whose has gone.
        Predicate<Document> lostOnlyThisKey = edited -> {
            PoolEntry after = entryIn(edited, applies);
            return (after == null || !states(edited, after, key))
                    && edited.unverified().size() >= present.unverified().size() - 1;
        };
        return firstThat(
                        gives(wanted, present, applies).and(lostOnlyThisKey),
                        editor(name).removing(key))
                .map(this::edited);
    }

    private static boolean states(Document document, PoolEntry entry, Setting<?> key) {
        return entry.settings().states(key)
                || document.unverifiedValuesOf(entry).containsKey(key.key());
    }

    private Optional<List<Splice>> splices(
            EntryName name, Predicate<PoolEntry> applies, StatedSettings values, StatedSettings withoutEntry) {
        Document present = reader.read(text, format);
        PoolEntry entry = entryIn(present, applies);
        StatedSettings stated = entry == null ? StatedSettings.NONE : entry.settings();
        StatedSettings wanted = (entry == null ? withoutEntry : stated).with(values);
        Map<String, Object> changed = new LinkedHashMap<>();
        wanted.keysChangedFrom(stated).forEach(key -> changed.put(key.key(), value(wanted, key)));
        if (changed.isEmpty()) {
            return Optional.of(List.of());
        }
        Proposals editor = editor(name);
        return firstThat(
                gives(wanted, present, applies), entry == null ? editor.adding(changed) : editor.changing(changed));
    }

    private Proposals editor(EntryName name) {
        return format == Format.PROPERTIES
                ? new PropertiesEditor(text, name)
                : new YamlEditor(text, format == Format.JSON, name);
    }

    private static @Nullable PoolEntry entryIn(Document document, Predicate<PoolEntry> applies) {
        return document.pools.entries().stream()
                .filter(applies)
                .reduce((first, later) -> later.nodes().equals(Nodes.ALL) ? first : later)
                .orElse(null);
    }

    private Optional<List<Splice>> firstThat(Predicate<Document> isRight, Stream<List<Splice>> proposals) {
        return proposals
                .limit(MOST_PROPOSALS)
                .filter(splices -> isRight.test(reader.read(edited(splices), format)))
                .findFirst();
    }

    /** Tests whether an edited document differs from the present one only in that the entry has these settings. */
    private static Predicate<Document> gives(StatedSettings wanted, Document present, Predicate<PoolEntry> applies) {
        PoolEntry entry = entryIn(present, applies);
        List<PoolEntry> others = new ArrayList<>(present.pools.entries());
        others.remove(entry);
        Predicate<PoolEntry> isWanted = found -> applies.test(found)
                && found.settings().equals(wanted)
                && found.nodes().equals(entry == null ? Nodes.ALL : entry.nodes());
        // The web server's entry has no id, so it is gone with its last key.
        int least = wanted.isEmpty() ? 0 : 1;
        return edited -> differsOnlyIn(isWanted, least, others, present, edited);
    }

    /** The value as a document has it: a number, a boolean, a text, or a list of maps of those. */
    public static Object value(StatedSettings values, Setting<?> key) {
        Object value = values.get(key).orElseThrow();
        if (value instanceof TaskCaps caps) {
            return caps.names().stream().map(name -> entry(caps, name)).toList();
        }
        return value instanceof Number || value instanceof Boolean ? value : literal(values.text(key));
    }

    private static Map<String, Object> entry(TaskCaps caps, String name) {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of(Key.TASK_NAME.key, literal(name)));
        entry.compute(Key.MAX_RUNNING.key, (key, none) -> caps.maxRunning().get(name));
        entry.compute(Key.MAX_QUEUED.key, (key, none) -> caps.maxQueued().get(name));
        return entry;
    }

    /** A placeholder in an override is plain text. Unescaped in a document, it would show an application's property. */
    private static String literal(String text) {
        return text.replace("${", "\\${");
    }

    private static boolean differsOnlyIn(
            Predicate<PoolEntry> isWanted, int least, List<PoolEntry> others, Document present, Document edited) {
        Map<Boolean, List<PoolEntry>> entries =
                edited.pools.entries().stream().collect(Collectors.partitioningBy(isWanted));
        int found = entries.getOrDefault(true, List.of()).size();
        return edited.faults().isEmpty()
                && (found == 1 || found == least)
                && others.equals(entries.get(false))
                && edited.pools.defaults().equals(present.pools.defaults());
    }

    private String edited(List<Splice> splices) {
        return Splice.over(text, 0, text.length(), splices).replacement();
    }

    private Change change(Splice splice) {
        int line = StringUtils.countOccurrencesOf(text.substring(0, splice.start()), "\n") + 1;
        String before = text.substring(splice.start(), splice.end());
        String lineBreak = Splice.lineBreak(text);
        return before.isEmpty() && splice.replacement().startsWith(lineBreak)
                ? new Change(line, null, "", splice.replacement().substring(lineBreak.length()))
                : new Change(
                        line, splice.start() - Splice.lineStart(text, splice.start()), before, splice.replacement());
    }

    /** Whether every key is one that holds no secret. Any other key may hold one, also in a part for another profile. */
    private boolean isHarmless() {
        return !hasSecretComment(text)
                && format.flatten(text).stream()
                        .flatMap(part -> part.values().keySet().stream())
                        .allMatch(DocumentEditor::isHarmless);
    }

    /** Whether a flat key of a document without faults can hold no secret. */
    public static boolean isHarmless(String key) {
        return DocumentReader.ours(DocumentReader.property(key, "", 0))
                .flatMap(HARMLESS::match)
                .isPresent();
    }

    private static boolean hasSecretComment(String text) {
        return COMMENT.matcher(text)
                .results()
                .anyMatch(comment -> SECRET.matcher(comment.group()).find());
    }
}
