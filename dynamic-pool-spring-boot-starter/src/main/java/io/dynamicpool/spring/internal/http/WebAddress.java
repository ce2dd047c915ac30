package io.dynamicpool.spring.internal.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Reads the addresses that users give. */
public final class WebAddress {
    private WebAddress() {}

    /** Empty unless the text is an HTTP or HTTPS address with a host. */
    public static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(address -> address.getHost() != null
                            && String.valueOf(address.getScheme()).matches("(?i)https?"));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
