/** Runs scripts on libtorch. No other package touches DJL. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.torch;

import org.apiguardian.api.API;
