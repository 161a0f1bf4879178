package org.ravenstream.models.tensor;

/** libtorch's numbers for element types. */
final class DataTypes {
    static final int INT8 = 1;
    static final int INT16 = 2;
    static final int INT64 = 4;
    static final int FLOAT32 = 6;
    static final int BFLOAT16 = 15;

    private DataTypes() {}
}
