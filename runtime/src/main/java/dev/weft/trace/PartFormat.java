package dev.weft.trace;

/**
 * The file in which one node records its events, in little-endian order.
 *
 * <pre>
 * file   | magic 4 | version 4 | node 4 | name count 4 | clock offset 8 | events dropped 8 | names | chunks |
 * name   | length 2 | UTF-8 |
 * chunk  | event count 4 | the thread's name 4 | its id 8 | 16 | events |
 * event  | start 8 | end 8 | key 8 | amount 8 | name 4 | peer 4 | sequence 4 | kind 4 |
 * </pre>
 *
 * A count is stored after what it counts, so the file is valid whenever its writer is killed.
 */
final class PartFormat {
    static final int MAGIC = 0x74666577;
    static final int VERSION = 1;

    static final int VERSION_AT = 4;
    static final int NODE = 8;
    static final int NAME_COUNT = 12;
    static final int CLOCK_OFFSET = 16;
    static final int DROPPED = 24;
    static final int NAMES = 32;
    static final int CHUNKS = 256 << 10;

    static final int CHUNK_BYTES = 8192;
    static final int THREAD_NAME = 4;
    static final int THREAD_ID = 8;
    static final int EVENTS = 32;

    static final int EVENT_BYTES = 48;
    static final int EVENTS_PER_CHUNK = (CHUNK_BYTES - EVENTS) / EVENT_BYTES;
    static final int END = 8;
    static final int KEY = 16;
    static final int AMOUNT = 24;
    static final int NAME = 32;
    static final int PEER = 36;
    static final int SEQUENCE = 40;
    static final int KIND = 44;

    private PartFormat() {}
}
