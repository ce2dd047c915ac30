package io.dynamicpool.server;

import io.dynamicpool.server.internal.command.RootCommand;
import io.dynamicpool.server.internal.start.FleetServer;
import java.util.stream.Stream;

/** The jar's entry point. It starts the server if every argument is a setting, such as {@code --server.port=9270}. */
final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        if (Stream.of(arguments).allMatch(argument -> argument.matches("(?s)--[\\w-]+\\.[^=]+(=.*)?"))) {
            FleetServer.start(arguments);
            return;
        }
        // A command's standard output is its result, so the library must not log to it.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        System.exit(RootCommand.run(System.in, System.out, System.err, arguments));
    }
}
