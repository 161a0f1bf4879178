package org.ravenstream.exchange.tensorboard;

/** The numbers of the fields that we use, from the messages in {@code tensorboard/compat/proto}. */
final class Fields {
    static final int EVENT_WALL_TIME = 1;
    static final int EVENT_STEP = 2;
    static final int EVENT_FILE_VERSION = 3;
    static final int EVENT_SUMMARY = 5;
    static final int EVENT_SESSION_LOG = 7;

    static final int SESSION_STATUS = 1;

    /** The status that discards every earlier value from its event's step on. */
    static final long STATUS_START = 1;

    static final int SUMMARY_VALUE = 1;

    static final int VALUE_TAG = 1;
    static final int VALUE_SIMPLE = 2;
    static final int VALUE_TENSOR = 8;
    static final int VALUE_METADATA = 9;

    static final int METADATA_PLUGIN = 1;
    static final int PLUGIN_NAME = 1;

    static final int TENSOR_TYPE = 1;
    static final int TENSOR_CONTENT = 4;
    static final int TENSOR_FLOATS = 5;
    static final int TENSOR_DOUBLES = 6;
    static final int TENSOR_INTS = 7;
    static final int TENSOR_LONGS = 10;

    static final int TYPE_FLOAT = 1;
    static final int TYPE_DOUBLE = 2;
    static final int TYPE_INT = 3;
    static final int TYPE_LONG = 9;

    private Fields() {}
}
