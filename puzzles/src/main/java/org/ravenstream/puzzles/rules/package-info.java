/** The 40 rules, and their checker. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.rules;

import org.apiguardian.api.API;
