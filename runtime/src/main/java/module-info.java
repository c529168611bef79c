/** One Java program across processes and hosts, with shared memory, messages or both. Start at {@link dev.weft.Weft}. */
module dev.weft {
    requires java.management;
    requires static org.jspecify;

    exports dev.weft;
    exports dev.weft.memory;
    exports dev.weft.message;
    exports dev.weft.message.algorithm;
    exports dev.weft.team;
    exports dev.weft.trace;
}
