package io.dynamicpool.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The system's Chromium, which can reach loopback alone. A test fails if a page throws, breaks its content security
 * policy or asks for anything elsewhere. Its last screen is kept in {@code target/screenshots}.
 */
public final class Chromium implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final int PATIENCE_MILLIS = Integer.getInteger("patience", 60_000);
    private static final Path TARGET = Path.of("target").toAbsolutePath();

    /** The log-in page of an older Spring Security asks for these. The browser resolves no host, so it gets neither. */
    private static final List<String> LOG_IN_STYLES = List.of(
            "https://maxcdn.bootstrapcdn.com/bootstrap/4.0.0-beta/css/bootstrap.min.css",
            "https://getbootstrap.com/docs/4.0/examples/signin/signin.css");

    private final List<String> faults = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;

    @Override
    public void beforeAll(ExtensionContext context) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "HOME",
                        TARGET.resolve("browser-home").toString())));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(onPath("chromium"))
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--no-proxy-server",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }

    /** Debian keeps servers in a folder that is only on root's PATH. */
    public static Path onPath(String program) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, 0))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("There is no " + program + " on the PATH; install it"));
    }

    public Page open(String url) {
        return open(url, new Browser.NewContextOptions());
    }

    public Page open(String url, Browser.NewContextOptions options) {
        BrowserContext context = browser.newContext(options.setViewportSize(1360, 900));
        context.setDefaultTimeout(PATIENCE_MILLIS);
        Page page = context.newPage();
        pages.add(page);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith("http://127.0.0.1:") && !LOG_IN_STYLES.contains(request.url())) {
                faults.add("asked for " + request.url());
            }
        });
        page.navigate(url);
        return page;
    }

    public static void keepWholePage(Page page, String name) {
        page.evaluate("scrollTo(0, 0)");
        page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(screenshot(name)));
    }

    private static Path screenshot(String name) {
        return TARGET.resolve("screenshots").resolve(name + ".png");
    }

    @Override
    public void afterEach(ExtensionContext test) {
        Path file = screenshot(test.getRequiredTestMethod().getName());
        for (Page page : pages) {
            page.screenshot(new Page.ScreenshotOptions().setPath(file));
            page.context().close();
        }
        List<String> found = List.copyOf(faults);
        pages.clear();
        faults.clear();
        assertThat(found).isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
        }
    }
}
