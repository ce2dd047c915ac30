package io.dynamicpool.core.internal.text;

import java.text.Normalizer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Writes values for people to read, so that users' text cannot start a line of its own in a log or message. */
public final class Text {

    /** The most characters in a pool's id or a task's name. */
    public static final int LONGEST_NAME = 200;

    private static final int LONGEST = 1000;
    private static final int LAST_ASCII = 127;
    private static final List<Map.Entry<ChronoUnit, String>> UNITS = List.of(
            Map.entry(ChronoUnit.HOURS, "h"),
            Map.entry(ChronoUnit.MINUTES, "m"),
            Map.entry(ChronoUnit.SECONDS, "s"),
            Map.entry(ChronoUnit.MILLIS, "ms"),
            Map.entry(ChronoUnit.MICROS, "us"));

    private Text() {}

    /** The value as a document would state it, on one line of bounded length. */
    public static String of(Object value) {
        if (value instanceof Duration time) {
            return duration(time);
        }
        String text = value.toString();
        StringBuilder line = new StringBuilder();
        int at = 0;
        for (int written = 0; written < LONGEST && at < text.length(); written++) {
            int c = text.codePointAt(at);
            if (breaksLine(c)) {
                line.append(String.format("\\u%04x", c));
            } else {
                line.appendCodePoint(c);
            }
            at += Character.charCount(c);
        }
        return at < text.length() ? line + "..." : line.toString();
    }

    /** Converts full-width characters, which a Chinese input method produces, to ordinary ones. */
    public static String halfWidth(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > LAST_ASCII) {
                // Only now, as the first call loads the JDK's Unicode tables.
                return Normalizer.normalize(text, Normalizer.Form.NFKC);
            }
        }
        return text;
    }

    /** Whether it can be a pool's id or a task's name. */
    public static boolean isName(String text) {
        return !text.isBlank() && text.length() <= LONGEST_NAME && isOneLine(text);
    }

    public static boolean isOneLine(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (breaksLine(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean breaksLine(int c) {
        return Character.isISOControl(c) || c == 0x2028 || c == 0x2029;
    }

    private static String duration(Duration time) {
        if (time.isZero()) {
            return "0";
        }
        if (time.abs().toDays() > 1_000_000) {
            return time.toDays() + "d";
        }
        long micros = time.getSeconds() * 1_000_000 + time.getNano() / 1_000;
        for (var unit : UNITS) {
            if (time.truncatedTo(unit.getKey()).equals(time)) {
                return micros / TimeUnit.of(unit.getKey()).toMicros(1) + unit.getValue();
            }
        }
        return time.toString();
    }
}
