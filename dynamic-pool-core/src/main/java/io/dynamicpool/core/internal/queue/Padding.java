package io.dynamicpool.core.internal.queue;

/**
 * Keeps a subclass's fields off the cache line of the object that lies before it.
 *
 * <p>An object that is written for each task also needs space after its fields, or a dispatch takes up to twice as long
 * whenever the garbage collector has put an object there that another thread reads. Only a subclass's fields are sure
 * to come last, so such an object is created as an anonymous subclass with seven unused {@code long}s.
 */
@SuppressWarnings("unused")
public abstract class Padding {
    private int gap;
    private long p1, p2, p3, p4, p5, p6, p7;
}
