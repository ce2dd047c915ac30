package io.dynamicpool.server.internal.security;

import io.dynamicpool.server.internal.store.Accounts;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.userinfo.OAuth2UserService;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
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
        return new NamedUser(theirs, name);
    }

    private static final class NamedUser extends DefaultOidcUser {
        private static final long serialVersionUID = 1L;

        private final String account;

        NamedUser(OidcUser theirs, String account) {
            super(List.of(), theirs.getIdToken());
            this.account = account;
        }

        @Override
        public String getName() {
            return account;
        }
    }
}
