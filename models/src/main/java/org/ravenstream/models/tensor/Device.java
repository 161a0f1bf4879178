package org.ravenstream.models.tensor;

/** Where tensors live, by libtorch's name for it: {@code cpu} or {@code cuda:N}. */
public record Device(String name) {
    public static final Device CPU = new Device("cpu");

    public static Device cuda(int index) {
        return new Device("cuda:" + index);
    }

    public boolean isCpu() {
        return equals(CPU);
    }

    /** A GPU's number. */
    public int index() {
        return Integer.parseInt(name.substring(name.indexOf(':') + 1));
    }

    boolean isX86() {
        return isCpu() && System.getProperty("os.arch").matches("amd64|x86_64");
    }

    /** Matrices for one pass without training. A CPU does best on what fits its cache, and a GPU on much more. */
    public int passSize() {
        return isCpu() ? 32 : 512;
    }

    @Override
    public String toString() {
        return name;
    }
}
