package io.dynamicpool.dev.fleet;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The system's MariaDB, without the system's settings. */
final class LocalMariaDb extends LocalDatabase {
    LocalMariaDb(String scheme) {
        super(scheme);
    }

    @Override
    void install() {
        write("user.sql", """
                CREATE USER IF NOT EXISTS %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';
                GRANT ALL ON *.* TO %1$s@'127.0.0.1';
                """.formatted(NAME, password));
        run(List.of("mariadb-install-db", "--no-defaults", "--datadir=" + directory.resolve("data"), "--skip-test-db"));
    }

    @Override
    List<String> serverCommand() {
        return List.of(
                "mariadbd",
                "--no-defaults",
                "--datadir=" + directory.resolve("data"),
                "--socket=" + directory.resolve("socket"),
                "--init-file=" + directory.resolve("user.sql"),
                "--skip-name-resolve",
                "--bind-address=127.0.0.1",
                "--port=" + port);
    }

    @Override
    List<String> clientCommand(String sql) {
        return client("mariadb", "--execute=" + sql);
    }

    @Override
    List<String> stopCommand() {
        return clientCommand("SHUTDOWN");
    }

    @Override
    public Path dump() {
        Path file = directory.resolve("dump.sql");
        run(client("mariadb-dump", "--single-transaction", "--result-file=" + file, NAME));
        return file;
    }

    @Override
    public void load(Path dump) {
        run(client("mariadb", "--execute=source " + dump, NAME));
    }

    private List<String> client(String program, String... arguments) {
        return Stream.concat(
                        Stream.of(program, "--no-defaults", "--host=127.0.0.1", "--port=" + port, "--user=" + NAME),
                        Stream.of(arguments))
                .toList();
    }
}
