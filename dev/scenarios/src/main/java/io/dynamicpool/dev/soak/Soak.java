package io.dynamicpool.dev.soak;

import io.dynamicpool.dev.nacos.LocalNacos;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.springframework.util.FileSystemUtils;

/** Runs the soak that docs/soak.md describes. It is run from the project's root by {@code dev/scenarios/soak}. */
public final class Soak {

    static final String DATA_ID = "soak-pools.yaml";

    private static final Path FOLDER =
            Path.of("dev", "scenarios", "target", "soak").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final double MB = 1 << 20;
    private static final double MOST_HEAP_GROWTH_MB = 3;
    private static final int MOST_THREAD_GROWTH = 3;

    private final LocalNacos nacos = LocalNacos.builder().start();
    private final SoakServer server = new SoakServer();
    private final DeadWebhook webhook = new DeadWebhook();
    private final List<Instance> all = new ArrayList<>();
    private final List<Instance> serving = new CopyOnWriteArrayList<>();
    private final AtomicInteger published = new AtomicInteger();
    private final AtomicInteger badInForce = new AtomicInteger();
    /** Held while Nacos or an instance is in use, so that neither is ended amid a request of ours. */
    private final Object nacosInUse = new Object();

    private final Object instancesInUse = new Object();

    private boolean nacosIsUp = true;
    private long begun = System.nanoTime();
    private boolean passed = true;

    private Soak() throws IOException {}

    public static void main(String[] args) {
        String minutes = args.length == 0 ? "10" : args[0];
        if (args.length > 1 || !minutes.matches("[3-9]|[1-9]\\d{1,3}")) {
            System.err.println("Give the minutes to run, from 3 to 9999, or nothing for 10.");
            System.exit(2);
        }
        try {
            FileSystemUtils.deleteRecursively(FOLDER);
            System.exit(new Soak().run(Duration.ofMinutes(Integer.parseInt(minutes))) ? 0 : 1);
        } catch (Exception e) {
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    private boolean run(Duration length) throws Exception {
        publishNext();
        serving.add(start("a", "a", Agent.OPEN_TELEMETRY));
        serving.add(start("b", "b", Agent.TTL));
        serving.add(start("c", "c", Agent.NONE));
        await("the instances to start", () -> serving.stream().allMatch(Instance::isReady));
        begun = System.nanoTime();
        say("Three instances are under load; their logs are in %s", FOLDER);

        ScheduledExecutorService timer = Executors.newScheduledThreadPool(3);
        List<Future<?>> routines = List.of(
                timer.scheduleAtFixedRate(this::publishNext, 1, 1, TimeUnit.SECONDS),
                timer.scheduleWithFixedDelay(this::lookForBadEdits, 0, 700, TimeUnit.MILLISECONDS),
                timer.scheduleWithFixedDelay(this::measure, 0, 5, TimeUnit.SECONDS));
        sleepUntil(length.dividedBy(5));
        outage();
        sleepUntil(length.dividedBy(2));
        server.process.kill();
        say("Killed the fleet server");
        sleepUntil(elapsed().plusSeconds(30));
        server.process.restart();
        sleepUntil(length);
        for (Future<?> routine : routines) {
            if (!routine.cancel(false)) {
                routine.get(); // throws what ended it
            }
        }
        timer.shutdown();
        await("the last edit", timer::isTerminated);

        endOnABadDocument();
        await("the server to show three instances on one document", () -> {
            List<String> hashes = server.liveHashes();
            return hashes.size() == 3 && hashes.stream().distinct().count() == 1;
        });
        say("The fleet server shows three instances on one document");
        for (Instance instance : serving) {
            instance.terminate();
        }
        server.close();
        report();
        return passed;
    }

    private Instance start(String name, String ownerOfCopy, Agent agent) throws IOException {
        Instance instance =
                new Instance(FOLDER.resolve(name), FOLDER.resolve(ownerOfCopy), nacos.serverAddr(), agent, server);
        all.add(instance);
        return instance;
    }

    /** Kills Nacos for long enough to raise its alarm, and replaces an instance meanwhile. */
    private void outage() throws IOException, InterruptedException {
        synchronized (nacosInUse) {
            nacosIsUp = false;
        }
        nacos.kill();
        Duration killed = elapsed();
        say("Killed Nacos");

        Instance leaving;
        synchronized (instancesInUse) {
            leaving = serving.remove(2);
        }
        say("%s ended %s after SIGTERM", leaving.name, seconds(leaving.terminate()));
        Instance again = start(leaving.name + "2", leaving.name, Agent.NONE);
        await(again.name + " to start", again::isReady);
        check("true".equals(again.state().get("on-copy")), "%s started on its last good copy", again.name);
        serving.add(again);

        sleepUntil(killed.plusSeconds(45));
        nacos.restart();
        Duration back = elapsed();
        int stale = published.get();
        synchronized (nacosInUse) {
            nacosIsUp = true;
        }
        await("a new edit", () -> serving.stream().allMatch(instance -> Edition.inForce(instance.state()) >= stale));
        say(
                "Nacos was back after %s, and all followed edits again %s later",
                seconds(back.minus(killed)), seconds(elapsed().minus(back)));
    }

    private void publishNext() {
        synchronized (nacosInUse) {
            if (nacosIsUp) {
                nacos.publish(DATA_ID, Edition.of(published.getAndIncrement()).text(webhook.url()));
            }
        }
    }

    private void lookForBadEdits() {
        synchronized (instancesInUse) {
            serving.stream()
                    .filter(instance -> Edition.isBad(Edition.inForce(instance.state())))
                    .forEach(instance -> badInForce.incrementAndGet());
        }
    }

    private void measure() {
        synchronized (instancesInUse) {
            serving.forEach(Instance::measure);
        }
    }

    private void endOnABadDocument() throws InterruptedException {
        do {
            publishNext();
        } while (!Edition.isBad(published.get()));
        Edition lastGood = Edition.of(published.get() - 1);
        BooleanSupplier allOnIt = () -> serving.stream().map(Instance::state).allMatch(lastGood::isShownBy);
        await("the last good document", allOnIt);
        publishNext();
        await(
                "the last bad document",
                () -> serving.stream()
                        .allMatch(instance -> "REFUSED".equals(instance.state().get("document"))));
        check(allOnIt.getAsBoolean(), "all instances ended on the last good document, key for key");
    }

    private void report() throws IOException {
        check(
                badInForce.get() == 0,
                "of %d edits %d were bad, and one of those was seen in force %d times",
                published.get(),
                published.get() / 10,
                badInForce.get());
        check(webhook.calls() > 0, "the dead webhook was called %d times", webhook.calls());
        for (Instance instance : all) {
            long accepted = instance.count("accepted");
            check(
                    accepted > 0
                            && instance.count("ran") == accepted
                            && instance.count("open") + instance.count("surplus") == 0,
                    "%s: %,d tasks accepted, %,d run, %,d rejected, %d lost, %d run twice or after a rejection",
                    instance.name,
                    accepted,
                    instance.count("ran"),
                    instance.count("rejected"),
                    instance.count("open"),
                    instance.count("surplus"));
            check(instance.stackTraces() == 0, "%s: %d exceptions in the log", instance.name, instance.stackTraces());
        }
        serving.forEach(this::reportMemory);
    }

    /** The first two fifths have the warm-up and the outage, so growth counts from the third. */
    private void reportMemory(Instance instance) {
        double[] heap = new double[5];
        long[] threads = new long[5];
        List<String> shown = new ArrayList<>();
        for (int fifth = 0; fifth < 5; fifth++) {
            heap[fifth] = instance.median(fifth, Instance.Memory::heap) / MB;
            threads[fifth] = instance.median(fifth, Instance.Memory::threads);
            shown.add(String.format(Locale.ROOT, "%.1f/%d", heap[fifth], threads[fifth]));
        }
        check(
                heap[4] - heap[2] <= MOST_HEAP_GROWTH_MB && threads[4] - threads[2] <= MOST_THREAD_GROWTH,
                "%s: live heap in MB/other threads than workers, by fifths: %s",
                instance.name,
                String.join("  ", shown));
    }

    private static void await(String what, BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException("Gave up waiting for " + what + "; see the logs in " + FOLDER);
            }
            Thread.sleep(200);
        }
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - begun);
    }

    private void sleepUntil(Duration time) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(time.minus(elapsed()).toNanos());
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation's library is not on the class path
    private void check(boolean holds, String format, Object... values) {
        passed &= holds;
        say((holds ? "ok      " : "FAILED  ") + format, values);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void say(String format, Object... values) {
        Duration time = elapsed();
        System.out.printf(
                "%2d:%02d  %s%n", time.toMinutes(), time.toSecondsPart(), String.format(Locale.ROOT, format, values));
    }
}
