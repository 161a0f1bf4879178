/** A schema registry that speaks Confluent's protocol. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.embedded.registry;

import org.apiguardian.api.API;
