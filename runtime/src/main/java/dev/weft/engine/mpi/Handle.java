package dev.weft.engine.mpi;

import java.lang.foreign.SymbolLookup;

/** MPI's predefined handles: in Open MPI the address of a symbol, elsewhere a constant. */
enum Handle {
    COMM_WORLD("comm_world", 0x44000000, 0x101),
    ERRORS_RETURN("errors_return", 0x54000001, 0x143),
    RAW_BYTE("byte", 0x4c00010d, 0x247),

    // Named as the element types and the reductions are.
    BYTE("int8_t", 0x4c000137, 0x240),
    SHORT("short", 0x4c000203, 0x208),
    CHAR("unsigned_short", 0x4c000204, 0x20c),
    INT("int", 0x4c000405, 0x209),
    LONG("long", 0x4c000807, 0x20a),
    FLOAT("float", 0x4c00040a, 0x210),
    DOUBLE("double", 0x4c00080b, 0x214),
    BOOLEAN("c_bool", 0x4c00013f, 0x238),

    MAX("op_max", 0x58000001, 0x23),
    MIN("op_min", 0x58000002, 0x22),
    SUM("op_sum", 0x58000003, 0x21),
    PROD("op_prod", 0x58000004, 0x24),
    LAND("op_land", 0x58000005, 0x30),
    BAND("op_band", 0x58000006, 0x28),
    LOR("op_lor", 0x58000007, 0x31),
    BOR("op_bor", 0x58000008, 0x29),
    LXOR("op_lxor", 0x58000009, 0x32),
    BXOR("op_bxor", 0x5800000a, 0x2a);

    private final String symbol;
    private final long mpich;
    private final long standard;

    Handle(String symbol, long mpich, long standard) {
        this.symbol = symbol;
        this.mpich = mpich;
        this.standard = standard;
    }

    long in(Abi abi, SymbolLookup library) {
        return switch (abi) {
            case OPEN_MPI -> library.findOrThrow("ompi_mpi_" + symbol).address();
            case MPICH -> mpich;
            case STANDARD -> standard;
        };
    }
}
