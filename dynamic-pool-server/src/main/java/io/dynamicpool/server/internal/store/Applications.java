package io.dynamicpool.server.internal.store;

import io.dynamicpool.server.internal.base.Refusal;
import io.dynamicpool.spring.internal.document.Format;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of applications. */
@Component
@RequiredArgsConstructor
public final class Applications {
    private final JdbcClient jdbc;

    public List<Application> all() {
        return jdbc.sql("SELECT * FROM application ORDER BY name")
                .query(Applications::row)
                .list();
    }

    /**
     * The application of this name.
     *
     * @throws Refusal if there is none
     */
    public Application get(String name) {
        return one("SELECT * FROM application WHERE name = ?", name);
    }

    /** As {@link #get}, and no other transaction changes the application until this one ends. */
    public Application lock(String name) {
        return one("SELECT * FROM application WHERE name = ? FOR UPDATE", name);
    }

    private Application one(String sql, String name) {
        return Optional.of(name)
                .filter(Application::isName)
                .flatMap(_ -> jdbc.sql(sql).param(name).query(Applications::row).optional())
                .orElseThrow(() -> Refusal.notFound(name));
    }

    private static Application row(ResultSet row, int number) throws SQLException {
        String connection = row.getString("nacos_connection");
        return new Application(
                row.getString("name"),
                Format.valueOf(row.getString("format")),
                row.getLong("revision"),
                row.getLong("hash"),
                row.getBoolean("approval"),
                connection == null
                        ? null
                        : new Application.NacosLocation(
                                connection, row.getString("nacos_group"), row.getString("nacos_data_id")));
    }

    public void create(String name, Format format) {
        if (!Application.isName(name)) {
            throw Refusal.badRequest("fleet.bad-application-name", name);
        }
        try {
            jdbc.sql("INSERT INTO application (name, format, revision, hash, approval) VALUES (?, ?, 0, 0, FALSE)")
                    .params(name, format.name())
                    .update();
        } catch (DuplicateKeyException e) {
            throw Refusal.conflict("fleet.exists", name);
        }
    }

    public void delete(String name) {
        jdbc.sql("DELETE FROM application WHERE name = ?").param(name).update();
        jdbc.sql("DELETE FROM account_role WHERE application = ?").param(name).update();
    }

    public void setApproval(String name, boolean required) {
        jdbc.sql("UPDATE application SET approval = ? WHERE name = ?")
                .params(required, name)
                .update();
    }

    public void setNacos(String name, Application.@Nullable NacosLocation location) {
        try {
            jdbc.sql("UPDATE application SET nacos_connection = ?, nacos_group = ?, nacos_data_id = ? WHERE name = ?")
                    .param(location == null ? null : location.connection())
                    .param(location == null ? null : location.group())
                    .param(location == null ? null : location.dataId())
                    .param(name)
                    .update();
        } catch (DuplicateKeyException e) {
            throw Refusal.conflict("fleet.nacos-taken", String.valueOf(location));
        }
    }
}
