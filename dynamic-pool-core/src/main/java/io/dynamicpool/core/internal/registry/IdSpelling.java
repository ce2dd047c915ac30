package io.dynamicpool.core.internal.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An id in the form in which it is compared to find typing errors.
 *
 * @param text its letters and digits, in lower case
 * @param numbers its runs of digits
 * @param labels its words of one or two letters, such as those of {@code shard-a} and {@code orders-eu}. In a script
 *     with no letter case, such as Chinese, each character counts as a word.
 */
record IdSpelling(String text, List<String> numbers, List<String> labels) {

    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+(?!\\p{Ll})|\\d+|\\p{L}");
    private static final int LONGEST_LABEL = 2;

    /** In shorter ids, such as {@code sms} and {@code mms}, a different letter usually means a different word. */
    private static final int SHORTEST_COMPARED = 4;

    static IdSpelling of(String id) {
        StringBuilder text = new StringBuilder();
        List<String> numbers = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (Matcher words = WORD.matcher(id); words.find(); ) {
            String word = IdResolver.lowerCase(words.group());
            text.append(word);
            if (Character.isDigit(word.charAt(0))) {
                numbers.add(word);
            } else if (word.length() <= LONGEST_LABEL) {
                labels.add(word);
            }
        }
        return new IdSpelling(text.isEmpty() ? id : text.toString(), List.copyOf(numbers), List.copyOf(labels));
    }

    /**
     * Whether the two differ only in punctuation and letter case, or also by one letter that is added, left out,
     * changed or swapped with the next. Ids with different numbers or labels are taken as members of a series, not as
     * typing errors.
     */
    boolean isNear(IdSpelling other) {
        return text.equals(other.text)
                ? numbers.equals(other.numbers)
                : isOneEditApart(text, other.text) && numbers.equals(other.numbers) && labels.equals(other.labels);
    }

    private static boolean isOneEditApart(String a, String b) {
        if (a.length() < b.length()) {
            return isOneEditApart(b, a);
        }
        if (a.length() < SHORTEST_COMPARED || a.length() - b.length() > 1) {
            return false;
        }
        int at = 0;
        while (at < b.length() && a.charAt(at) == b.charAt(at)) {
            at++;
        }
        if (a.length() > b.length()) {
            return endAlike(a, b, b.length() - at);
        }
        return endAlike(a, b, b.length() - at - 1)
                || (a.charAt(at) == b.charAt(at + 1)
                        && a.charAt(at + 1) == b.charAt(at)
                        && endAlike(a, b, b.length() - at - 2));
    }

    private static boolean endAlike(String a, String b, int length) {
        return a.regionMatches(a.length() - length, b, b.length() - length, length);
    }
}
