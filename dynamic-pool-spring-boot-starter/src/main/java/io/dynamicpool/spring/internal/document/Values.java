package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.text.Text;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.convert.ConversionException;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Converts text with the converters that Spring's binder uses. A failure is an {@link UnreadableException}. */
final class Values {

    private static final List<String> QUOTES = List.of("\"\"", "''", "“”", "‘’");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("(\\d[\\d_]*+)(?:\\.0)?");

    /** Includes the no-break and zero-width spaces that come along with text copied from a web page. */
    private static final Pattern OUTER_SPACES =
            Pattern.compile("^_++|(?<!_)_++\\z".replace("_", "[\\p{javaWhitespace}\\p{Z}\\p{Cf}]"));

    /**
     * What Spring's converters would read as a number that nobody meant: {@code #100} as hexadecimal, {@code 1 0} as 10,
     * and {@code 10²} as 102.
     */
    private static final Pattern MISLEADING =
            Pattern.compile("[#＃\\p{No}]|[\\p{Nd}.][\\p{javaWhitespace}\\p{Z}]++[\\p{Nd}.]");

    private Values() {}

    /** Strips surrounding spaces, and the quotes that a properties document or a word processor leaves on a value. */
    static String bare(String text) {
        String value = strip(text);
        boolean quoted =
                value.length() > 1 && QUOTES.contains(value.substring(0, 1) + value.substring(value.length() - 1));
        return quoted ? strip(value.substring(1, value.length() - 1)) : value;
    }

    private static String strip(String text) {
        return OUTER_SPACES.matcher(text).replaceAll("");
    }

    static <T> T convert(String text, Class<T> type) {
        if (Number.class.isAssignableFrom(type) && MISLEADING.matcher(text).find()) {
            throw notANumber();
        }
        try {
            String typed = type == String.class ? text : plain(text);
            return Objects.requireNonNull(
                    ApplicationConversionService.getSharedInstance().convert(typed, type));
        } catch (ConversionException e) {
            throw type.isEnum()
                    ? new UnreadableException(
                            "document.not-a-choice",
                            Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT))
                    : type == Boolean.class ? new UnreadableException("document.not-a-boolean") : notANumber();
        }
    }

    private static UnreadableException notANumber() {
        return new UnreadableException("document.not-a-number", Integer.MAX_VALUE);
    }

    static Duration duration(String text, ChronoUnit bareUnit) {
        try {
            Assert.isTrue(!MISLEADING.matcher(text).find(), "It is not one number");
            return DurationStyle.detectAndParse(StringUtils.trimAllWhitespace(plain(text)), bareUnit);
        } catch (IllegalArgumentException e) {
            throw new UnreadableException(
                    switch (bareUnit) {
                        case MILLIS -> "document.not-milliseconds";
                        case MINUTES -> "document.not-minutes";
                        default -> "document.not-seconds";
                    });
        }
    }

    /** Accepts 10_000 (YAML) and 8.0 (generated JSON). Not 8.000, where the point may be a thousands separator. */
    private static String plain(String text) {
        String narrow = Text.halfWidth(text);
        Matcher number = WHOLE_NUMBER.matcher(narrow);
        return number.matches() ? number.group(1).replace("_", "") : narrow;
    }
}
