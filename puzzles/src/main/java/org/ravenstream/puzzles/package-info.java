/** What every module shares: seeds, errors in input, and files that appear whole. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles;

import org.apiguardian.api.API;
