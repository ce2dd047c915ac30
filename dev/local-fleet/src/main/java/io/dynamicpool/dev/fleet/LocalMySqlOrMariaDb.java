package io.dynamicpool.dev.fleet;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The options and statements that the programs of MySQL and MariaDB share. None reads the system's settings. */
abstract class LocalMySqlOrMariaDb extends LocalDatabase {
    private final String client;
    private final String dumper;

    LocalMySqlOrMariaDb(String scheme, String client, String dumper) {
        super(scheme);
        this.client = client;
        this.dumper = dumper;
    }

    /** A command line on the data directory. */
    final List<String> onData(String program, String... options) {
        return Stream.concat(
                        Stream.of(program, "--no-defaults", "--datadir=" + directory.resolve("data")),
                        Stream.of(options))
                .toList();
    }

    final List<String> server(String program, String... options) {
        Path user = write("user.sql", """
                CREATE USER IF NOT EXISTS %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';
                GRANT ALL ON *.* TO %1$s@'127.0.0.1';
                """.formatted(NAME, password));
        return Stream.concat(
                        onData(program, options).stream(),
                        Stream.of(
                                "--socket=" + directory.resolve("socket"),
                                "--init-file=" + user,
                                "--skip-name-resolve",
                                "--bind-address=127.0.0.1",
                                "--port=" + port))
                .toList();
    }

    @Override
    final List<String> clientCommand(String sql) {
        return connected(client, "--execute=" + sql);
    }

    @Override
    final List<String> stopCommand() {
        return clientCommand("SHUTDOWN");
    }

    @Override
    public final Path dump() {
        Path file = directory.resolve("dump.sql");
        run(connected(dumper, "--single-transaction", "--result-file=" + file, NAME));
        return file;
    }

    @Override
    public final void load(Path dump) {
        run(connected(client, "--execute=source " + dump, NAME));
    }

    private List<String> connected(String program, String... arguments) {
        return Stream.concat(
                        Stream.of(program, "--no-defaults", "--host=127.0.0.1", "--port=" + port, "--user=" + NAME),
                        Stream.of(arguments))
                .toList();
    }
}
