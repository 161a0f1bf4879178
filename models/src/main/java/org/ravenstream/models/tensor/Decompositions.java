package org.ravenstream.models.tensor;

/** Factors of matrices. */
public final class Decompositions {
    private Decompositions() {}

    /** Orthonormal columns that span the same space as a matrix's: the Q of QR. */
    public static Tensor orthonormalBasis(Tensor matrix) {
        return matrix.trace().callForList(2, "linalg_qr", matrix).get(0);
    }

    /** As columns, by ascending eigenvalue. */
    public static Tensor eigenvectors(Tensor symmetric) {
        return symmetric.trace().callForList(2, "linalg_eigh", symmetric).get(1);
    }
}
