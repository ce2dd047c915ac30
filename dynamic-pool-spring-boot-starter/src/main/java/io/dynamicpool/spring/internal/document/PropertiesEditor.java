package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.settings.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;

/** Proposes changes to a properties text that set or remove keys in one entry, and leave every other character as it is. */
@RequiredArgsConstructor
final class PropertiesEditor implements DocumentEditor.Proposals {
    /** The groups are the entry's part of the key, the heading and index in that, the rest of the key, and the value. */
    private static final Pattern LINE = Pattern.compile("(?im)^[ \\t\\uFEFF]*+((spring[\\w.-]{1,60}?(?:executors|\\.(?:"
            + String.join("|", Spellings.WEB) + ")))(?:[.\\[](\\d{1,9})]?)?)\\.([^\\s=:]++)[ \\t]*+[=:]?[ \\t]*+(.*)$");

    private static final Pattern ITEM = Pattern.compile("[.\\[]\\d.*");

    private static final int ENTRY = 1;
    private static final int HEADING = 2;
    private static final int INDEX = 3;
    private static final int KEY = 4;
    private static final int VALUE = 5;

    private final String text;
    private final EntryName name;

    @Override
    public Stream<List<Splice>> changing(Map<String, Object> values) {
        return entries().map(entry -> change(entry, values));
    }

    @Override
    public Stream<List<Splice>> removing(Setting<?> key) {
        return entries()
                .map(entry -> entry.stream()
                        .filter(line -> EntryName.belongsTo(line.group(KEY), key.key()))
                        .map(line -> new Splice(line.start(), nextProperty(line.start(VALUE)), ""))
                        .toList());
    }

    /** The start of the line after a value, which a backslash may continue over several lines. */
    private int nextProperty(int value) {
        int place = value;
        boolean ended = false;
        while (!ended && place < text.length()) {
            ended = text.charAt(place) == '\n' || text.charAt(place) == '\r';
            place += text.charAt(place) == '\\' ? 1 : 0;
            place += text.startsWith("\r\n", place) ? 2 : 1;
        }
        return Math.min(place, text.length());
    }

    /** The lines of each entry that could be the pool's. */
    private Stream<List<MatchResult>> entries() {
        return lines()
                .collect(Collectors.groupingBy(line -> line.group(ENTRY), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(entry -> name.mayBeAmong(
                        entry.stream().map(line -> line.group(VALUE)).toList()));
    }

    /** One splice for each run of adjacent lines, as other keys may stand between an entry's lines. */
    private List<Splice> change(List<MatchResult> entry, Map<String, Object> values) {
        Map<String, Object> added = new LinkedHashMap<>(values);
        List<Splice> runs = new ArrayList<>();
        for (MatchResult line : entry) {
            Splice splice = new Splice(line.start(), line.end(), line.group());
            for (var pair : values.entrySet()) {
                if (EntryName.spells(line.group(KEY), pair.getKey())) {
                    added.remove(pair.getKey());
                    String key = text.substring(line.start(), line.start(VALUE));
                    splice = new Splice(line.start(), line.end(), key + escaped(pair.getValue()));
                } else if (EntryName.spells(ITEM.matcher(line.group(KEY)).replaceFirst(""), pair.getKey())) {
                    // A list's items go, with the line break before each. The whole list is added as one value.
                    int start =
                            Math.max(0, line.start() - Splice.lineBreak(text).length());
                    splice = new Splice(start, line.end(), "");
                }
            }
            join(runs, splice);
        }
        MatchResult last = entry.get(entry.size() - 1);
        join(runs, Splice.insertion(last.end(), newLines(last.group(ENTRY), added)));
        runs.removeIf(run -> run.replacement().equals(text.substring(run.start(), run.end())));
        return runs;
    }

    private void join(List<Splice> runs, Splice next) {
        Splice last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && text.substring(last.end(), next.start()).isBlank()) {
            runs.set(runs.size() - 1, Splice.over(text, last.start(), next.end(), List.of(last, next)));
        } else {
            runs.add(next);
        }
    }

    @Override
    public Stream<List<Splice>> adding(Map<String, Object> values) {
        int index = lines().filter(line -> line.group(INDEX) != null)
                .mapToInt(line -> Integer.parseInt(line.group(INDEX)) + 1)
                .max()
                .orElse(0);
        String entry = name.fullHeading() + (name.isInList() ? "[" + index + "]" : "");
        int end = Splice.lineEnd(text, text.stripTrailing().length());
        return Stream.of(List.of(Splice.insertion(end, newLines(entry, name.entryWith(values)))));
    }

    private Stream<MatchResult> lines() {
        return LINE.matcher(text).results().filter(line -> name.isHeading(line.group(HEADING)));
    }

    private String newLines(String entry, Map<String, Object> values) {
        return values.entrySet().stream()
                .map(pair -> Splice.lineBreak(text) + entry + "." + pair.getKey() + "=" + escaped(pair.getValue()))
                .collect(Collectors.joining());
    }

    private static String escaped(Object value) {
        return (value instanceof List ? YamlEditor.inline(value, false) : value.toString()).replace("\\", "\\\\");
    }
}
