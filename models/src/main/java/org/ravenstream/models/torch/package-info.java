/** Runs scripts on libtorch, through DJL or through a bridge to any PyTorch. No other package knows which. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.torch;

import org.apiguardian.api.API;
