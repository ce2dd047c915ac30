package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.base.Allowances;
import io.dynamicpool.server.internal.base.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.time.Duration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.session.web.http.SessionRepositoryFilter;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Anybody gets a session, for the CSRF token of the sign-in, and each is a row in the database. This limits them by address. */
@Component
@Order(SessionRepositoryFilter.DEFAULT_ORDER + 1)
final class NewSessionLimit extends OncePerRequestFilter {
    private final Allowances sessions = new Allowances(200, Duration.ofSeconds(1));

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public HttpSession getSession() {
                        return getSession(true);
                    }

                    @Override
                    public HttpSession getSession(boolean create) {
                        if (create
                                && super.getSession(false) == null
                                && !sessions.of(SignInLimits.network(getRemoteAddr()))
                                        .tryConsume(1)) {
                            throw Refusal.of(HttpStatus.TOO_MANY_REQUESTS, "fleet.too-many-sessions");
                        }
                        return super.getSession(create);
                    }
                },
                response);
    }
}
