/** Times the pipeline from outside. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.bench.pipeline;

import org.apiguardian.api.API;
