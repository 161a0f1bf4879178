/** Draws shards from checkpoints. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.samplers;

import org.apiguardian.api.API;
