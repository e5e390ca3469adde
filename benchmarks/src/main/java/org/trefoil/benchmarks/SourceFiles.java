package org.trefoil.benchmarks;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.trefoil.benchmarks.Row.Layout;
import org.trefoil.benchmarks.SourceFile.Format;

/** The data of the ordinary jobs. Each takes the rows of the job's facts, which have about 64 bytes each. */
final class SourceFiles {
    static final int DAILY_FILES = 100;

    private static final int PRODUCTS = 2000;
    private static final int STORES = 200;
    private static final int DAYS = 730;
    private static final Layout PIPES = Layout.delimited("|");
    private static final List<String> FIRST_NAMES =
            words("Ada Björn Chen Dana Emil Fatima Gus Hana Ivan José Kim Lena");
    private static final List<String> LAST_NAMES =
            words("Novák Smith Okafor Tanaka Meyer Rossi Silva Khan Dubois Berg");
    private static final List<String> REGIONS =
            IntStream.range(10, 60).mapToObj(i -> "Region " + i).toList();
    private static final List<String> SEGMENTS = words("consumer business public education charity reseller");
    private static final List<String> CATEGORIES = words("Food Garden Toys Books Tools Sports Music Office");
    private static final List<String> CITIES = words("Prague Lyon Porto Graz Leeds Turin Ghent");
    private static final List<String> CHANNELS = words("online counter phone partner");
    private static final List<String> PAGES = words("home search product basket checkout account help offers");
    private static final List<String> METHODS = words("GET GET GET GET GET GET GET POST");
    private static final List<String> HTTP_STATUSES = words("200 200 200 200 200 200 200 304 404 500");
    private static final List<String> ACCOUNT_STATUSES = words("active active overdrawn frozen closed");
    private static final List<String> INVOICE_STATUSES = words("paid paid paid paid paid paid open open late void");
    private static final List<String> REMARKS =
            List.of("Thank you", "Net 30", "Rush, by air", "2\"\" pipes", "Gate 4\r\nRing", "Repeat order", "By phone");
    private static final List<String> DEVICES = words("Firefox/Linux Safari/iPhone Chrome/Android Edge/Windows");

    private SourceFiles() {}

    static SourceFile sales(int rows) {
        String header = "sale_id|sold_on|customer_id|product_id|store_id|quantity|price|channel|receipt\n";
        return file("sales.txt", rows, PIPES, header, row -> {
            row.number(row.id()).day(dayOf(row, rows)).number(customer(row, rows));
            row.number(SourceFile.id(row.lasting(PRODUCTS))).number(SourceFile.id(row.lasting(STORES)));
            row.number(1 + row.changing(20)).money(50 + row.changing(50_000));
            row.text(row.lasting(CHANNELS)).text("R-").and(row.lasting(1_000_000_000));
        });
    }

    static SourceFile customers(int rows) {
        return customers("customers.txt", rows, "customer_id|name|email|region|segment\n");
    }

    /** Customers without a header. */
    static SourceFile holders(int rows) {
        return customers("holders.txt", rows, "");
    }

    private static SourceFile customers(String name, int rows, String header) {
        return file(name, keys(rows), PIPES, header, row -> {
            row.number(row.id()).text(row.lasting(FIRST_NAMES)).and(" ").and(row.changing(LAST_NAMES));
            row.text("c").and(row.changing(100_000_000)).and("@example.org");
            row.text(row.changing(REGIONS)).text(row.lasting(SEGMENTS));
        });
    }

    static SourceFile products() {
        return file("products.txt", PRODUCTS, PIPES, "", row -> {
            row.number(row.id()).text("Item ").and(row.changing(100_000)).text(row.lasting(CATEGORIES));
        });
    }

    static SourceFile stores() {
        return file("stores.txt", STORES, PIPES, "", row -> {
            row.number(row.id()).text("Shop ").and(row.changing(10_000)).text(row.lasting(CITIES));
        });
    }

    static SourceFile requests(int rows, int day) {
        int daily = Math.max(1, rows / DAILY_FILES);
        long firstId = 1 + (long) day * SourceFile.ids(daily);
        String header = "request_id,received,user_id,method,path,status,bytes\n";
        Format format = new Format(Layout.delimited(","), header, row -> {
            int second = (int) ((row.id() - firstId) * Row.SECONDS_A_DAY / SourceFile.ids(daily));
            row.number(row.id()).time(day, second).number(customer(row, rows)).text(row.lasting(METHODS));
            row.text("/").and(row.lasting(PAGES)).and("/").and(row.lasting(100_000));
            row.text(row.changing(HTTP_STATUSES)).number(row.changing(500_000));
        });
        return new SourceFile("logs/requests-" + Row.date(day) + ".csv", daily, format, firstId);
    }

    static SourceFile history(int rows) {
        return file("history.csv", rows, Layout.delimited(";"), "", row -> {
            row.number(row.id()).number(customer(row, rows));
            row.time(row.changing(DAYS), row.changing(Row.SECONDS_A_DAY));
            row.text(row.changing(ACCOUNT_STATUSES)).money(row.changing(10_000_000) - 500_000);
            row.text("clerk-").and(row.lasting(100_000));
        });
    }

    /** Some name no known customer, and some remarks hold commas, quotes or line breaks. */
    static SourceFile invoices(int rows) {
        String header = "\"invoice_id\",\"issued\",\"customer_id\",\"amount\",\"status\",\"remark\"\r\n";
        return file("invoices.csv", rows, Layout.QUOTED_CRLF, header, row -> {
            row.number(row.id()).day(dayOf(row, rows)).number(1 + row.lasting(SourceFile.ids(keys(rows))));
            row.money(row.changing(1_000_000) - 10_000).text(row.changing(INVOICE_STATUSES));
            row.text(row.lasting(REMARKS));
        });
    }

    /** Half of the events. A session's events lie in both halves, within an hour. */
    static SourceFile events(int rows, String name, int half) {
        int own = Math.max(1, rows / 2);
        Format format = new Format(Layout.delimited("\t"), "", row -> {
            int session = customer(row, rows);
            row.number(row.id()).number(session).time(session % DAYS, session % 23 * 3600 + row.lasting(3600));
            row.text(row.changing(PAGES)).number(row.changing(3000)).text(row.lasting(DEVICES));
        });
        return new SourceFile(name, own, format, 1 + (long) half * SourceFile.ids(own));
    }

    static SourceFile postings(int rows) {
        return file("postings.dat", rows, Layout.FIXED, "", row -> {
            row.number(row.id(), 10).day(dayOf(row, rows)).number(customer(row, rows), 9);
            row.text(row.lasting(2) == 0 ? "D" : "C").number(row.changing(100_000_000), 11);
            row.text("TRANSFER ").number(row.lasting(1_000_000_000), 10).text("   ");
        });
    }

    static SourceFile baskets(int rows) {
        int articles = Math.max(1, rows / 100);
        return file("baskets.txt", rows, PIPES, "basket_id|bought|shopper|articles\n", row -> {
            row.number(row.id()).day(dayOf(row, rows)).text("card-").and(row.changing(1_000_000_000));
            row.text("SKU").and(row.lasting(articles));
            for (int more = row.changing(6); more > 0; more--) {
                row.and(",SKU").and(row.changing(articles));
            }
        });
    }

    private static int keys(int rows) {
        return Math.max(1, rows / 10);
    }

    private static int customer(Row row, int rows) {
        return SourceFile.id(row.lasting(keys(rows)));
    }

    /** Rises with the id. */
    private static int dayOf(Row row, int rows) {
        return (int) (row.id() * DAYS / SourceFile.ids(rows));
    }

    private static SourceFile file(String name, int rows, Layout layout, String header, Consumer<Row> fields) {
        return new SourceFile(name, rows, new Format(layout, header, fields));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
