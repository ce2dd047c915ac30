package io.dynamicpool.dev.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Scanner;

/** Sets every shop's load to each number that is typed. Exports run in the first shop alone. */
final class LoadDial {

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<String> shopUrls;

    private LoadDial(List<String> shopUrls) {
        this.shopUrls = shopUrls;
    }

    static void start(List<String> shopUrls) {
        Thread thread = new Thread(new LoadDial(shopUrls)::listen, "load-dial");
        thread.setDaemon(true);
        thread.start();
    }

    private void listen() {
        Scanner typed = new Scanner(System.in, UTF_8);
        while (typed.hasNext()) {
            if (typed.hasNextInt()) {
                String path = "/load/" + typed.nextInt();
                shopUrls.stream().map(shop -> put(shop + path)).distinct().forEach(System.out::println);
            } else if (typed.hasNext("(?i)exports?")) {
                typed.next();
                System.out.println(put(shopUrls.getFirst() + "/exports"));
            } else {
                System.out.println(typed.next() + " is neither export nor a number of orders a second, such as 200.");
            }
        }
    }

    private String put(String url) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .PUT(HttpRequest.BodyPublishers.noBody())
                .build();
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
        } catch (IOException | InterruptedException e) {
            return "The shop did not answer: " + e;
        }
    }
}
