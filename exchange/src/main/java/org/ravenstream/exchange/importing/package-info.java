/** Imports samples, losses and checkpoints that were made elsewhere. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.exchange.importing;

import org.apiguardian.api.API;
