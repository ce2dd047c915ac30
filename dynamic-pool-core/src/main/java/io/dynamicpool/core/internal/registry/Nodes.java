package io.dynamicpool.core.internal.registry;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.registry.Node;
import io.dynamicpool.core.settings.InvalidSettingsException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The instances that an entry is for: {@code ip:port}, {@code host:port} and {@code label=value} patterns in
 * lower case, in which {@code *} stands for any characters.
 */
public record Nodes(List<String> patterns) {

    public static final Nodes ALL = new Nodes(List.of("*:*"));

    private static final Pattern FORM = Pattern.compile(
            "(?<host>[0-9a-z._*-]{1,253}|\\[[0-9a-fA-F.]{0,4}:[0-9a-fA-F:.]{1,44}])(?::(?<port>[0-9*]{1,5}))?");
    private static final Pattern LABEL =
            Pattern.compile("(?<name>[\\p{L}\\d._/-]{1,253}) *= *(?<value>[\\p{L}\\d._*-]{1,253})");

    /** Begins as an address does, so that a mistyped address is not taken for a host name. */
    private static final Pattern ADDRESS = Pattern.compile("[\\d.*]+|\\d+\\.\\d+\\..*");

    private static final Pattern ADDRESS_GLOB = Pattern.compile("(?=.*\\*)[\\d.*]{1,15}");
    private static final Pattern IPV4 = Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(?:\\.(?!$)|$)){4}");

    /**
     * Reads comma-separated patterns. A pattern without a port matches every port, and an empty list matches every
     * instance.
     *
     * @throws InvalidSettingsException naming the first pattern that could match no instance
     */
    public static Nodes parse(String text) {
        if (text.isEmpty()) {
            return ALL;
        }
        List<String> patterns = Arrays.stream(Text.halfWidth(text).split(",", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .map(Nodes::canonical)
                .distinct()
                .sorted()
                .toList();
        return patterns.isEmpty() || patterns.contains("*:*") ? ALL : new Nodes(patterns);
    }

    private static String canonical(String pattern) {
        String lowerCase = pattern.toLowerCase(Locale.ROOT);
        Matcher label = LABEL.matcher(lowerCase);
        if (label.matches()) {
            return label.group("name") + "=" + label.group("value");
        }
        Matcher parts = FORM.matcher(lowerCase);
        if (!parts.matches()) {
            throw malformed(pattern);
        }
        String host = parts.group("host");
        String port = parts.group("port") == null ? "*" : parts.group("port");
        if (host.startsWith("[")) {
            try {
                host = InetAddress.getByName(host).getHostAddress(); // a bracketed literal is never looked up
            } catch (UnknownHostException e) {
                throw malformed(pattern);
            }
        } else if (ADDRESS.matcher(host).matches()
                && !ADDRESS_GLOB.matcher(host).matches()
                && !IPV4.matcher(host).matches()) {
            throw malformed(pattern);
        }
        if (!port.contains("*")) {
            int number = Integer.parseInt(port);
            if (number > 65_535) {
                throw malformed(pattern);
            }
            port = Integer.toString(number);
        }
        return host + ":" + port;
    }

    private static IllegalArgumentException malformed(String pattern) {
        return new InvalidSettingsException(
                List.of(Fault.of("registry.bad-nodes", pattern).atKey("nodes")));
    }

    public boolean matches(Node node) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.contains("=") ? matchesLabel(pattern, node) : matchesHost(pattern, node));
    }

    private static boolean matchesLabel(String pattern, Node node) {
        return node.labels().entrySet().stream()
                .anyMatch(label ->
                        glob(pattern, (label.getKey() + "=" + label.getValue().strip()).toLowerCase(Locale.ROOT)));
    }

    private static boolean matchesHost(String pattern, Node node) {
        int colon = pattern.lastIndexOf(':');
        String host = pattern.substring(0, colon);
        String name = node.hostName().toLowerCase(Locale.ROOT);
        // A pattern of digits, such as *1, is for addresses alone. A name also matches without its domain.
        List<String> own = host.contains(":") || ADDRESS.matcher(host).matches()
                ? node.addresses()
                : List.of(name, name.replaceFirst("\\..*", ""));
        return glob(pattern.substring(colon + 1), Integer.toString(node.port()))
                && (host.equals("*") || own.stream().anyMatch(text -> glob(host, text)));
    }

    private static boolean glob(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !text.startsWith(pieces[0])) {
            return pattern.equals(text);
        }
        int from = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int found = text.indexOf(pieces[i], from);
            if (found < 0) {
                return false;
            }
            from = found + pieces[i].length();
        }
        return text.substring(from).endsWith(pieces[pieces.length - 1]);
    }

    @Override
    public String toString() {
        return String.join(",", patterns);
    }
}
