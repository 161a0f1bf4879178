/** Runs the services, and finds plugins and devices for them. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.services;

import org.apiguardian.api.API;
