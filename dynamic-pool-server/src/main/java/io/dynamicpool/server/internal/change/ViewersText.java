package io.dynamicpool.server.internal.change;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.document.DocumentEditor;
import io.dynamicpool.spring.internal.document.DocumentReader;
import io.dynamicpool.spring.internal.document.FlatPart;
import io.dynamicpool.spring.internal.document.Format;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A document for people who may not see its secrets. Only values that are known to be harmless are kept, so the result
 * is a flat list of keys without comments.
 */
public final class ViewersText {
    private ViewersText() {}

    public static String of(String text, Format format, Locale language) {
        // A line with the wrong indentation can put a token under a harmless key.
        if (!DocumentReader.readWithoutApplication(text, format).faults().isEmpty()) {
            return "# " + Message.of("fleet.hidden-text").text(language) + "\n";
        }
        return format.flatten(text).stream().map(ViewersText::lines).collect(Collectors.joining("#---\n"));
    }

    private static String lines(FlatPart part) {
        // The reader has not checked a part for another profile.
        boolean checked = part.values().keySet().stream().noneMatch(key -> key.startsWith(DocumentReader.ON_PROFILE));
        StringBuilder lines = new StringBuilder();
        part.values().forEach((key, value) -> {
            if (key.startsWith(DocumentReader.ON_PROFILE) || (checked && DocumentEditor.isHarmless(key))) {
                lines.append(Text.of(key)).append('=').append(Text.of(value)).append('\n');
            }
        });
        long hidden =
                part.values().size() - lines.chars().filter(c -> c == '\n').count();
        // Even the name of another key can be a secret: a line of properties with a token alone is a key.
        return hidden == 0 ? lines.toString() : lines + "***=*** (" + hidden + ")\n";
    }
}
