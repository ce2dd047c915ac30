package io.dynamicpool.server.internal.base;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.LocaleResolver;

/** The language of an answer: English unless the query has {@code language=zh}, so a script always gets the same words. */
public final class RequestLanguage implements LocaleResolver {
    public static Locale of(HttpServletRequest request) {
        return ("&" + request.getQueryString()).contains("&language=zh") ? Locale.CHINESE : Locale.ENGLISH;
    }

    @Override
    public Locale resolveLocale(HttpServletRequest request) {
        return of(request);
    }

    @Override
    public void setLocale(HttpServletRequest request, @Nullable HttpServletResponse response, @Nullable Locale locale) {
        throw new UnsupportedOperationException("The language is part of each request");
    }
}
