package io.dynamicpool.dev.demo;

import io.dynamicpool.dev.fleet.LocalServer;
import io.dynamicpool.dev.fleet.LocalShop;
import java.time.Duration;
import java.util.List;

/** Starts the server with three shops that report to it. All of them end with this JVM, and leave no file. */
final class FleetDemo {

    private static final String APPLICATION = "shop";

    private FleetDemo() {}

    /** Returns if the server stops. */
    static void run(int port, String document) throws InterruptedException {
        System.out.println("Starting the server.");
        LocalServer server = LocalServer.startOn(port);
        String token = server.createApplication(APPLICATION);
        server.publish(APPLICATION, document, "The demo's first document");
        System.out.println("Starting three shops.");
        List<LocalShop> shops = LocalShop.start(3, server.url(), token);
        System.out.printf("""

                  Open      %s/#/applications/%s
                  User      %s
                  Password  %s
                  Load      type a number of orders a second for each shop here, and press Enter. It is 100 now;
                            at 200 orders begin to wait, and at 500 they are turned away
                  Break     type export, and a slow task takes the orders' threads in one shop; again to end it
                  Stop      with Ctrl-C. The server's data is deleted, and the next run has a new password

                """, server.url(), APPLICATION, LocalServer.ADMIN, server.password());
        LoadDial.start(shops.stream().map(LocalShop::url).toList());
        while (server.isAlive()) {
            Thread.sleep(Duration.ofSeconds(1));
        }
        System.err.println("The server has stopped.");
    }
}
