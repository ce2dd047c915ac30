package io.dynamicpool.benchmarks;

/** The pool that a benchmark asks each contender for. Capacity 0 is direct hand-off. */
record Shape(Kind kind, int threads, int capacity, boolean callerRuns, Carried carried) {

    static final int TIME_OUT_MILLIS = 5000;
    static final int ROOMY = 1_000_000;

    enum Kind {
        STANDARD,
        GROW_FIRST,
        PRIORITY,
        ORDERED,
        SCHEDULED,
        VIRTUAL
    }

    Shape(int threads, int capacity, boolean callerRuns, Carried carried) {
        this(Kind.STANDARD, threads, capacity, callerRuns, carried);
    }

    static Shape roomy(Kind kind, int threads) {
        return new Shape(kind, threads, ROOMY, false, Carried.NOTHING);
    }

    static Shape roomy(int threads) {
        return roomy(Kind.STANDARD, threads);
    }

    int core() {
        return kind == Kind.GROW_FIRST ? 1 : threads;
    }
}
