package io.dynamicpool.dev.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.dev.nacos.LocalNacos;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Starts a source and the example shop, and says where to watch and edit. It is run from the project's root by {@code ./demo}. */
public final class Demo {

    private static final String PREFIX = "--spring.dynamic.thread-pool.";
    private static final String DATA_ID = "shop-pools.yaml";
    private static final Path FOLDER =
            Path.of("dev", "scenarios", "target", "demo").toAbsolutePath();

    private final int port;
    private final ProcessBuilder shop = new ProcessBuilder(new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-DJM.SNAPSHOT.PATH=" + FOLDER,
                    "-jar",
                    Path.of("example-app", "target", "example-app-exec.jar").toString(),
                    PREFIX + "last-good-directory=" + FOLDER)))
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT);

    private Demo(String usualPort) {
        port = Integer.parseInt(System.getenv().getOrDefault("SERVER_PORT", usualPort));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        boolean fleet = List.of(args).contains("--fleet");
        Demo demo = new Demo(fleet ? "9270" : "8080");
        if (demo.serves()) {
            System.err.println("Port " + demo.port + " is in use; choose another, as in SERVER_PORT=9090 ./demo");
            System.exit(1);
        }
        if (fleet) {
            FleetDemo.run(demo.port, document());
            System.exit(1);
        }
        String ownServer = System.getenv().getOrDefault("NACOS_SERVER_ADDR", "");
        String whereToEdit = List.of(args).contains("--file")
                ? demo.useFile()
                : ownServer.isBlank() ? demo.useLocalNacos() : demo.useOwnNacos(ownServer);
        System.exit(demo.run(whereToEdit));
    }

    private String useFile() throws IOException {
        Path file = Files.createDirectories(FOLDER).resolve(DATA_ID);
        if (Files.notExists(file)) {
            Files.writeString(file, document());
        }
        shop.command().add(PREFIX + "file=" + file);
        return "and save " + file + "\n         It keeps your edits between runs; delete it to start afresh";
    }

    private String useLocalNacos() throws IOException {
        System.out.println("Starting Nacos.");
        // It ends with this JVM.
        LocalNacos nacos = LocalNacos.builder().console().start();
        nacos.publish(DATA_ID, document());
        watchNacos(nacos.serverAddr());
        // The address ends the line, so that a terminal takes no punctuation into its link.
        return "and publish at " + nacos.consoleUrl().orElseThrow() + "#/configeditor?dataId=" + DATA_ID
                + "&group=DEFAULT_GROUP&namespace=public";
    }

    /** Writes nothing to a server that is not ours. */
    private String useOwnNacos(String address) throws IOException {
        watchNacos(address);
        for (String key : List.of("USERNAME", "PASSWORD")) {
            Optional.ofNullable(System.getenv("NACOS_" + key))
                    .ifPresent(value -> shop.environment().put("SPRING_DYNAMIC_THREADPOOL_NACOS_" + key, value));
        }
        return DATA_ID + " in DEFAULT_GROUP on " + address + ". If it is not there, create it with:\n\n"
                + document().indent(9);
    }

    private void watchNacos(String address) {
        shop.command().addAll(List.of(PREFIX + "nacos.server-addr=" + address, PREFIX + "nacos.data-id=" + DATA_ID));
    }

    private int run(String whereToEdit) throws IOException, InterruptedException {
        String url = "http://127.0.0.1:" + port;
        Process process = shop.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroy();
            process.onExit().join();
        }));
        while (!process.waitFor(500, TimeUnit.MILLISECONDS)) {
            if (serves()) {
                System.out.printf("""

                          Watch  %s/actuator/threadpools-ui
                          Edit   %s
                          Load   type a number of orders a second here, and press Enter. It is 100 now;
                                 at 200 orders begin to wait, and at 500 they are turned away
                          Break  type export, and a slow task takes the orders' threads; again to end it
                          Stop   with Ctrl-C

                        """, url, whereToEdit);
                LoadDial.start(List.of(url));
                break;
            }
        }
        return process.waitFor();
    }

    private boolean serves() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static String document() throws IOException {
        try (InputStream text = Demo.class.getResourceAsStream("/" + DATA_ID)) {
            return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
        }
    }
}
