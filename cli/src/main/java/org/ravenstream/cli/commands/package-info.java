/** One class for each command, and the options that several share. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.cli.commands;

import org.apiguardian.api.API;
