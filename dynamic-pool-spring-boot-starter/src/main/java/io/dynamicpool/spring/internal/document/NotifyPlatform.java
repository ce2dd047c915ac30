package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.spring.internal.http.WebAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.util.StringUtils;

/**
 * One entry of {@code notify-platforms}. A key that is not stated is empty.
 *
 * @param platform the channel's name, in upper case
 */
public record NotifyPlatform(String platform, String token, String secret, String url) {

    static Optional<NotifyPlatform> read(Section entry) {
        entry.hideKeysBelowUnknownOnes();
        entry.refuseUnknownKeys();
        Optional<String> platform = entry.required(Key.PLATFORM.key, "document.missing-platform");
        String token = entry.text(Key.TOKEN.key).orElse("");
        String secret = entry.text(Key.SECRET.key).orElse("");
        String url = entry.text(Key.URL.key).orElse("");
        if (!url.isEmpty() && WebAddress.parse(url).isEmpty()) {
            entry.fault(Key.URL.key, "document.not-a-web-address");
        }
        return platform.map(name ->
                entry.findings.readFrom(entry, new NotifyPlatform(name.toUpperCase(Locale.ROOT), token, secret, url)));
    }

    /**
     * The receivers in {@code notify.receives} that have no platform prefix, or this one's, as in {@code DING:name}.
     */
    public List<String> receivers(String receives) {
        String own = platform + ":";
        return Arrays.stream(StringUtils.tokenizeToStringArray(receives, ","))
                .filter(item -> !item.contains(":") || StringUtils.startsWithIgnoreCase(item, own))
                .map(item -> item.contains(":") ? item.substring(own.length()) : item)
                .toList();
    }

    /** Leaves out the token, the secret and the address, which may hold either. */
    @Override
    public String toString() {
        // After a missing comma or space, the token is part of the platform's value.
        return Text.of(platform.replaceFirst("(?s)([\\s:=：,]).+", "$1..."));
    }
}
