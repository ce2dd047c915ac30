package io.dynamicpool.server.internal.command;

import io.dynamicpool.core.message.Fault;
import io.dynamicpool.core.message.Message;
import io.dynamicpool.spring.internal.check.DocumentDiff;
import io.dynamicpool.spring.internal.check.FaultLines;
import io.dynamicpool.spring.internal.check.OfflineCheck;
import io.dynamicpool.spring.internal.document.Document;
import io.dynamicpool.spring.internal.document.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import lombok.RequiredArgsConstructor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Checks a document, and prints every fault with its line.")
@RequiredArgsConstructor
final class CheckCommand implements Callable<Integer> {

    private final RootCommand root;

    @Parameters(index = "0", paramLabel = "FILE", description = "The document to publish, or - for standard input.")
    Path file = Path.of(Input.STANDARD);

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CURRENT",
            description = "The document that it replaces. Prints what would change for each pool.")
    @Nullable
    Path currentFile;

    @Option(names = "--format", paramLabel = "yaml|properties|json", description = "Default: by the extension.")
    @Nullable
    Format format;

    @Option(names = "--profile", split = ",", paramLabel = "NAME", description = "The active Spring profiles.")
    String[] profiles = {};

    @Override
    public Integer call() {
        if (file.equals(currentFile) && file.toString().equals(Input.STANDARD)) {
            root.print(root.err, Message.of("command.stdin-twice"));
            return RootCommand.USAGE;
        }
        Input input = Input.read(file, format, root.in);
        Input current = currentFile == null ? null : Input.read(currentFile, format, root.in);
        OfflineCheck check = OfflineCheck.of(input.text(), input.format(), profiles);
        int count = printFaults(input, check.document(), check.faultsForPublishing());
        List<Message> changes = List.of();
        if (current != null) {
            OfflineCheck before = OfflineCheck.of(current.text(), current.format(), profiles);
            count += printFaults(current, before.document(), before.faults());
            if (count == 0) {
                changes = changes(current, before, input, check);
                count = printFaults(input, check.document(), check.faultsAsEditOf(before));
            }
        }
        new FaultLines(check.document()).locate(check.notes()).forEach(note -> root.print(root.out, input.note(note)));
        changes.forEach(change -> root.print(root.out, change));
        root.print(root.out, count == 0 ? Message.of("command.valid", input) : Message.of("command.faults", count));
        return count == 0 ? RootCommand.DONE : RootCommand.FAULTS;
    }

    private int printFaults(Input input, Document document, List<Fault> faults) {
        List<FaultLines.Located> located = new FaultLines(document).locate(faults);
        located.forEach(fault -> root.print(root.out, input.fault(fault)));
        return located.size();
    }

    private static List<Message> changes(Input current, OfflineCheck before, Input input, OfflineCheck after) {
        List<Message> differences = DocumentDiff.between(before.document(), after.document());
        if (differences.isEmpty()) {
            return List.of(Message.of("command.no-changes", current, input));
        }
        List<Message> lines = new ArrayList<>(List.of(Message.of("command.changes", current, input)));
        differences.forEach(line -> lines.add(Message.of("command.indented", line)));
        return List.copyOf(lines);
    }
}
