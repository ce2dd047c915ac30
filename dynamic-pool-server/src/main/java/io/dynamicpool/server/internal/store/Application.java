package io.dynamicpool.server.internal.store;

import io.dynamicpool.spring.internal.document.Format;
import org.jspecify.annotations.Nullable;

/**
 * An application, whose instances share a token and a document.
 *
 * @param revision the number of the current document; 0 before the first
 * @param hash that document's hash, as instances report it
 * @param approval whether a second person must approve each change
 * @param nacos null if the document lives in the server
 */
public record Application(
        String name,
        Format format,
        long revision,
        long hash,
        boolean approval,
        @Nullable NacosLocation nacos) {
    public record NacosLocation(String connection, String group, String dataId) {
        @Override
        public String toString() {
            return connection + " " + group + " " + dataId;
        }
    }

    public static boolean isName(String text) {
        return text.matches("[\\p{L}\\d][\\p{L}\\d_.-]{0,99}");
    }
}
