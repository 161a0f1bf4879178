/** One Kafka node. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.embedded.broker;

import org.apiguardian.api.API;
