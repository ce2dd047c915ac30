package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.text.Text;
import java.util.List;
import org.springframework.util.StringUtils;

/**
 * One key and its value, as typed.
 *
 * @param path the part of the key below the section that is being read; a list index is one element
 * @param rank if two properties set the same key, the lower rank wins
 * @param line in the text, from 1; 0 if it comes from no text
 */
public record Property(List<String> path, String value, int rank, int line) {

    /** The rank distance between property sources. It lets alternative spellings rank just behind the main one. */
    static final int RANKS_PER_SOURCE = 4;

    static Property of(String key, String separators, String value, int source, int line) {
        return new Property(
                List.of(StringUtils.tokenizeToStringArray(key, separators)), value, source * RANKS_PER_SOURCE, line);
    }

    /** What all spellings of a name have in common: its letters and digits, in lower case. */
    public static String normalize(String name) {
        StringBuilder letters = new StringBuilder(name.length());
        String text = Text.halfWidth(name);
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            if (Character.isLetterOrDigit(text.codePointAt(at))) {
                letters.appendCodePoint(Character.toLowerCase(text.codePointAt(at)));
            }
        }
        return letters.toString();
    }

    public Property below(int elements) {
        return new Property(path.subList(elements, path.size()), value, rank, line);
    }

    boolean startsWithIndex() {
        return !path.isEmpty() && path.get(0).chars().allMatch(Character::isDigit);
    }

    /** A heading with nothing under it, or a key with no value. */
    boolean isBlank() {
        return path.isEmpty() && value.isBlank();
    }

    /** The key, for a message. If a missing space made the value part of the key, it is cut off: it may be a secret. */
    public String shownKey() {
        return Text.of(String.join(".", path).replaceFirst("(?s)([:=：\\s]).+", "$1..."));
    }

    @Override
    public String toString() {
        return shownKey();
    }
}
