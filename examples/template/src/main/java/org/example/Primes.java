package org.example;

import dev.weft.Weft;
import dev.weft.team.Cluster;

/** Counts the primes below a limit. */
public final class Primes {
    private Primes() {}

    public static void main(String[] args) {
        long limit = Long.parseLong(args[0]);
        Weft.run(cluster -> System.out.println(
                count(cluster, limit) + " primes below " + limit + ", counted on " + cluster.nodes() + " nodes"));
    }

    /** Taking the cluster as an argument lets a test supply its own. */
    static long count(Cluster cluster, long limit) {
        return (long) cluster.sum(2, limit, n -> isPrime(n) ? 1 : 0);
    }

    private static boolean isPrime(long n) {
        for (long divisor = 2; divisor * divisor <= n; divisor++) {
            if (n % divisor == 0) {
                return false;
            }
        }
        return true;
    }
}
