package dev.weft.study.model.topology;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import dev.weft.study.model.TextFile;
import dev.weft.study.model.TextFile.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads an edge list: on each line two nodes and perhaps a capacity. */
final class EdgeFile {
    private static final int MOST_NODES = 4096;
    private static final int MOST_LINKS = 32_768;
    private static final Pattern HEADING = Pattern.compile(
            "(?i)(from|source|src|start|tail|node ?_?[1a]) (to|target|dst|dest|destination|end|head|node ?_?[2b])");

    private final Path file;

    private EdgeFile(Path file) {
        this.file = file;
    }

    static Topology read(Path file) {
        return new EdgeFile(file)
                .build(withoutHeadings(TextFile.rows(TextFile.read(file)).stream()
                        .filter(row -> !row.isComment())
                        .toList()));
    }

    private static List<Row> withoutHeadings(List<Row> rows) {
        for (int index = 0; index < Math.min(rows.size(), 10); index++) {
            List<String> cells = rows.get(index).cells();
            // "node1 node2" is a link if those names come again.
            if (cells.size() >= 2
                    && HEADING.matcher(cells.get(0) + " " + cells.get(1)).matches()
                    && rows.stream()
                            .skip(index + 1L)
                            .noneMatch(row -> row.cells().contains(cells.get(0))
                                    || row.cells().contains(cells.get(1)))) {
                return rows.subList(index + 1, rows.size());
            }
        }
        List<Row> numbered = rows.stream()
                .dropWhile(row -> row.cells().size() < 2
                        || !(isWhole(row.cells().get(0)) || isWhole(row.cells().get(1))))
                .toList();
        boolean onlyNumbers = 2 * numbered.size() > rows.size()
                && numbered.stream()
                        .allMatch(row -> row.cells().stream().limit(2).allMatch(EdgeFile::isWhole));
        return onlyNumbers
                ? numbered
                : rows.stream().dropWhile(row -> !isLink(row)).toList();
    }

    private static boolean isWhole(String cell) {
        return cell.matches("\\d{1,9}");
    }

    private static boolean isLink(Row row) {
        List<String> cells = row.cells();
        return (cells.size() == 2 || (cells.size() == 3 && !Double.isNaN(TextFile.number(cells.get(2)))))
                && !cells.get(1).isEmpty();
    }

    private Topology build(List<Row> rows) {
        if (rows.isEmpty()) {
            throw new BadInputException(file + " has no links; write two nodes on each line, then perhaps a capacity");
        }
        for (Row row : rows) {
            require(isLink(row), row, "a link is two nodes, then perhaps a capacity");
            require(
                    row.cells().stream().allMatch(cell -> cell.indexOf(InputFile.UNREADABLE) < 0),
                    row,
                    "a name cannot be read; save the file as UTF-8");
        }
        Map<String, Integer> numbers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names =
                rows.stream().flatMap(row -> row.cells().stream().limit(2)).toList();
        List<String> labels = new ArrayList<>();
        for (String name : names.stream().allMatch(EdgeFile::isWhole)
                ? names.stream()
                        .sorted(Comparator.comparingInt(Integer::parseInt))
                        .toList()
                : names) {
            if (numbers.putIfAbsent(name, labels.size()) == null) {
                labels.add(name);
            }
        }
        Map<List<Integer>, Double> links = new LinkedHashMap<>();
        for (Row row : rows) {
            int a = requireNonNull(numbers.get(row.cells().get(0)));
            int b = requireNonNull(numbers.get(row.cells().get(1)));
            double capacity =
                    row.cells().size() == 3 ? TextFile.number(row.cells().get(2)) : 1;
            require(a != b, row, "a link cannot join a node to itself");
            require(capacity > 0 && capacity < 1e100, row, "a capacity must be a positive number");
            Double earlier = links.put(List.of(Math.min(a, b), Math.max(a, b)), capacity);
            require(
                    earlier == null || earlier == capacity,
                    row,
                    "this link was listed before with the capacity " + earlier);
        }
        if (labels.size() > MOST_NODES || links.size() > MOST_LINKS) {
            throw new BadInputException(file + " has " + labels.size() + " nodes and " + links.size()
                    + " links; the limits are " + MOST_NODES + " and " + MOST_LINKS);
        }
        Graph graph = new Graph(
                labels.size(),
                links.keySet().stream()
                        .flatMap(List::stream)
                        .mapToInt(Integer::intValue)
                        .toArray(),
                links.values().stream().mapToDouble(Double::doubleValue).toArray());
        int[] hops = graph.search(0).hops();
        for (int node = 0; node < hops.length; node++) {
            if (hops[node] < 0) {
                throw new BadInputException("the graph in " + file + " is disconnected: no route leads from '"
                        + labels.getFirst() + "' to '" + labels.get(node) + "'");
            }
        }
        return new EdgeList("edge list " + file.getFileName(), labels, graph);
    }

    private void require(boolean holds, Row row, String rule) {
        if (!holds) {
            throw new BadInputException(file + ", line " + row.line() + ": " + rule);
        }
    }
}
