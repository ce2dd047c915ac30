package io.dynamicpool.server.internal.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import io.dynamicpool.server.internal.Api;
import io.dynamicpool.server.internal.TestApplication;
import io.dynamicpool.server.internal.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.OAuth2AuthorizationServerConfiguration;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.server.authorization.client.InMemoryRegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.settings.AuthorizationServerSettings;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;
import tools.jackson.databind.JsonNode;

/** Signs in through Spring's authorization server, at which a person is called admin too. */
class OpenIdTest {
    /** No component annotation, as the server would find it. */
    @EnableAutoConfiguration(exclude = {DataSourceAutoConfiguration.class})
    static class Provider {
        @Bean
        SecurityFilterChain provider(HttpSecurity http) {
            return http.oauth2AuthorizationServer(server -> server.oidc(Customizer.withDefaults()))
                    .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                    .formLogin(Customizer.withDefaults())
                    .build();
        }

        @Bean
        UserDetailsService people() {
            return new InMemoryUserDetailsManager(new User("admin", "{noop}theirs", List.of()));
        }

        @Bean
        RegisteredClientRepository clients() {
            // The port of a loopback address is not compared.
            return new InMemoryRegisteredClientRepository(RegisteredClient.withId("1")
                    .clientId("pools")
                    .clientSecret("{noop}hunter2")
                    .authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE)
                    .redirectUri("http://127.0.0.1/login/oauth2/code/company")
                    .scope("openid")
                    .build());
        }

        @Bean
        JWKSource<SecurityContext> keys() throws JOSEException {
            return new ImmutableJWKSet<>(
                    new JWKSet(new RSAKeyGenerator(2048).keyID("1").generate()));
        }

        @Bean
        JwtDecoder decoder(JWKSource<SecurityContext> keys) {
            return OAuth2AuthorizationServerConfiguration.jwtDecoder(keys);
        }

        @Bean
        AuthorizationServerSettings settings() {
            return AuthorizationServerSettings.builder().build();
        }
    }

    @Test
    void aPersonFromTheProviderGetsAnAccountOfTheirOwnWithNoRole() {
        try (ConfigurableApplicationContext provider =
                new SpringApplicationBuilder(Provider.class).run("--server.address=127.0.0.1", "--server.port=0")) {
            String issuer = "http://127.0.0.1:" + provider.getEnvironment().getProperty("local.server.port");
            String keys = "--spring.security.oauth2.client.";
            try (TestServer server = new TestServer(
                    "--DYNAMIC_POOL_ADMIN_PASSWORD=" + TestServer.PASSWORD,
                    keys + "provider.company.issuer-uri=" + issuer,
                    keys + "registration.company.client-id=pools",
                    keys + "registration.company.client-secret=hunter2",
                    keys + "registration.company.scope=openid")) {
                TestApplication shop = server.newApplication();
                Api atProvider = new Api(issuer);
                String csrf = atProvider
                        .call("GET", "/login", "")
                        .text()
                        .replaceFirst("(?s).*name=\"_csrf\"[^>]*value=\"([^\"]+).*", "$1");
                atProvider
                        .call("POST", "/login", "username=admin&password=theirs&_csrf=" + csrf)
                        .expect(302);
                Api browser = server.api();

                String start = "/"
                        + browser.get("/api/session")
                                .path("providers")
                                .get(0)
                                .path("url")
                                .asString();
                String back = next(atProvider, next(browser, start));
                assertThat(next(server.api(), back)).as("in another browser").isEqualTo("/?failed");
                assertThat(next(browser, back)).isEqualTo("/");

                assertThat(server.bean(JdbcClient.class)
                                .sql("SELECT ATTRIBUTE_BYTES FROM SPRING_SESSION_ATTRIBUTES")
                                .query((row, _) -> new String(row.getBytes(1), UTF_8))
                                .list())
                        .as("no client secret and no signed token")
                        .noneMatch(stored -> stored.contains("hunter2") || stored.contains("eyJ"));
                JsonNode session = browser.get("/api/session");
                assertThat(session.path("user").asString()).isEqualTo("company:admin");
                assertThat(session.path("administrator").asBoolean()).isFalse();
                assertThat(browser.get("/api/applications")).isEmpty();
                server.admin()
                        .call(
                                "PUT",
                                "/api/roles",
                                Map.of("user", "company:admin", "application", shop.name(), "role", "editor"))
                        .expect(204);
                browser.withCsrfToken()
                        .call("PUT", shop.path("/document"), TestApplication.document(2))
                        .expect(200);
                assertThat(server.admin()
                                .get("/api/audit")
                                .valueStream()
                                .filter(entry -> entry.path("detail").asString().equals("openid")))
                        .extracting(entry -> entry.path("action").asString())
                        .containsExactly("sign-in", "sign-in-failed");
                server.api().signIn("company:admin", "").expect(401);
                server.api().signIn("admin", TestServer.PASSWORD).expect(204);

                server.admin()
                        .call("DELETE", "/api/users?name=company:admin", "")
                        .expect(204);
                browser.call("GET", "/api/applications", "").expect(401);
            }
        }
    }

    /** The path that the answer redirects to. */
    private static String next(Api browser, String path) {
        return browser.call("GET", path, "")
                .expect(302)
                .headers()
                .firstValue("Location")
                .orElseThrow()
                .replaceFirst("^http://[^/]+", "");
    }
}
