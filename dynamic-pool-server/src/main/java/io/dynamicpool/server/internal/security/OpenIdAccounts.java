package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.store.Accounts;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.userinfo.OAuth2UserService;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;

/** Gives a person from an OpenID Connect provider an account whose name no local user and no other provider can have. */
@RequiredArgsConstructor
final class OpenIdAccounts implements OAuth2UserService<OidcUserRequest, OidcUser> {
    private final Users users;
    private final OidcUserService provider = new OidcUserService();

    @Override
    public OidcUser loadUser(OidcUserRequest request) {
        OidcUser theirs = provider.loadUser(request);
        String name = request.getClientRegistration().getRegistrationId() + ":" + theirs.getName();
        if (!Accounts.isName(name)) {
            throw new OAuth2AuthenticationException("unusable_user_name");
        }
        users.welcome(name);
        // Without the provider's token and claims, as a session is stored in the database.
        return new DefaultOidcUser(
                List.of(), OidcIdToken.withTokenValue("omitted").subject(name).build());
    }
}
