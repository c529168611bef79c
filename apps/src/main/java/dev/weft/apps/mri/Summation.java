package dev.weft.apps.mri;

/** One thread's sum of some of the terms of one image or one signal. */
interface Summation {
    void begin(Direction direction, int slice, float[] input);

    void add(int term);

    void finish(float[] sum);
}
