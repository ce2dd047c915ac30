package io.dynamicpool.server.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.document.Format;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The command line: what its commands share, and what happens when none is named. */
@Command(
        name = "dynamic-pool-server",
        description = "With no command, starts the fleet server. Its settings are written as --server.port=9270.",
        scope = ScopeType.INHERIT,
        exitCodeOnExecutionException = RootCommand.FAILED,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:The document has faults.",
            "2:The command line is wrong.",
            "3:A file cannot be read.",
            "4:The command itself failed."
        })
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class RootCommand implements Callable<Integer> {

    static final int DONE = 0;
    static final int FAULTS = 1;
    static final int USAGE = 2;
    static final int UNREADABLE = 3;
    static final int FAILED = 4;

    final InputStream in;
    final PrintWriter out;
    final PrintWriter err;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--language", scope = ScopeType.INHERIT, paramLabel = "en|zh", description = "Default: the JVM's.")
    Locale language = Locale.getDefault();

    /** Returns the exit code. All text is written as UTF-8. */
    public static int run(InputStream in, OutputStream out, OutputStream err, String... arguments) {
        RootCommand root = new RootCommand(in, new PrintWriter(out, false, UTF_8), new PrintWriter(err, false, UTF_8));
        try {
            return new CommandLine(root)
                    .addSubcommand(new CheckCommand(root))
                    .addSubcommand(new ConvertCommand(root))
                    .registerConverter(Locale.class, tag -> Locale.forLanguageTag(tag.replace('_', '-')))
                    .registerConverter(
                            Format.class,
                            name -> Format.named(name)
                                    .orElseThrow(() -> new TypeConversionException("use yaml, properties or json")))
                    .setExpandAtFiles(false)
                    .setOut(root.out)
                    .setErr(root.err)
                    .setExecutionExceptionHandler((failure, _, _) -> root.report(failure))
                    .execute(arguments);
        } catch (VirtualMachineError e) {
            return root.report(e); // The JVM would exit with 1, which stands for faults.
        } finally {
            root.out.flush();
            root.err.flush();
        }
    }

    private int report(Throwable failure) {
        if (failure instanceof Input.Unreadable unreadable) {
            print(err, unreadable.reason);
            return UNREADABLE;
        }
        failure.printStackTrace(err);
        return FAILED;
    }

    void print(PrintWriter to, Message message) {
        to.println(message.text(language));
    }

    @Override
    public Integer call() {
        print(err, Message.of("command.none"));
        return USAGE;
    }
}
