package io.dynamicpool.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.spring.EnableDynamicThreadPool;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.util.FileSystemUtils;

/**
 * What the starter adds to the start of a small application: Boot with the actuator, no web server, and one pool from a
 * file. It starts new JVMs with and without the starter in turn, and prints medians.
 *
 * <p>The arguments are the number of rounds, and options for those JVMs.
 */
public final class StartCost {

    /** The jars of Boot's actuator starter. The class path of this module also has the peers and tracing. */
    private static final Pattern OF_BOOT = Pattern.compile("spring-(?!web|boot-configuration)|micrometer-(?!tracing)"
            + "|logback-c|slf4j-api|jul-to|log4j-|jackson-|snakeyaml|jakarta.annotation|HdrHistogram|LatencyUtils");

    private static final String RESULT = "RESULT ";

    private record Start(long cpuMillis, long mainThreadMillis, long classes) {}

    private StartCost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int rounds = arguments.length == 0 ? 11 : Integer.parseInt(arguments[0]);
        List<String> options = List.of(arguments).subList(Math.min(1, arguments.length), arguments.length);
        Path folder = Files.createTempDirectory("dynamic-pool-benchmark");
        try {
            Files.writeString(folder.resolve("application.yml"), """
                    spring.application.name: shop
                    spring.dynamic.thread-pool: {file: pools.yaml, last-good-directory: last-good}
                    """);
            Files.writeString(folder.resolve("pools.yaml"), """
                    spring.dynamic.thread-pool.executors:
                      - {thread-pool-id: orders, core-pool-size: 8, maximum-pool-size: 32, queue-capacity: 1000}
                    """);
            String plainPath = classPath(folder, false);
            String starterPath = classPath(folder, true);
            List<Start> without = new ArrayList<>();
            List<Start> with = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                without.add(start(folder, options, plainPath, Plain.class));
                with.add(start(folder, options, starterPath, WithStarter.class));
            }
            System.out.println("| Median of " + rounds + " | Without | With | Added |\n|---|---|---|---|");
            print("CPU of the process, ms", without, with, Start::cpuMillis);
            print("CPU of the main thread, ms", without, with, Start::mainThreadMillis);
            print("Loaded classes", without, with, Start::classes);
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    /** The library's modules are packed into jars, as an application has them. */
    private static String classPath(Path folder, boolean withStarter) {
        String[] all = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        List<String> chosen =
                new ArrayList<>(List.of(Path.of(all[0]).toAbsolutePath().toString()));
        for (int i = 1; i < all.length; i++) {
            File entry = new File(all[i]);
            if (entry.isDirectory() && withStarter) {
                String jar = folder.resolve(i + ".jar").toString();
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "cf", jar, "-C", all[i], ".");
                chosen.add(jar);
            } else if (OF_BOOT.matcher(entry.getName()).lookingAt()
                    || (withStarter && entry.getName().startsWith("nacos-client"))) {
                chosen.add(all[i]);
            }
        }
        return String.join(File.pathSeparator, chosen);
    }

    private static Start start(Path folder, List<String> options, String classPath, Class<?> application)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, Child.class.getName(), application.getName()));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException("The application did not start:\n" + output);
        }
        String[] figures = output.substring(output.indexOf(RESULT)).split("\\s+", -1);
        return new Start(Long.parseLong(figures[1]), Long.parseLong(figures[2]), Long.parseLong(figures[3]));
    }

    private static void print(String name, List<Start> without, List<Start> with, ToLongFunction<Start> figure) {
        long before = median(without, figure);
        long after = median(with, figure);
        System.out.printf(Locale.ROOT, "| %s | %,d | %,d | %,d |%n", name, before, after, after - before);
    }

    private static long median(List<Start> starts, ToLongFunction<Start> figure) {
        return starts.stream().mapToLong(figure).sorted().toArray()[starts.size() / 2];
    }

    /** Starts the application that its argument names, and prints what that has cost. */
    static final class Child {

        private Child() {}

        public static void main(String[] arguments) throws ClassNotFoundException {
            Class<?> application = Class.forName(arguments[0]);
            try (var context = SpringApplication.run(application)) {
                long classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
                long mainThread = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000;
                long cpu = ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toMillis();
                if (context.containsBean("orders") == (application == Plain.class)) {
                    throw new IllegalStateException("The pool must exist with the starter, and only with it");
                }
                System.out.println(RESULT + cpu + " " + mainThread + " " + classes);
            }
        }
    }

    @EnableAutoConfiguration
    static class Plain {}

    @EnableAutoConfiguration
    @EnableDynamicThreadPool
    static class WithStarter {}
}
