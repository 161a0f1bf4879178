/** Races our networks against PyTorch. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.bench.networks;

import org.apiguardian.api.API;
