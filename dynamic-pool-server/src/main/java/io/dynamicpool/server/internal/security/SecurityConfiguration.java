package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.server.internal.store.AuditLog;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.authentication.builders.AuthenticationManagerBuilder;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AuthenticationConverter;
import org.springframework.security.web.authentication.AuthenticationFilter;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.authentication.www.BasicAuthenticationConverter;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.util.StringUtils;

/**
 * Three ways in. Instances have their application's token. Scripts send credentials with each request, and never use a
 * session, so they need no CSRF token; the server never asks a browser for Basic credentials, so none sends them by
 * itself. Browsers have a session, with CSRF tokens.
 */
@Configuration(proxyBeanMethods = false)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public class SecurityConfiguration {
    public static final String SESSION_PATH = "/api/session";
    private static final String CONTENT_POLICY =
            "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final FilterRefusals refusals;

    @Bean
    static PasswordEncoder passwordEncoder() {
        return PasswordEncoderFactories.createDelegatingPasswordEncoder();
    }

    /** The link's routes check the token themselves, against a copy that serves while the database is down. */
    @Bean
    @Order(1)
    SecurityFilterChain instances(HttpSecurity http) {
        return stateless(http).securityMatcher("/link/**", "/health").build();
    }

    @Bean
    @Order(2)
    SecurityFilterChain scripts(HttpSecurity http, SignIns signIns) {
        AuthenticationConverter basic = new BasicAuthenticationConverter();
        AuthenticationFilter filter = new AuthenticationFilter(
                signIns,
                request -> bearerToken(request)
                        .<Authentication>map(token -> {
                            var attempt = new PreAuthenticatedAuthenticationToken("", token);
                            attempt.setDetails(new WebAuthenticationDetails(request.getRemoteAddr(), null));
                            return attempt;
                        })
                        .orElseGet(() -> basic.convert(request)));
        filter.setRequestMatcher(request -> request.getServletPath().startsWith("/api/"));
        filter.setSuccessHandler((request, _, user) -> signIns.recordScript(user, request));
        filter.setFailureHandler(this::refuseSignIn);
        return common(stateless(http))
                .securityMatcher(request -> request.getHeader(HttpHeaders.AUTHORIZATION) != null)
                .addFilterAt(filter, BasicAuthenticationFilter.class)
                .build();
    }

    @Bean
    @Order(3)
    SecurityFilterChain browsers(
            HttpSecurity http, SignIns signIns, Users users, ObjectProvider<ClientRegistrationRepository> providers) {
        common(http)
                .requestCache(AbstractHttpConfigurer::disable)
                .authenticationProvider(new AuthenticationProvider() {
                    @Override
                    public Authentication authenticate(Authentication attempt) {
                        return signIns.authenticate(attempt);
                    }

                    @Override
                    public boolean supports(Class<?> type) {
                        return type == UsernamePasswordAuthenticationToken.class;
                    }
                })
                .formLogin(form -> form.loginPage("/")
                        .loginProcessingUrl("/api/sign-in")
                        .failureHandler(this::refuseSignIn)
                        .successHandler((request, response, user) -> {
                            onSignIn(signIns, user, request, "password");
                            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
                        }))
                .logout(logout -> logout.logoutUrl("/api/sign-out").logoutSuccessHandler((request, response, user) -> {
                    if (user != null) {
                        signIns.record(AuditLog.Action.SIGN_OUT, user, request, "");
                    }
                    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
                }));
        // Or Spring Security would try a wrong password again, with the same bean as the parent of its own manager.
        http.getSharedObject(AuthenticationManagerBuilder.class).parentAuthenticationManager(null);
        if (providers.getIfAvailable() != null) {
            http.oauth2Login(login -> login.loginPage("/")
                    .authorizedClientRepository(new NoProviderTokens())
                    .userInfoEndpoint(endpoint -> endpoint.oidcUserService(new OpenIdAccounts(users))
                            .userService(_ -> {
                                // Without the scope openid, the provider's name for a person could be that of a local
                                // account.
                                throw new OAuth2AuthenticationException("scope_openid_is_missing");
                            }))
                    .failureHandler((request, response, _) -> {
                        signIns.recordFailureWithinLimits(request.getRemoteAddr(), "openid");
                        response.sendRedirect(request.getContextPath() + "/?failed");
                    })
                    .successHandler((request, response, user) -> {
                        onSignIn(signIns, user, request, "openid");
                        response.sendRedirect(request.getContextPath() + "/");
                    }));
        }
        return http.build();
    }

    private static void onSignIn(SignIns signIns, Authentication user, HttpServletRequest request, String method) {
        signIns.record(AuditLog.Action.SIGN_IN, user, request, method);
        // Makes the session's new token now. Two tabs that made it later would both insert its row.
        var _ = ((CsrfToken) request.getAttribute(CsrfToken.class.getName())).getToken();
    }

    public static Optional<String> bearerToken(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> StringUtils.startsWithIgnoreCase(header, "Bearer "))
                .map(header -> header.substring("Bearer ".length()).strip());
    }

    private static HttpSecurity stateless(HttpSecurity http) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS));
    }

    private HttpSecurity common(HttpSecurity http) {
        return http.headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY)))
                .authorizeHttpRequests(requests -> requests.requestMatchers(
                                HttpMethod.GET, "/", "/page/**", "/console/**", SESSION_PATH)
                        .permitAll()
                        .dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(failures -> failures.authenticationEntryPoint((request, response, _) ->
                                refuse(request, response, HttpStatus.UNAUTHORIZED, "fleet.sign-in"))
                        .accessDeniedHandler((request, response, _) ->
                                refuse(request, response, HttpStatus.FORBIDDEN, "fleet.csrf")));
    }

    private void refuseSignIn(HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
            throws IOException {
        switch (failure) {
            case SignIns.TooManyFailures _ -> {
                response.setHeader(HttpHeaders.RETRY_AFTER, "30");
                refuse(request, response, HttpStatus.TOO_MANY_REQUESTS, "fleet.too-many-sign-ins");
            }
            case AuthenticationServiceException _ ->
                refuse(request, response, HttpStatus.SERVICE_UNAVAILABLE, "fleet.no-database");
            default -> refuse(request, response, HttpStatus.UNAUTHORIZED, "fleet.wrong-credentials");
        }
    }

    private void refuse(HttpServletRequest request, HttpServletResponse response, HttpStatus status, String code)
            throws IOException {
        refusals.write(Refusal.of(status, code), request, response);
    }
}
