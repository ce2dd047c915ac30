package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.store.Accounts;
import io.dynamicpool.server.internal.store.Actor;
import io.dynamicpool.server.internal.store.Applications;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Applies {@link Requires} before a request's body is read. */
@Component
@RequiredArgsConstructor
public final class RoleCheck implements HandlerInterceptor {
    private final Accounts accounts;
    private final Applications applications;

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Requires needed = handler instanceof HandlerMethod method ? method.getMethodAnnotation(Requires.class) : null;
        Principal principal = request.getUserPrincipal();
        Accounts.Account account = Optional.ofNullable(principal)
                .flatMap(user -> accounts.find(user.getName()))
                .orElseThrow(() -> Refusal.of(HttpStatus.UNAUTHORIZED, "fleet.sign-in"));
        if (needed == null) {
            throw Refusal.notFound(request.getRequestURI());
        }
        Caller caller = new Caller(
                account,
                new Actor(account.name(), request.getRemoteAddr()),
                principal instanceof PreAuthenticatedAuthenticationToken);
        String application =
                request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> variables
                                && variables.get("application") instanceof String name
                        ? name
                        : null;
        caller.require(needed.value(), application == null || needed.everywhere() ? Accounts.ALL : application);
        if (application != null) {
            request.setAttribute("application", applications.get(application));
        }
        request.setAttribute(Caller.ATTRIBUTE, caller);
        return true;
    }
}
