package dev.weft.common.image;

/** Colours for the numbers from 0 to 1. */
public enum ColourMap {
    GREY(0x000000, 0xffffff),
    /** Dark violet through green to yellow, steadily lighter: for quantities such as dose. Nine stops of viridis. */
    SEQUENTIAL(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725),
    /** Blue through white to red: for signed quantities, with 0 in the middle of the range. */
    DIVERGING(0x053061, 0x4393c3, 0xf7f7f7, 0xd6604d, 0x67001f);

    private final int[] stops;

    ColourMap(int... stops) {
        this.stops = stops;
    }

    /** The colour as 0xRRGGBB. A fraction outside 0 to 1 takes the nearer end, and NaN the lower. */
    public int rgb(double fraction) {
        double position = (fraction > 0 ? Math.min(fraction, 1) : 0) * (stops.length - 1);
        int below = Math.min((int) position, stops.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = stops[below] >> shift & 0xff;
            int to = stops[below + 1] >> shift & 0xff;
            rgb |= (int) Math.round(from + (to - from) * (position - below)) << shift;
        }
        return rgb;
    }
}
