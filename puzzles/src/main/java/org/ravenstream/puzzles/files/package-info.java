/** Reads and writes the array files of NumPy, PyTorch and safetensors. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.files;

import org.apiguardian.api.API;
