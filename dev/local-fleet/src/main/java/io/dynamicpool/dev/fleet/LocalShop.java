package io.dynamicpool.dev.fleet;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The example shop under its load, which reports to a server and takes its document from there. */
public final class LocalShop extends JarProcess {

    private LocalShop(List<String> moreJvmOptions, String serverUrl, String token, String... arguments) {
        super(
                "example-app/target/example-app-exec.jar",
                "/actuator/health",
                0,
                Stream.concat(SMALL_JVM.stream(), moreJvmOptions.stream()).toList(),
                Map.of(
                        "SPRING_DYNAMIC_THREADPOOL_SERVER_URL",
                        serverUrl,
                        "SPRING_DYNAMIC_THREADPOOL_SERVER_TOKEN",
                        token),
                List.of(arguments));
    }

    /** Starts them at the same time, on free ports, and waits until all are healthy. */
    public static List<LocalShop> start(int count, String serverUrl, String token, String... arguments) {
        return start(count, List.of(), serverUrl, token, arguments);
    }

    public static List<LocalShop> start(
            int count, List<String> moreJvmOptions, String serverUrl, String token, String... arguments) {
        List<LocalShop> shops = Stream.generate(() -> new LocalShop(moreJvmOptions, serverUrl, token, arguments))
                .limit(count)
                .toList();
        shops.forEach(LocalShop::launch);
        shops.forEach(LocalShop::awaitHealthy);
        return shops;
    }
}
