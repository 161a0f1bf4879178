/** TensorBoard's event files, read and written. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.exchange.tensorboard;

import org.apiguardian.api.API;
