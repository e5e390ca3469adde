package org.trefoil.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.benchmarks.Sketch.Rows;
import org.trefoil.demo.CustomerData;
import org.trefoil.demo.Table;

/** The jobs that are timed. All start from the paper's project. */
final class Jobs {
    private static final int WIDE_FIELDS = 100;
    private static final int ORDERS_A_CUSTOMER = 5;
    private static final int PRODUCTS = 1000;
    private static final int STORES = 100;

    private Jobs() {}

    static FileJob customers(Bench bench, CustomerData data, Launcher launcher, String name) throws IOException {
        return new FileJob(bench, name, project(bench), List.of(data.customerTable(), data.addressTable()), launcher);
    }

    /** Half of the customers share one address, a quarter a second, and so on to the fourth. */
    static FileJob skewed(Bench bench) throws IOException {
        Table even = bench.data().customerTable();
        Table skewed = new Table(even.name(), even.rows(), even.seed(), (id, random, padding) -> {
            String line = even.lines().line(id, random, padding);
            int crowded = Long.numberOfTrailingZeros(random.nextLong()) + 1;
            return crowded > 4 ? line : line.substring(0, line.lastIndexOf('|') + 1) + crowded;
        });
        return job(bench, "Skewed keys", project(bench), skewed, bench.data().addressTable());
    }

    /** A hundred more fields go from each customer to the dimension. */
    static FileJob wide(Bench bench) throws IOException {
        Path project = project(bench);
        String fields = IntStream.range(0, WIDE_FIELDS)
                .mapToObj(i -> "<Field name=\"extra" + i + "\" type=\"string\"/>\n")
                .collect(Collectors.joining());
        for (String record : List.of("customer", "customer_dimension")) {
            Path file = project.resolve("meta/" + record + ".fmt");
            Files.writeString(file, Files.readString(file).replace("</Record>", fields + "</Record>"));
        }
        Table narrow = bench.data().customerTable();
        Table wide = new Table(
                narrow.name(),
                narrow.rows(),
                narrow.seed(),
                (id, random, padding) -> narrow.lines().line(id, random, padding)
                        + random.ints(WIDE_FIELDS, 0, 10_000_000)
                                .mapToObj(value -> "|" + value)
                                .collect(Collectors.joining()));
        return job(bench, "Wide rows", project, wide, bench.data().addressTable());
    }

    /** Counts the cleansed addresses of each street. */
    static FileJob aggregate(Bench bench) throws IOException {
        Path project = project(bench);
        Sketch sketch = new Sketch(project);
        sketch.write(sketch.aggregate(
                sketch.cleanAddresses(),
                "city;street",
                "$city:=$city;$street:=$street;$address_count:=count();$lowest_zip:=min($zip);",
                Sketch.record("street", "city", "street", "address_count", "lowest_zip")));
        return job(bench, "Aggregate", project, bench.data().addressTable());
    }

    /** Orders with their customer, delivery address, product and store. The first two are cleansed. */
    static FileJob star(Bench bench) throws IOException {
        Path project = project(bench);
        Sketch sketch = new Sketch(project);
        Rows rows = sketch.join(orders(sketch), sketch.cleanAddresses(), "address_id");
        rows = sketch.join(rows, sketch.cleanPhones(sketch.read("customers", sketch.known("customer"))), "customer_id");
        rows = sketch.join(
                rows, sketch.read("products", Sketch.record("product", "product_id", "product")), "product_id");
        sketch.write(sketch.join(rows, sketch.read("stores", Sketch.record("store", "store_id", "store")), "store_id"));
        CustomerData data = buyers(bench);
        return job(
                bench,
                "Star",
                project,
                orders(bench),
                data.customerTable(),
                data.addressTable(),
                names(bench, "products", PRODUCTS),
                names(bench, "stores", STORES));
    }

    private static Rows orders(Sketch sketch) {
        return sketch.read(
                "orders",
                Sketch.record(
                        "order", "order_id", "customer_id", "address_id", "product_id", "store_id", "item_count"));
    }

    private static Table orders(Bench bench) {
        int customers = buyers(bench).customers();
        return new Table(
                "orders",
                bench.options().rows,
                bench.options().seed + 2,
                (id, random, padding) -> id
                        + IntStream.of(customers, customers, PRODUCTS, STORES, 9)
                                .mapToObj(most -> "|" + (random.nextInt(most) + 1))
                                .collect(Collectors.joining()));
    }

    private static CustomerData buyers(Bench bench) {
        return new CustomerData(Math.max(1, bench.options().rows / ORDERS_A_CUSTOMER), 1, bench.options().seed);
    }

    private static Table names(Bench bench, String table, int rows) {
        return new Table(
                table, rows, bench.options().seed + rows, (id, random, padding) -> id + "|Name " + random.nextInt());
    }

    private static FileJob job(Bench bench, String name, Path project, Table... tables) {
        return new FileJob(bench, name, project, List.of(tables), bench.engine());
    }

    /** With the states, which never change. */
    private static Path project(Bench bench) throws IOException {
        Path project = bench.newProject("job");
        CustomerData.STATE_TABLE.writeToday(project.resolve("data-in"));
        return project;
    }
}
