/** The server and its routes. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.web;

import org.apiguardian.api.API;
