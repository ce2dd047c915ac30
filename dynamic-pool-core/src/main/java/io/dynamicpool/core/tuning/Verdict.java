package io.dynamicpool.core.tuning;

import io.dynamicpool.core.message.Message;

/** How a pool's size suits its load. */
public enum Verdict {
    /** Tasks wait too long or are rejected, and more threads would help. */
    TOO_SMALL("advice.verdict.too-small"),
    /** The pool keeps far more threads than its busiest time needed. */
    TOO_LARGE("advice.verdict.too-large"),
    /** The size suits the load. */
    ABOUT_RIGHT("advice.verdict.about-right"),
    /** Tasks wait because the processors are fully used. */
    CPU_BOUND("advice.verdict.cpu-bound"),
    /** Tasks wait because something that they use is full or has slowed down. */
    DOWNSTREAM("advice.verdict.downstream"),
    /** Tasks wait, and none has finished for a long time. */
    STALLED("advice.verdict.stalled"),
    /** Too few tasks have been measured to tell. */
    TOO_LITTLE_DATA("advice.verdict.too-little-data"),
    /** Quick tasks wait because slow tasks of one name hold most of the threads. */
    STARVED("advice.verdict.starved");

    private final String code;

    Verdict(String code) {
        this.code = code;
    }

    /** The verdict in words. */
    public Message message() {
        return Message.of(code);
    }
}
