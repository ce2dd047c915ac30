package io.dynamicpool.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.dynamicpool.console.Chromium;
import io.dynamicpool.dev.fleet.LocalServer;
import java.util.List;
import java.util.Map;

/** The server's pages in one language. Controls are found by their labels, each named as in the table of phrases. */
record Pages(Page page) {
    /** Markup that leaves an element behind wherever it is parsed. */
    static final String HOSTILE = "<img src=x id=injected>\"'&amp;#?/%{name}";

    static Pages open(Chromium chromium, String url, String language) {
        Page page = chromium.open(url, new Browser.NewContextOptions().setLocale(language));
        page.onDialog(Dialog::accept);
        Pages pages = new Pages(page);
        assertThat(pages.find("h1")).hasText(language.equals("zh") ? "登录" : "Sign in");
        return pages;
    }

    static Pages asAdmin(Chromium chromium, LocalServer server, String hash, String language) {
        return open(chromium, server.url() + "/" + hash, language).signIn(LocalServer.ADMIN, server.password());
    }

    Pages signIn(String user, String password) {
        field("userName").fill(user);
        field("password").fill(password);
        click("signIn");
        return this;
    }

    String phrase(String name) {
        return phrase(name, Map.of());
    }

    String phrase(String name, Map<String, Object> blanks) {
        return (String) page.evaluate(
                "async ([name, blanks]) => (await import('/console/words.js')).t(name, blanks)", List.of(name, blanks));
    }

    Locator find(String selector) {
        return page.locator(selector);
    }

    Locator button(String name, Map<String, Object> blanks) {
        return page.getByRole(
                AriaRole.BUTTON,
                new Page.GetByRoleOptions().setName(phrase(name, blanks)).setExact(true));
    }

    Locator button(String name) {
        return button(name, Map.of());
    }

    /** Waits until the button is enabled. */
    void click(String name) {
        button(name).click();
    }

    Locator field(String name) {
        return page.getByLabel(phrase(name), new Page.GetByLabelOptions().setExact(true));
    }

    /** Opens one of an application's tabs, and waits for its title. */
    void tab(String name) {
        find(".tabs a[href$='/" + name + "']").click();
        assertThat(find("h1")).hasText(phrase(name.equals("pools") ? name : "page." + name));
    }

    Locator row(String card, String text) {
        return find(card + " tbody tr").filter(new Locator.FilterOptions().setHasText(text));
    }

    /** Saves the wait for the next refresh. */
    void refresh() {
        page.evaluate("dispatchEvent(new Event('refetch'))");
    }

    void assertHostileTextIn(String selector) {
        assertThat(find(selector).first()).containsText(HOSTILE);
        assertThat(find("#injected")).hasCount(0);
    }
}
