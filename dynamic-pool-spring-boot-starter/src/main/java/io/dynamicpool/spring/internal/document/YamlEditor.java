package io.dynamicpool.spring.internal.document;

import io.dynamicpool.core.settings.Setting;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Proposes changes to a text in YAML or JSON that set or remove keys in one entry, and leave every other character as it is. */
@RequiredArgsConstructor
final class YamlEditor implements DocumentEditor.Proposals {
    private static final Pattern PLAIN = Pattern.compile("(?!null$|Null$|NULL$)\\w[\\w.-]*");

    private final String text;
    private final boolean json;
    private final EntryName name;

    /** A value at any depth of a mapping, with the dotted key that leads to it. */
    private record Pair(String key, Node keyNode, Node value) {}

    @Override
    public Stream<List<Splice>> changing(Map<String, Object> values) {
        return entries().flatMap(entry -> change(entry, values).stream()).map(List::of);
    }

    /** Those that could be the pool's. */
    private Stream<MappingNode> entries() {
        return roots().flatMap(this::underHeading)
                .flatMap(node -> node instanceof SequenceNode list ? list.getValue().stream() : Stream.of(node))
                .flatMap(YamlEditor::mapping)
                .filter(entry -> name.mayBeAmong(pairs("", entry)
                        .flatMap(pair ->
                                pair.value instanceof ScalarNode scalar ? Stream.of(scalar.getValue()) : Stream.empty())
                        .toList()));
    }

    private Optional<Splice> change(MappingNode entry, Map<String, Object> values) {
        int start = start(entry);
        List<Splice> splices = new ArrayList<>();
        Map<String, Object> added = new LinkedHashMap<>(values);
        values.forEach((key, value) -> pairs("", entry)
                .filter(pair -> !(pair.value instanceof MappingNode) && EntryName.spells(pair.key, key))
                .forEach(pair -> {
                    added.remove(key);
                    splices.add(replace(pair, value));
                }));
        // An alias has the place of its anchor, which other entries share.
        if (splices.stream().anyMatch(splice -> splice.start() < start || splice.end() < splice.start())
                || splices.stream().map(Splice::start).distinct().count() < splices.size()) {
            return Optional.empty();
        }
        splices.add(append(entry, lines(added)));
        int lineStart = Splice.lineStart(text, start);
        return Optional.of(Splice.over(
                text,
                text.substring(lineStart, start).matches("[ -]*") ? lineStart : start,
                isFlow(entry) ? end(entry) : Splice.lineEnd(text, end(entry)),
                splices));
    }

    /** A list in block style keeps that style if it is still a list with items. */
    private Splice replace(Pair pair, Object value) {
        int from = start(pair.value);
        int to = end(pair.value);
        if (!(pair.value instanceof SequenceNode list) || isFlow(list)) {
            return new Splice(from, to, (from == to ? " " : "") + inline(value, json));
        }
        if (value instanceof List<?> items && !items.isEmpty()) {
            return new Splice(
                    from,
                    to,
                    items.stream().map(item -> "- " + inline(item, json)).collect(Collectors.joining(newLineAt(list))));
        }
        return new Splice(end(pair.keyNode), to, ": " + inline(value, json));
    }

    @Override
    public Stream<List<Splice>> adding(Map<String, Object> values) {
        List<String> entry = lines(name.entryWith(values));
        String braced = "{" + String.join(", ", entry) + "}";
        List<String> item = IntStream.range(0, entry.size())
                .mapToObj(i -> (i == 0 && name.isInList() ? "- " : name.isInList() ? "  " : "") + entry.get(i))
                .toList();
        Stream<Splice> toList = roots().flatMap(this::underHeading)
                .flatMap(node -> node instanceof SequenceNode list
                        ? Stream.of(append(list, isFlow(list) ? List.of(braced) : item))
                        : Stream.empty());
        String heading = inline(name.fullHeading(), json) + ":";
        List<String> inFlow = List.of(heading + " " + (name.isInList() ? "[" + braced + "]" : braced));
        List<String> inBlock = Stream.concat(Stream.of(heading), item.stream().map(line -> "  " + line))
                .toList();
        return Stream.concat(toList, roots().map(root -> append(root, isFlow(root) ? inFlow : inBlock)))
                .map(List::of);
    }

    @Override
    public Stream<List<Splice>> removing(Setting<?> key) {
        return entries().map(entry -> removals("", entry, key.key()));
    }

    private List<Splice> removals(String prefix, MappingNode mapping, String key) {
        List<NodeTuple> tuples = mapping.getValue();
        List<Boolean> removed =
                tuples.stream().map(tuple -> holdsOnly(prefix, tuple, key)).toList();
        List<Splice> splices = new ArrayList<>();
        for (int i = 0; i < tuples.size(); i++) {
            NodeTuple tuple = tuples.get(i);
            if (removed.get(i)) {
                splices.add(isFlow(mapping) ? removalInFlow(tuples, removed, i) : removalInBlock(tuples, removed, i));
            } else if (tuple.getKeyNode() instanceof ScalarNode heading
                    && tuple.getValueNode() instanceof MappingNode below
                    // An alias has the place of its anchor, which is earlier.
                    && start(below) > start(heading)) {
                splices.addAll(removals(prefix + heading.getValue() + ".", below, key));
            }
        }
        return splices;
    }

    /** Whether it is the key, or a heading with nothing else under it. */
    private static boolean holdsOnly(String prefix, NodeTuple tuple, String key) {
        if (!(tuple.getKeyNode() instanceof ScalarNode typed)
                || typed.getValue().equals("<<")) {
            return false;
        }
        String path = prefix + typed.getValue();
        if (tuple.getValueNode() instanceof MappingNode below
                && !below.getValue().isEmpty()) {
            return below.getValue().stream().allMatch(each -> holdsOnly(path + ".", each, key));
        }
        return EntryName.belongsTo(path, key);
    }

    /** Takes the comma after the pair with it, or the one before it if no pair stays after it. */
    private Splice removalInFlow(List<NodeTuple> tuples, List<Boolean> removed, int index) {
        int start = start(tuples.get(index).getKeyNode());
        return removed.lastIndexOf(false) > index
                ? new Splice(start, start(tuples.get(index + 1).getKeyNode()), "")
                : new Splice(index == 0 ? start : end(tuples.get(index - 1)), end(tuples.get(index)), "");
    }

    /** Takes the pair's lines. If it stands after a list's dash, the next pair moves up to there. */
    private Splice removalInBlock(List<NodeTuple> tuples, List<Boolean> removed, int index) {
        int start = start(tuples.get(index).getKeyNode());
        int end = Splice.lineEnd(text, end(tuples.get(index)));
        int lineStart = Splice.lineStart(text, start);
        if (text.substring(lineStart, start).isBlank()) {
            return new Splice(lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1), end, "");
        }
        if (removed.indexOf(false) == index + 1) {
            int next = start(tuples.get(index + 1).getKeyNode());
            if (next > end && text.substring(end, next).isBlank()) {
                return new Splice(start, next, "");
            }
        }
        return new Splice(start, end, "");
    }

    /** Adds items to a flow collection, or lines to a block. */
    private Splice append(CollectionNode<?> collection, List<String> lines) {
        if (isFlow(collection)) {
            String before = text.substring(0, end(collection) - 1).stripTrailing();
            boolean needsComma = !lines.isEmpty() && !collection.getValue().isEmpty() && !before.endsWith(",");
            return Splice.insertion(before.length(), (needsComma ? ", " : "") + String.join(", ", lines));
        }
        Node first = collection instanceof MappingNode mapping
                ? mapping.getValue().get(0).getKeyNode()
                : collection;
        String lineStart = newLineAt(first);
        return Splice.insertion(
                Splice.lineEnd(text, end(collection)),
                lines.stream().map(line -> lineStart + line).collect(Collectors.joining()));
    }

    private String newLineAt(Node node) {
        return Splice.lineBreak(text) + " ".repeat(node.getStartMark().getColumn());
    }

    private List<String> lines(Map<String, Object> values) {
        return inlinePairs(values, json).toList();
    }

    private static Stream<String> inlinePairs(Map<?, ?> values, boolean json) {
        return values.entrySet().stream()
                .map(pair -> inline(pair.getKey(), json) + ": " + inline(pair.getValue(), json));
    }

    /** The value on one line. */
    static String inline(Object value, boolean json) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> inline(item, json)).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return inlinePairs(map, json).collect(Collectors.joining(", ", "{", "}"));
        }
        return value instanceof String string && (json || !PLAIN.matcher(string).matches())
                ? '"' + string.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
                : value.toString();
    }

    /** None if the text can be parsed only after a repair that moves its characters. */
    private Stream<MappingNode> roots() {
        String parsed = YamlMistakes.repair(json ? text.replace('\t', ' ').replace("\\/", "//") : text);
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        List<Node> roots = new ArrayList<>();
        if (parsed.length() == text.length()) {
            new Yaml(options).composeAll(new StringReader(parsed)).forEach(roots::add);
        }
        return roots.stream().flatMap(YamlEditor::mapping);
    }

    private Stream<Node> underHeading(MappingNode root) {
        return pairs("", root).filter(pair -> name.isHeading(pair.key)).map(Pair::value);
    }

    private static Stream<Pair> pairs(String prefix, MappingNode mapping) {
        return mapping.getValue().stream().flatMap(tuple -> {
            if (!(tuple.getKeyNode() instanceof ScalarNode key)
                    || key.getValue().equals("<<")) {
                return Stream.empty();
            }
            Pair pair = new Pair(prefix + key.getValue(), key, tuple.getValueNode());
            return Stream.concat(Stream.of(pair), mapping(pair.value).flatMap(below -> pairs(pair.key + ".", below)));
        });
    }

    private static Stream<MappingNode> mapping(Node node) {
        return node instanceof MappingNode mapping ? Stream.of(mapping) : Stream.empty();
    }

    private static boolean isFlow(CollectionNode<?> node) {
        return node.getFlowStyle() == DumperOptions.FlowStyle.FLOW;
    }

    private int start(Node node) {
        return text.offsetByCodePoints(0, node.getStartMark().getIndex());
    }

    private int end(Node node) {
        return text.offsetByCodePoints(0, endInCodePoints(node));
    }

    /** Without the line breaks that end a text of several lines. */
    private int end(NodeTuple tuple) {
        int end = Math.max(end(tuple.getKeyNode()), end(tuple.getValueNode()));
        return text.substring(0, end).stripTrailing().length();
    }

    /** A block's own end mark lies after the comments that follow it, which belong to what comes next. */
    private static int endInCodePoints(Node node) {
        if (!(node instanceof CollectionNode<?> block) || isFlow(block)) {
            return node.getEndMark().getIndex();
        }
        return block.getValue().stream()
                .flatMap(item -> item instanceof NodeTuple tuple
                        ? Stream.of(tuple.getKeyNode(), tuple.getValueNode())
                        : Stream.of((Node) item))
                .mapToInt(YamlEditor::endInCodePoints)
                .max()
                .orElseThrow();
    }
}
